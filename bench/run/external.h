/* One run of someone else's solver, as a row. */
#ifndef BENCH_RUN_EXTERNAL_H
#define BENCH_RUN_EXTERNAL_H

#include "experiment/external_solver.h"
#include "run/supervisor.h"
#include "run/work_dir.h"
#include "run/worker_client.h"

typedef struct external_outcome {
    row run;
    const char *instance; /* the path that the solver got; NULL if it never started */
    process_outcome end;
} external_outcome;

/* The format in which the solver gets the row's instance, or NULL for the file as it is. */
const hb_format *external_format(const external_solver *external, const row *run);

/* The worker reads, converts and verifies. */
external_outcome external_run(work_dir *place, worker *process, const external_solver *external,
                              row request, bool traced);

#endif
