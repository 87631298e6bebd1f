/* How near a heuristic's runs came to their goal: the target, or else the known value. */
#ifndef BENCH_REPORT_QUALITY_H
#define BENCH_REPORT_QUALITY_H

#include "report/summary.h"

typedef struct quality {
    spread gap;        /* to the known value, in per cent */
    size_t hits, runs; /* no runs if there is no goal, or the variant is exact and had no target */
    double seconds; /* the median time to the goal; INFINITY if half the runs or more missed it */
} quality;

quality quality_of(const summary *each, const hb_problem *problem);

/* By how many per cent a value is worse than the reference. NAN against a reference of 0. */
double gap_between(const hb_problem *problem, double value, double reference);

#endif
