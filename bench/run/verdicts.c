#include "run/verdicts.h"

#include "experiment/shards.h"
#include "support/files.h"

typedef struct verdict {
    const char *superseded, *known, *status, *reason;
} verdict;

static verdict verdict_of(const row *run) {
    return (verdict){run->superseded, run->known, run->status, run->reason};
}

static bool differs(verdict before, const row *run) {
    return !same(before.superseded, run->superseded) || !same(before.known, run->known) ||
           !same(before.status, run->status) || !same(before.reason, run->reason);
}

/* Several configs may write to one file, and each answers only for its own rows. */
static bool is_of_this_config(const session *state, const row *run) {
    if (*run->config)
        return same(run->config, state->config) ||
               !path_exists(text_format("%s/%s", state->given->folder, run->config));
    bool named = same(run->invocation, state->given->invocation);
    EACH (experiment, state->whole->experiments)
        named |= same(experiment->name, run->experiment);
    return named;
}

/* Which GPU a run got is hardware, and rows of other hardware stand beside each other. */
static bool has_settings_of(const plan_line *line, const row *run) {
    const double repetition = text_to_number(run->seed) - line->one->seed;
    return same(run->problem, line->experiment->problem.name) && repetition >= 0 &&
           repetition < (double)line->experiment->repetitions &&
           same(text_without_pair(run->options, "device"),
                text_on_one_line(text_without_pair(line->one->options, "device")));
}

static bool has_input_of(const plan_line *line, const row *run) {
    return same(run->checksum, line->checksum) && same(run->input_hash, line->input_hash) &&
           (same(run->target, line->target) ||
            text_to_number(run->target) == text_to_number(line->target));
}

static const char *superseded(session *state, const row *run, bool in_own_file, bool thorough) {
    plan_line *line = session_line(state, run);
    const bool planned = line && has_settings_of(line, run),
               outdated = planned ? !same(run->build, machine_build()) ||
                                        resume_is_outdated(&state->index, run)
                                  : is_of_this_config(state, run);
    if (!planned || outdated)
        return outdated ? "yes" : run->superseded;
    /* Another shard's node may have other libraries, so its solvers are for it to judge. */
    if (!in_own_file &&
        !shard_has(state->given->shard, line->experiment, line->instance, line->one))
        return run->superseded;
    if (*run->solver_build && line->one->who.external &&
        !version_is_current(&state->versions, line->one->who.external, run->solver_build))
        return "yes";
    if (!*run->checksum)
        return "no";
    if (!line->checksum && thorough)
        session_request(state, line, 1);
    return !line->checksum ? run->superseded : has_input_of(line, run) ? "no" : "yes";
}

/* The file may have grown since it was loaded. */
static void save_relative(const results_file *file, const verdict *before) {
    bool changed = false;
    EACH (run, file->loaded)
        changed |= differs(before[run - file->loaded.items], run);
    store results;
    if (!changed || !store_open_if_free(&results, file->path))
        return;
    for (size_t i = 0; i < file->loaded.count && i < results.held.count; i++) {
        const row *judged = &file->loaded.items[i];
        row *stored = &results.held.items[i];
        if (!differs(before[i], judged) || !same(stored->measured, judged->measured) ||
            !same(stored->date, judged->date) || !same(row_names(stored), row_names(judged)))
            continue;
        stored->superseded = judged->superseded;
        stored->known = judged->known;
        stored->status = judged->status;
        stored->reason = judged->reason;
        results.changed = true;
    }
    store_close(&results);
    kept_free(results.held.items);
}

void verdicts_refresh(session *state, bool thorough) {
    const size_t others = state->index.others.count, count = others + state->results.held.count;
    row_pointers all = {pool_array(count, sizeof(row *)), count};
    verdict *before = pool_array(count, sizeof *before);
    const size_t mark = pool_mark();
    for (size_t place = 0; place < count; place++, pool_release(mark)) {
        row *run = all.items[place] = resume_row(&state->index, place);
        before[place] = verdict_of(run);
        run->superseded = superseded(state, run, place >= others, thorough);
    }
    cross_check(&state->known, all);
    for (size_t place = others; place < count; place++)
        state->results.changed |= differs(before[place], all.items[place]);
    store_save(&state->results);
    EACH (file, state->relatives) {
        save_relative(file, before);
        before += file->loaded.count;
    }
}
