/* The solvers of one machine against each other, by one measure, over the instances that all ran
 * on. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "report/matrix.h"
#include "report/rank_tests.h"

/* With fewer instances that differ, no signs could reach the level. */
enum { FEWEST_FOR_VERDICT = 6 };
#define SIGNIFICANCE_LEVEL 0.05

typedef enum compared_measure { BY_GAP, BY_TIME_TO_REACH, BY_TIME_TO_PROVE } compared_measure;

typedef struct pair_test {
    size_t first, second; /* solvers; the test favours the first, if either */
    signed_rank_test test;
    double corrected; /* Holm's p-value */
} pair_test;

typedef struct comparison {
    compared_measure measure;
    const char *machine;
    texts solvers, instances;
    /* Both go by instance, and then by solver. A value is a mean gap in per cent, or the decimal
     * logarithm of a median time in seconds. A failure or a miss has one value, above all others.
     */
    const summary **summaries;
    double *values;
    bool is_tested; /* it has enough instances, and solvers that differ */
    friedman_test friedman;
    LIST(pair_test) pairs;
} comparison;

typedef LIST(comparison) comparisons;

/* Each machine's, with its main measure first. Reference machines come last. */
comparisons comparisons_of(const experiment_results *gathered);

/* "mean gap", "time to target" or "time to prove" */
const char *name_of_measure(compared_measure measure);

/* Whether it shows that the first is the better. */
bool is_significant(const pair_test *pair);

/* The test of two solvers, or NULL. */
const pair_test *pair_of(const comparison *compared, size_t one, size_t other);

#endif
