/* The files that an `instances` key names. */
#ifndef BENCH_EXPERIMENT_INPUTS_H
#define BENCH_EXPERIMENT_INPUTS_H

#include "experiment/config.h"

typedef struct input {
    const char *path;
    const char *name;  /* as short as tells it from the experiment's other files */
    const char *known; /* its value in the file of a problem that the config defines, or "" */
    bool proven;
} input;

typedef LIST(input) inputs;

/* Each file once, however many patterns match it. Refuses a pattern that matches none.
 * `other` is a file that is no instance, or "". */
inputs inputs_find(const config *file, const config_entry *patterns, const char *other);

#endif
