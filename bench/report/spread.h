#ifndef BENCH_REPORT_SPREAD_H
#define BENCH_REPORT_SPREAD_H

#include "support/pool.h"

typedef LIST(double) samples;

/* NAN where there are too few samples. The deviation is the sample's, with n - 1. */
typedef struct spread {
    size_t count;
    double mean, median, low, high, deviation;
} spread;

/* Sorts the samples. */
spread spread_of(samples values);

#endif
