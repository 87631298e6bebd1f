#include "report/scores.h"

#include "support/index.h"

#include <math.h>

static bool solves(const row *run, const hb_problem *problem) {
    return row_is(run, HB_STATUS_OPTIMAL) ||
           (row_finished(run) && !is_better(problem, run->target, run->value));
}

static double seconds_to_solve(const summary *each, const hb_problem *problem) {
    size_t mark = pool_mark();
    samples seconds = {0};
    EACH (run, each->runs)
        APPEND(seconds, solves(*run, problem) ? text_to_number((*run)->solve_seconds) : INFINITY);
    double median = each->status == HB_STATUS_WRONG ? INFINITY : spread_of(seconds).median;
    pool_release(mark);
    return median;
}

/* Each part of a search has the limit to itself. Without one on record, a timeout shows it. */
static double limit_of(const summary *each) {
    const char *options = summary_row(each)->options;
    double limit =
        text_pair_number(options, "time_limit") * fmax(text_pair_number(options, "parts"), 1);
    return isnan(limit) && each->status == HB_STATUS_TIMEOUT ? each->seconds.high : limit;
}

static void add_up(score *one) {
    double total = 0, logarithms = 0, count = (double)one->instances.count;
    EACH (instance, one->instances) {
        bool solved = isfinite(instance->seconds);
        double seconds = solved ? instance->seconds : limit_of(instance->of), proofs = 0;
        EACH (run, instance->of->runs)
            proofs += row_is(*run, HB_STATUS_OPTIMAL);
        one->solved += solved;
        one->proved += solved && 2 * proofs > (double)instance->of->runs.count;
        total += solved ? seconds : 2 * seconds;
        logarithms += log1p(seconds / SHIFT_SECONDS);
    }
    one->par2 = total / count;
    one->shifted_mean = SHIFT_SECONDS * expm1(logarithms / count);
}

scores scores_of(const study *gathered) {
    scores all = {0}, ran = {0};
    text_index series = {0};
    EACH (each, gathered->summaries) {
        if (each->published)
            continue;
        size_t number = index_add(&series, summary_long_series(each));
        if (number >= all.count)
            APPEND(all, (score){0});
        APPEND(all.items[number].instances,
               (trial_time){each, seconds_to_solve(each, gathered->problem)});
    }
    EACH (one, all) {
        bool tried = false;
        EACH (instance, one->instances)
            tried |= instance->of->status != HB_STATUS_SKIPPED ||
                     *summary_row(instance->of)->peak_host_mib;
        add_up(one);
        if (tried)
            APPEND(ran, *one);
    }
    return ran;
}
