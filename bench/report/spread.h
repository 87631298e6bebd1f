#ifndef BENCH_REPORT_SPREAD_H
#define BENCH_REPORT_SPREAD_H

#include "support/pool.h"

typedef LIST(double) samples;

/* NAN where there are too few samples. The deviation is the sample's, with n - 1. */
typedef struct spread {
    size_t count;
    double mean, median, low, high, deviation;
} spread;

/* Of sorted samples, of which there is at least one. */
static inline double median_of(samples sorted) {
    return (sorted.items[(sorted.count - 1) / 2] + sorted.items[sorted.count / 2]) / 2;
}

/* Sorts the samples. */
spread spread_of(samples values);

#endif
