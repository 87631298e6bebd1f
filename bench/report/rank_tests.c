#include "report/rank_tests.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Beyond so many differences SciPy takes the normal approximation. */
enum { MOST_EXACT = 50, MOST_EXACT_WITH_TIES = 13 };

static int by_target(const void *first, const void *second) {
    const double a = **(double *const *)first, b = **(double *const *)second;
    return (a > b) - (a < b);
}

static double **in_rising_order(samples values) {
    double **order = pool_array(values.count, sizeof *order);
    for (size_t i = 0; i < values.count; i++)
        order[i] = &values.items[i];
    qsort((void *)order, values.count, sizeof *order, by_target);
    return order;
}

/* Replaces the values by their ranks. Returns the sum of t^3 - t over the groups of t equal ones.
 */
static double rank(samples values) {
    const size_t mark = pool_mark();
    double **order = in_rising_order(values), ties = 0;
    for (size_t first = 0, end; first < values.count; first = end) {
        for (end = first + 1; end < values.count && *order[end] == *order[first];)
            end++;
        for (size_t i = first; i < end; i++)
            *order[i] = (double)(first + end + 1) / 2;
        ties += pow((double)(end - first), 3) - (double)(end - first);
    }
    pool_release(mark);
    return ties;
}

/* The chance that random signs give a sum of ranks of at most `sum`. Ranks are halves. */
static double exact_tail(samples ranks, double sum) {
    const size_t most = (size_t)(2 * sum);
    double *chances = pool_array(most + 1, sizeof *chances), tail = 0;
    chances[0] = 1;
    EACH (each, ranks) {
        const size_t step = (size_t)(2 * *each);
        for (size_t total = most + 1; total-- > 0;)
            chances[total] = (chances[total] + (total >= step ? chances[total - step] : 0)) / 2;
    }
    for (size_t total = 0; total <= most; total++)
        tail += chances[total];
    return tail;
}

signed_rank_test wilcoxon_test(samples differences) {
    const size_t mark = pool_mark();
    signed_rank_test test = {.p_value = 1};
    samples ranks = {0};
    EACH (each, differences)
        if (*each != 0)
            APPEND(ranks, fabs(*each));
    const double ties = rank(ranks), n = (double)ranks.count, total = n * (n + 1) / 2;
    double below = 0;
    for (size_t i = 0, place = 0; place < ranks.count; place += differences.items[i++] != 0) {
        test.better += differences.items[i] < 0;
        below += differences.items[i] < 0 ? ranks.items[place] : 0;
    }
    test.worse = ranks.count - test.better;
    test.statistic = fmin(below, total - below);
    if (ranks.count) {
        const bool is_tied = ties > 0 || ranks.count < differences.count;
        const double deviation = sqrt((n * (n + 1) * (2 * n + 1) - ties / 2) / 24);
        test.effect = (2 * below - total) / total;
        test.p_value = differences.count <= (is_tied ? MOST_EXACT_WITH_TIES : MOST_EXACT)
                           ? fmin(2 * exact_tail(ranks, test.statistic), 1)
                           : erfc((total / 2 - test.statistic) / deviation / M_SQRT2);
    }
    pool_release(mark);
    return test;
}

/* The upper tail of chi-squared, which for whole degrees of freedom is a finite sum. */
static double chi_squared_tail(double statistic, size_t degrees) {
    const double half = statistic / 2;
    double tail = degrees % 2 ? erfc(sqrt(half)) : 0;
    for (size_t twice = degrees % 2; twice < degrees; twice += 2)
        tail += exp((double)twice / 2 * log(half) - half - lgamma((double)twice / 2 + 1));
    return statistic > 0 ? fmin(tail, 1) : 1;
}

friedman_test friedman_test_of(const double *values, size_t instances, size_t solvers) {
    friedman_test test = {pool_array(solvers, sizeof(double))};
    const samples ranks = {pool_array(solvers, sizeof(double)), solvers};
    const double n = (double)instances, k = (double)solvers;
    double ties = 0, squares = 0;
    for (size_t i = 0; i < instances; i++) {
        memcpy(ranks.items, values + i * solvers, solvers * sizeof *values);
        ties += rank(ranks);
        for (size_t s = 0; s < solvers; s++)
            test.mean_ranks[s] += ranks.items[s];
    }
    for (size_t s = 0; s < solvers; s++)
        squares += pow((test.mean_ranks[s] /= n) - (k + 1) / 2, 2);
    const double untied = 1 - ties / (n * k * (k * k - 1));
    test.statistic = untied > 0 ? 12 * n / (k * (k + 1)) * squares / untied : 0;
    test.p_value = chi_squared_tail(test.statistic, solvers - 1);
    test.concordance = test.statistic / (n * (k - 1));
    return test;
}

void holm_correct(samples p_values) {
    double **order = in_rising_order(p_values), least = 0;
    for (size_t i = 0; i < p_values.count; i++)
        *order[i] = least = fmax(least, fmin(*order[i] * (double)(p_values.count - i), 1));
}
