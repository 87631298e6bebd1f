/* Carries out a plan, or as much of it as is not yet done. */
#ifndef BENCH_RUN_RUNNER_H
#define BENCH_RUN_RUNNER_H

#include "run/session.h"

typedef struct run_totals {
    const char *path;
    size_t planned; /* rows, reused ones included */
    size_t faulty;  /* those of them that failed */
    texts faults;   /* each distinct one */
    size_t reused, measured;
    size_t superseded; /* rows of the file that the report leaves out */
    bool unsettled; /* a solver or an instance never stopped changing, so some rows are missing */
} run_totals;

/* It ends by releasing all that is kept. */
run_totals run_plan(const plan *whole, const run_options *given);

#endif
