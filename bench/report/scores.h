/* How each variant did over all the instances of an experiment. */
#ifndef BENCH_REPORT_SCORES_H
#define BENCH_REPORT_SCORES_H

#include "report/summary.h"

/* Added to every time before the geometric mean, so that the easiest instances do not rule it. */
#define SHIFT_SECONDS 1.0

/* One variant, with one sweep, on one machine. */
typedef struct score {
    LIST(const summary *) instances;
    size_t solved, proved;
    size_t upper_bounds;    /* solved instances whose time is only that */
    size_t runs, failures;  /* with every try */
    bool complete;          /* it ran on every instance that its machine's other series did */
    double par2;            /* the mean time, with twice the limit for each unsolved instance */
    double shifted_mean;    /* with the limit for each of those, which makes it a lower bound */
    double primal_integral; /* the mean over the instances */
    bool lacks_timelines;   /* which makes that an upper bound */
} score;

typedef LIST(score) scores;

/* Leaves out a variant that was skipped on every instance. */
scores scores_of(const experiment_results *gathered);

static inline const summary *score_example(const score *one) {
    return one->instances.items[0];
}

#endif
