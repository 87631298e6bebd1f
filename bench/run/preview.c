#include "run/preview.h"

#include "experiment/shards.h"
#include "run/progress.h"
#include "support/grid.h"

typedef struct tally {
    size_t reused, missing;
} tally;

static tally count_runs(session *state, const experiment *trial, const input *instance,
                        const contender *one) {
    tally runs = {0, state->book.keys.keys.count ? 0 : trial->repetitions};
    for (size_t repetition = runs.missing + 1; repetition <= trial->repetitions; repetition++) {
        row request = session_request(state, trial, instance, one, repetition);
        if (!session_has(state, one, &request)) {
            runs.missing++;
            continue;
        }
        runs.reused++;
        if (ends_repetitions(ledger_find(&state->book, &request)))
            break;
    }
    return runs;
}

void preview_plan(const plan *whole, const orders *given) {
    session state;
    session_open(&state, whole, given, false);
    grid table = {0};
    tally all = {0};
    double longest = 0;
    GRID_ROW(&table, "experiment", "instance", "variant", "runs", "reused", "options");
    EACH (trial, whole->experiments)
        EACH (instance, trial->instances)
            EACH (one, trial->contenders) {
                if (!shard_has(given->shard, trial, instance, one))
                    continue;
                tally runs = count_runs(&state, trial, instance, one);
                GRID_ROW(&table, trial->name, instance->name, one->who.name,
                         text_format("%zu", runs.missing),
                         runs.reused ? text_format("%zu", runs.reused) : "",
                         text_format("seed=%s %s", text_of_number(one->seed), one->options));
                all = (tally){all.reused + runs.reused, all.missing + runs.missing};
                if (runs.missing)
                    longest += (double)(runs.missing + trial->warmups) *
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
