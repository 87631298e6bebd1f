/* A config file as the runs that it asks for. */
#ifndef BENCH_EXPERIMENT_PLAN_H
#define BENCH_EXPERIMENT_PLAN_H

#include "experiment/inputs.h"
#include "experiment/settings.h"

/* Every contender runs on every instance. */
typedef struct experiment {
    const char *name;
    const hb_problem *problem;
    const hb_variant *baseline;
    inputs instances;
    contenders contenders;
    size_t repetitions, warmups;
} experiment;

typedef LIST(experiment) plan;

/* Ends the program on any fault in the file. `device`, unless NULL, overrides the config's. */
plan plan_read(const char *path, const char *device);

#endif
