/* DIR/logs/: what an external solver printed in a run that went wrong. */
#ifndef BENCH_RUN_LOGS_H
#define BENCH_RUN_LOGS_H

#include "results/row.h"
#include "run/work_dir.h"

typedef struct logs {
    const char *folder; /* made when first needed */
    double bytes[2];    /* of those that stay, and of the provisional ones */
} logs;

/* Saves the start and the end of the output that lies in the work folder, and returns the path. A
 * provisional log is that of a row which only a later one can show to be wrong. */
const char *logs_save(logs *kept, const work_dir *place, const row *run, bool provisional);

#endif
