/* Carries out a plan. */
#ifndef BENCH_RUN_RUNNER_H
#define BENCH_RUN_RUNNER_H

#include "experiment/plan.h"
#include "results/store.h"

/* Writes FOLDER/MACHINE.csv, and returns it closed. `machine_name` may be NULL for the default. */
store run_plan(const plan *experiments, const char *folder, const char *machine_name);

#endif
