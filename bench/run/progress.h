/* A line on standard error, if that is a terminal, that tells how the work stands. */
#ifndef BENCH_RUN_PROGRESS_H
#define BENCH_RUN_PROGRESS_H

#include "results/row.h"

typedef struct progress {
    size_t total, done; /* timed runs; those that will never be made count as done */
    size_t measured;    /* those of them that were not reused */
    double started, shown;
    const char *current; /* which run that is */
} progress;

/* For an experiment: the run in hand and the time left. */
void progress_show(progress *line);

/* For a solve with these options: its best value, its bound and its speed. */
void progress_follow(hb_options *options);

void progress_clear(void);

/* "40 s", "12 min" or "3.5 h" */
const char *text_of_wait(double seconds);

/* The same, but with three digits for a short time. */
const char *text_of_span(double seconds);

/* In per cent, and never 100 unless it is `complete`. */
const char *text_of_share(double share, bool complete);

#endif
