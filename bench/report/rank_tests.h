/* Tests of whether solvers differ over a set of instances, as Demšar (2006) recommends them. They
 * give what SciPy's `wilcoxon` and `friedmanchisquare` give by default. Less is better. */
#ifndef REPORT_RANK_TESTS_H
#define REPORT_RANK_TESTS_H

#include "report/statistics.h"

typedef struct signed_rank_test {
    size_t better, worse; /* the differences below 0, and above it */
    double statistic;     /* the lesser of their two sums of ranks */
    double p_value;       /* two-sided; 1 if all differences are 0 */
    double effect; /* the rank-biserial correlation: 1 if all are better, -1 if all are worse */
} signed_rank_test;

/* Wilcoxon's test. Differences of 0 are dropped, and equal ones share their ranks. */
signed_rank_test wilcoxon_test(samples differences);

typedef struct friedman_test {
    double *mean_ranks; /* of each solver, from 1 */
    double statistic, p_value;
    double concordance; /* Kendall's W: 1 if every instance ranks the solvers alike */
} friedman_test;

/* `values` has a row for each instance, with a value for each solver. */
friedman_test friedman_test_of(const double *values, size_t instances, size_t solvers);

/* Replaces p-values by Holm's, which allow for the number of tests. */
void holm_correct(samples p_values);

#endif
