/* What else was going on while a row was measured. */
#ifndef BENCH_RUN_NOISE_H
#define BENCH_RUN_NOISE_H

#include "results/row.h"
#include "support/index.h"

typedef struct noise {
    double looked; /* on hb_now's clock */
    bool busy;
    text_index told;
} noise;

/* Now and then, watches the usable cores for a moment. Call it while no solver is running. */
void noise_listen(noise *heard);

/* Adds the machine's state to the row's `warnings`, and prints any that is new. */
void noise_record(noise *heard, row *run);

/* Adds what hb_monitor_read gave. */
void noise_add_device(row *run, unsigned disturbances);

#endif
