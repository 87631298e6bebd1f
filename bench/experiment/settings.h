/* Solver options in a config: checking them, and sweeping over their lists. */
#ifndef BENCH_EXPERIMENT_SETTINGS_H
#define BENCH_EXPERIMENT_SETTINGS_H

#include "experiment/external_solver.h"

enum { MAX_SWEEP_POINTS = 10000 };

/* The key that stands for every `part` of so many. */
#define ALL_PARTS "parts"

/* One of hardbench's variants, or else an external solver. */
typedef struct solver_ref {
    const char *name;
    const hb_variant *variant;
    const external_solver *external;
} solver_ref;

/* A solver with one value for each of its options. */
typedef struct configuration {
    solver_ref who;
    const char *options; /* "key=value key=value": all that are in force but the seed */
    const char *sweep;   /* those among them, and the seed, for which the config gives a list */
    double seed;         /* of the first repetition */
    size_t shard_unit;   /* see shards.h */
} configuration;

typedef LIST(configuration) configurations;

/* The sections in which a key is sought, in this order. Either may be NULL. */
typedef struct scope {
    const config *file;
    const config_section *experiment, *defaults;
} scope;

/* An experiment's keys that are no solver's options. */
texts plan_keys(void);

const config_entry *scope_find(const scope *keys, const char *key);

/* The one value of the key of the option's name; or else its default, or NAN. */
double scope_number(const scope *keys, const hb_option *option);

/* Refuses a value that the option does not allow. A target of KNOWN_TARGET gives NAN. */
double settings_parse(const config *file, const hb_option *option, const config_value *value);

/* An amount such as 512, 512M or 2 GiB, in MiB. */
double settings_memory(const config *file, const config_entry *entry);

/* Adds the solver once for each combination of the values that matter to it. */
void settings_sweep(const scope *keys, const problem_type *problem, solver_ref who,
                    configurations *swept);

#endif
