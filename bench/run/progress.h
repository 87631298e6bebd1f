/* A line on standard error, if that is a terminal, with the run in hand and the time left. */
#ifndef BENCH_RUN_PROGRESS_H
#define BENCH_RUN_PROGRESS_H

#include "results/row.h"

typedef struct progress {
    size_t total, done; /* timed runs; those that will never be made count as done */
    double started, shown;
    row current;
} progress;

void progress_show(progress *line);
void progress_clear(void);

#endif
