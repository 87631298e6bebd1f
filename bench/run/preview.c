#include "run/preview.h"

#include "experiment/shards.h"
#include "run/progress.h"
#include "support/grid.h"

typedef struct tally {
    size_t reused, missing;
} tally;

static tally count_runs(session *state, plan_line *line) {
    const size_t repetitions = line->experiment->repetitions;
    tally runs = {0, state->index.keys.keys.count ? 0 : repetitions};
    const size_t mark = pool_mark();
    for (size_t repetition = runs.missing + 1, unsolved = 0; repetition <= repetitions;
         repetition++, pool_release(mark)) {
        const row request = session_request(state, line, repetition);
        const size_t place = session_find(state, line, &request);
        *(place == NO_PLACE ? &runs.missing : &runs.reused) += 1;
        if (place != NO_PLACE &&
            ends_repetitions(line, resume_row(&state->index, place), &unsolved))
            break;
    }
    return runs;
}

/* The GPU's worker is stopped for each external run, and warms up again after it. */
static size_t most_warmups(session *state, const plan_line *line, size_t runs) {
    bool restarts = false;
    EACH (other, line->experiment->configurations)
        restarts |= other->who.external && session_worker(state, line->one) == &state->on_gpu;
    return line->experiment->warmups * (restarts ? runs : runs > 0);
}

void preview_plan(const plan *whole, const run_options *given) {
    session state;
    session_open(&state, whole, given, false);
    grid table = {0};
    tally all = {0};
    double longest = 0;
    GRID_ROW(&table, "experiment", "instance", "variant", "runs", "reused", "options");
    EACH (line, state.lines) {
        const configuration *one = line->one;
        if (!shard_has(given->shard, line->experiment, line->instance, one))
            continue;
        tally runs = count_runs(&state, line);
        GRID_ROW(&table, line->experiment->name, line->instance->name, one->who.name,
                 text_format("%zu", runs.missing),
                 runs.reused ? text_format("%zu", runs.reused) : "",
                 text_format("seed=%s %s", text_of_number(one->seed), one->options));
        all = (tally){all.reused + runs.reused, all.missing + runs.missing};
        longest += (double)(runs.missing + most_warmups(&state, line, runs.missing)) *
                   text_pair_number(one->options, "time_limit");
    }
    session_stop_workers(&state);
    if (table.count > 1)
        grid_print(&table, stdout);
    printf(
        "\n%s to make, and %zu to reuse. In the worst case every run and warm-up reaches its time "
        "limit, which takes %s s%s.\n",
        text_counted(all.missing, "timed run"), all.reused, text_of_number(longest),
        longest < 100 ? "" : text_format(" (%s)", text_of_wait(longest)));
}
