/* Who takes part in an experiment, and who the others are measured against. */
#ifndef BENCH_EXPERIMENT_ENTRANTS_H
#define BENCH_EXPERIMENT_ENTRANTS_H

#include "experiment/settings.h"

typedef LIST(entrant) entrants;
typedef LIST(solver) solvers;

/* Those that `variants` names, and the problem's external solvers that no list in the file does. */
entrants entrants_of(const scope *keys, const hb_problem *problem, solvers externals);

/* By default the problem's usual baseline, or else the first entrant that needs no GPU. */
const char *entrants_baseline(const scope *keys, const hb_problem *problem, entrants listed,
                              solvers externals);

#endif
