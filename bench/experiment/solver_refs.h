/* Who takes part in an experiment, and who the others are measured against. */
#ifndef BENCH_EXPERIMENT_SOLVER_REFS_H
#define BENCH_EXPERIMENT_SOLVER_REFS_H

#include "experiment/settings.h"

typedef LIST(solver_ref) solver_refs;
typedef LIST(external_solver) external_solvers;

/* Those that `variants` names, and the problem's external solvers that no list in the file does.
 * Without that key, a problem that the config defines has all its solvers. */
solver_refs solver_refs_of(const scope *keys, const problem_type *problem,
                           external_solvers externals);

/* By default the problem's usual baseline, or else the first solver that needs no GPU. */
const char *solver_refs_baseline(const scope *keys, const problem_type *problem, solver_refs listed,
                                 external_solvers externals);

#endif
