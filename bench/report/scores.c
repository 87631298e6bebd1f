#include "report/scores.h"

#include "report/quality.h"
#include "report/timeline.h"
#include "support/index.h"

#include <math.h>

static void add_up(score *one, objective_direction direction) {
    double total = 0, logarithms = 0, count = (double)one->instances.count;
    EACH (listed, one->instances) {
        const summary *each = *listed;
        const bool solved = isfinite(each->solved.median);
        const double seconds = solved ? each->solved.median : summary_limit(each);
        size_t proofs = 0;
        EACH (run, each->runs)
            proofs += row_is(*run, HB_STATUS_OPTIMAL);
        one->solved += solved;
        one->proved += solved && 2 * proofs > each->solved.seconds.count;
        one->upper_bounds += solved && each->solved.upper_bound;
        one->runs += each->runs.count;
        one->failures += each->failures;
        one->primal_integral += primal_integral(each, direction) / count;
        EACH (run, each->counted)
            one->lacks_timelines |= *(*run)->value && !row_has_timeline(*run);
        total += solved ? seconds : 2 * seconds;
        logarithms += log1p(seconds / SHIFT_SECONDS);
    }
    one->par2 = total / count;
    one->shifted_mean = SHIFT_SECONDS * expm1(logarithms / count);
}

scores scores_of(const experiment_results *gathered) {
    scores all = {0}, ran = {0};
    text_index series = {0}, machines = {0};
    size_t *most = pool_array(gathered->summaries.count, sizeof *most);
    EACH (each, gathered->summaries) {
        if (each->published)
            continue;
        size_t number = index_add(&series, summary_long_series(each));
        if (number >= all.count)
            APPEND(all, (score){0});
        APPEND(all.items[number].instances, each);
        size_t *instances = &most[index_add(&machines, each->machine)];
        *instances += all.items[number].instances.count > *instances;
    }
    EACH (one, all) {
        bool tried = false;
        EACH (each, one->instances)
            tried |= (*each)->status != HB_STATUS_SKIPPED || (*each)->failures;
        add_up(one, gathered->problem.direction);
        one->complete =
            one->instances.count == most[index_find(&machines, score_example(one)->machine)];
        if (tried)
            APPEND(ran, *one);
    }
    return ran;
}
