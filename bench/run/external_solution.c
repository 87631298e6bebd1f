#include "run/external_solution.h"

#include "run/checker.h"
#include "support/files.h"
#include "support/index.h"
#include "support/numerals.h"

static row verify_file(const reading *state, const char *path) {
    const attempt *one = state->of;
    if (state->external->problem.checker)
        return checker_verify(one, path, state->blank);
    return worker_send(
               one->process,
               (worker_request){{JOB_CHECK, path, text_of_number(one->first_id), state->blank}})
        .run;
}

static row verify_lines(const reading *state, texts lines) {
    const char *path = attempt_path(state->of, WORK_CANDIDATE);
    FILE *file = file_create(path);
    EACH (line, lines)
        fprintf(file, "%s\n", *line);
    file_close(file, path);
    return verify_file(state, path);
}

/* The lines of one solution never repeat an item, and none is longer than the first. */
static bool is_series(texts lines) {
    const char *separators = " \t,;[](){}";
    const texts last = text_split(lines.items[lines.count - 1], separators),
                before = text_split(lines.items[lines.count - 2], separators);
    text_index seen = {0};
    bool repeats = false;
    EACH (item, before)
        index_add(&seen, *item);
    EACH (item, last)
        repeats |= index_find(&seen, *item) != SIZE_MAX;
    return repeats || last.count > text_split(lines.items[0], separators).count;
}

/* The lines may be one solution, or a series of ever better ones. Part of a wrong clique is often a
 * right one, so the last line stands alone only on some sign that it was meant to. */
static row verify_block(const reading *state, texts lines) {
    const texts last_line = {&lines.items[lines.count - 1], 1};
    /* A checker may read just the first of several solutions, and is slow on them all. */
    if (state->external->problem.checker && state->value && lines.count > 1) {
        const row last = verify_lines(state, last_line);
        if (!*last.status && numeral_agrees(state->value, last.value))
            return last;
    }
    const row whole = verify_lines(state, lines);
    if (!*whole.status || lines.count < 2)
        return whole;
    const row last = verify_lines(state, last_line);
    const bool meant =
        !*last.status && (state->external->problem.direction == MINIMISE || is_series(lines) ||
                          (state->value && numeral_agrees(state->value, last.value)));
    return meant ? last : whole;
}

static bool may_be_cut(const stream *from, texts lines) {
    return from->ends_abruptly || (from->was_in_use && lines.count > 1);
}

/* Whether it would be wrong however it went on. More items mend a tour or a cover, and more marks a
 * packing's zeros and ones, but nothing mends a clique or a repeated item. Of a checker's problem
 * nothing is known. */
static bool is_past_mending(const reading *state, const row *run, texts lines) {
    const char *all = text_join(lines, " ");
    return row_is(run, HB_STATUS_WRONG) && !*run->checker &&
           (state->external->problem.direction == MAXIMISE ? all[strspn(all, "01 ,")] != '\0'
                                                           : lines.count > 1 && is_series(lines));
}

/* A solution that the stop may have cut short is not held against the solver. */
static row despite_cut(const reading *state, row last, row earlier) {
    if (*last.checker && row_is(&last, HB_STATUS_ERROR))
        return last;
    const bool has_earlier = !*earlier.status && *earlier.value;
    if (!*last.status &&
        !(has_earlier && is_better(state->external->problem.direction, earlier.value, last.value)))
        return last;
    row kept = has_earlier ? earlier : state->blank;
    if (row_is(&earlier, HB_STATUS_WRONG))
        return earlier;
    kept.reason = text_format("its last solution may have been cut short at the limit%s%s",
                              *last.status ? ": " : "", last.reason);
    return kept;
}

row read_solution(const reading *state) {
    const regex_t *pattern = state->external->solution;
    const bool zero_ends = *state->of->satisfying_value;
    const stream *from = output_stream_for(&state->printed, pattern);
    const block last = stream_block_before(from, from->lines.count, pattern, zero_ends);
    if (!last.captured.count) {
        /* A checker's file may be anything, in which even an empty line counts. */
        const bool as_it_is = state->external->problem.checker;
        if (!(as_it_is ? state->file.bytes : state->file.lines.count))
            return state->blank;
        if (!may_be_cut(&state->file, state->file.lines))
            return verify_file(state, state->file_path);
        return despite_cut(state,
                           as_it_is ? verify_file(state, state->file_path)
                                    : verify_lines(state, state->file.lines),
                           state->blank);
    }
    if (!*text_join(last.captured, ""))
        return state->blank;
    const row run = verify_block(state, last.captured);
    if (!may_be_cut(from, last.captured) || last.end < from->lines.count ||
        is_past_mending(state, &run, last.captured))
        return run;
    const block before = stream_block_before(from, last.first, pattern, zero_ends);
    return despite_cut(state, run,
                       before.captured.count ? verify_block(state, before.captured) : state->blank);
}
