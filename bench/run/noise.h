/* What else was going on while a row was measured. */
#ifndef BENCH_RUN_NOISE_H
#define BENCH_RUN_NOISE_H

#include "run/worker_client.h"
#include "support/index.h"

typedef struct load_sample {
    double at;           /* on hb_now's clock */
    double others_spent; /* seconds of the usable cores, since some time in the past */
} load_sample;

typedef struct noise {
    const worker *workers[2];
    double looked; /* on hb_now's clock */
    bool busy;
    load_sample samples[3]; /* the last as the run in hand began; the others far enough back */
    double calibrated, calibration_seconds;
    text_index told;
} noise;

/* Call it before each run. Now and then it watches the usable cores for a moment. */
void noise_listen(noise *heard);

/* Fills in the row's `other_load` and `calibration_seconds`. Adds the machine's state to its
 * `warnings`, and prints any that is new. */
void noise_record(noise *heard, row *run);

void noise_add_warning(row *run, const char *warning);

/* Adds what hb_monitor_read gave. */
void noise_add_device(row *run, unsigned disturbances);

#endif
