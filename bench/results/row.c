#include "results/row.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#define COLUMN(name, traits) {#name, traits},
const csv_column row_columns[ROW_COLUMN_COUNT] = {ROW_COLUMNS(COLUMN)};

row row_blank(void) {
    row blank;
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        blank.cells[c] = "";
    return blank;
}

row row_kept(row run) {
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        run.cells[c] = kept_text(run.cells[c]);
    return run;
}

static const char *as_stored(const char *text) {
    const char *at = text;
    while (*at > ' ' ? *at < 0x7F : *at == ' ' && at > text && at[1])
        at++;
    if (!*at)
        return text;
    const char *line = text_on_one_line(text);
    return text_trimmed(line, strlen(line));
}

row row_as_stored(row run) {
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        run.cells[c] = as_stored(run.cells[c]);
    return run;
}

const char *row_identity(const row *run) {
    return text_format("%s\n%s\n%s\n%s\n%s\n%.17g\n%.17g\n%s\n%s\n%g\n%s\n%s", run->problem,
                       run->checksum, run->input_hash, as_stored(run->variant),
                       as_stored(run->options), text_to_number(run->seed),
                       text_to_number(run->target), run->build, as_stored(run->cpu),
                       text_to_number(run->cores), run->gpu, run->driver);
}

const char *row_names(const row *run) {
    return text_format("%s\t%s\t%s\t%s", as_stored(run->experiment), as_stored(run->instance),
                       as_stored(run->variant), as_stored(run->sweep));
}

const char *row_reading_options(const row *run) {
    const hb_problem *problem = row_library_problem(run);
    const char *found = "";
    const hb_option *option;
    for (size_t i = 0; problem && (option = hb_option_at(problem, NULL, i)); i++) {
        const char *value =
            hb_option_at(NULL, NULL, i) ? NULL : text_pair_value(run->options, option->name);
        if (value && !(option->fallback && same(value, option->fallback)))
            found = text_with_pair(found, option->name, value);
    }
    return found;
}

bool options_agree(const char *options, const char *others) {
    size_t mark = pool_mark();
    text_pairs pairs = text_to_pairs(options);
    bool agree = true;
    EACH (pair, pairs) {
        const char *value = text_pair_value(others, pair->key);
        agree &= !value || same(value, pair->value);
    }
    pool_release(mark);
    return agree;
}

hb_share part_in(const char *options) {
    static const hb_option any = {"part", HB_OPTION_SHARE, NULL, 1, 1e6, ""};
    const char *text = text_pair_value(options, any.name);
    double value;
    return hb_share_of(text && hb_option_parse(&any, text, &value, NULL) ? value : NAN);
}

bool row_is_heuristic(const row *run) {
    if (*run->exact)
        return hb_same_name(run->exact, "no");
    const hb_problem *problem = row_library_problem(run);
    const char *name = *run->chosen_variant ? run->chosen_variant : run->variant;
    const hb_variant *variant = problem ? hb_variant_find(problem, name, NULL) : NULL;
    return variant ? !(variant->flags & HB_VARIANT_EXACT)
                   : row_is(run, HB_STATUS_FEASIBLE) && !*run->target;
}

bool row_aims_at_known(const row *run) {
    const char *target = text_pair_value(run->options, "target");
    return target && same(target, KNOWN_TARGET);
}

bool row_check_memory(row *run, double peak_mib) {
    double limit = text_pair_number(run->options, MEMORY_LIMIT);
    if (!(peak_mib > limit))
        return false;
    run->peak_host_mib = text_format("%.1f", peak_mib);
    run->value = run->bound = run->solution = run->solve_seconds = "";
    row_reject(run, HB_STATUS_SKIPPED,
               text_format("needs more than the memory limit of %s MiB", text_of_number(limit)));
    return true;
}

void row_reject(row *run, hb_status status, const char *reason) {
    run->status = hb_status_name(status);
    run->reason = reason;
}

const char *text_of_direction(objective_direction direction) {
    return direction == MAXIMISE ? "maximise" : direction == MINIMISE ? "minimise" : "";
}

objective_direction direction_named(const char *text) {
    const int flags = FNM_EXTMATCH | FNM_CASEFOLD;
    return fnmatch("max?(imi[sz]e)", text, flags) == 0   ? MAXIMISE
           : fnmatch("min?(imi[sz]e)", text, flags) == 0 ? MINIMISE
                                                         : UNKNOWN_DIRECTION;
}

objective_direction row_direction(const row *run) {
    if (*run->objective)
        return direction_named(run->objective);
    const hb_problem *problem = row_library_problem(run);
    return problem ? direction_of(problem) : UNKNOWN_DIRECTION;
}

bool is_better(objective_direction direction, const char *value, const char *other) {
    return direction * (text_to_value(value) - text_to_value(other)) > 0;
}

bool meets_goal(objective_direction direction, long double value, long double goal) {
    /* Sums of fractions may differ in their last digits, and the oldest timelines keep 13. */
    const long double slack =
        value == floorl(value) && goal == floorl(goal) ? 0 : 1e-12L * fabsl(goal);
    return (direction ? direction * (goal - value) : fabsl(goal - value)) <= slack;
}

const char *text_of_points(points line) {
    texts pairs = {0};
    EACH (point, line)
        APPEND(pairs, text_format("%s=%s", text_of_number(point->x), text_of_number(point->y)));
    return text_join(pairs, " ");
}

const char *text_of_few_points(points all) {
    enum { MOST_POINTS = 800 };
    points few = {0};
    const size_t stride = all.count / MOST_POINTS + 1;
    for (size_t i = 0; i < all.count; i++)
        if (i % stride == 0 || i + 2 >= all.count)
            APPEND(few, all.items[i]);
    return text_of_points(few);
}

points text_to_points(const char *text) {
    points line = {0};
    text_pairs pairs = text_to_pairs(text);
    EACH (pair, pairs) {
        hb_point point = {text_to_number(pair->key), text_to_number(pair->value)};
        if (!isnan(point.x) && !isnan(point.y))
            APPEND(line, point);
    }
    return line;
}
