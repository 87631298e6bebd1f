/* One run of someone else's solver, as a row. */
#ifndef BENCH_RUN_EXTERNAL_H
#define BENCH_RUN_EXTERNAL_H

#include "experiment/solver.h"
#include "run/worker.h"

/* Where external solvers' files go. */
typedef struct workshop {
    const char *results;  /* the path of the results file */
    const char *folder;   /* made when first needed */
    const char *exported; /* the checksum and format of the instance that is in it */
} workshop;

/* The worker reads, converts and verifies. The solver's output stays in external_log's file. */
row external_run(workshop *place, worker *process, const solver *external, row request);

const char *external_log(const workshop *place, const row *run);

/* Removes the output of a run that did not fail. */
void external_drop_log(const workshop *place, const row *run);

void workshop_clear(workshop *place);

#endif
