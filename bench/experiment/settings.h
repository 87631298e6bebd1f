/* Solver options in a config: checking them, and sweeping over their lists. */
#ifndef BENCH_EXPERIMENT_SETTINGS_H
#define BENCH_EXPERIMENT_SETTINGS_H

#include "experiment/config.h"
#include "hardbench.h"

enum { MAX_SWEEP_POINTS = 10000 };

/* A variant with one value for each of its options. */
typedef struct contender {
    const hb_variant *variant;
    const char *options; /* "key=value key=value": all that are in force but the seed */
    const char *sweep;   /* those among them, and the seed, for which the config gives a list */
    double seed;         /* of the first repetition */
} contender;

typedef LIST(contender) contenders;

/* The sections in which a key is sought, in this order. Either may be NULL. */
typedef struct scope {
    const config *file;
    const config_section *experiment, *defaults;
} scope;

const config_entry *scope_find(const scope *keys, const char *key);

/* Refuses a value that the option does not allow. A target of KNOWN_TARGET gives NAN. */
double settings_parse(const config *file, const hb_option *option, const config_value *value);

/* Adds the variant once for each combination of the values that matter to it. */
void settings_sweep(const scope *keys, const hb_problem *problem, const hb_variant *variant,
                    contenders *swept);

#endif
