/* How much of a difference in time the state of the machine could account for. */
#ifndef BENCH_REPORT_NOISE_ALLOWANCE_H
#define BENCH_REPORT_NOISE_ALLOWANCE_H

#include "report/summary.h"

/* Adds, for each two runs that take each other's place, the factor between their calibrations. */
void add_drifts(samples *drifts, const summary *one, const summary *other);

/* The factor that four in five of them stay within; 1 if there are none. */
double usual_drift_of(samples drifts);

typedef struct noise_allowance {
    double factor; /* 1 or more, and INFINITY where nothing bounds it */
    const char *cause;
    bool loaded; /* other work had a share of the cores */
} noise_allowance;

/* That of `slow` against `fast`. `side` names the first, as "old" or "new". */
noise_allowance noise_allowance_of(const summary *slow, const summary *fast, const char *side,
                                   double usual_drift);

#endif
