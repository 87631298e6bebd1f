/* What running a plan and previewing it share: the machine, its workers, and the runs on record. */
#ifndef BENCH_RUN_SESSION_H
#define BENCH_RUN_SESSION_H

#include "experiment/plan.h"
#include "results/cross_check.h"
#include "results/resume_index.h"
#include "run/machine.h"
#include "run/solver_version.h"

/* Set to one id in all the jobs of one `run --slurm`. */
#define SUBMISSION_VARIABLE "HARDBENCH_SUBMISSION"

typedef struct run_options {
    const char *config, *folder;
    const char *machine;    /* NULL for the default name */
    const char *invocation; /* the command that gives these rows again */
    hb_share shard;
    bool fresh;
} run_options;

/* One configuration on one instance. */
typedef struct plan_line {
    const experiment_plan *experiment;
    const input *instance;
    const configuration *one;
    const char *checksum; /* NULL until the instance has been read; "" if it cannot be */
    const char *input_hash, *target;
    const char *signature; /* of the file when `crc` was taken; NULL until then */
    unsigned long crc;
} plan_line;

typedef struct session {
    const plan *whole;
    const run_options *given;
    /* Apart, so that CUDA's memory never counts towards a CPU variant's peak. */
    worker on_cpu, on_gpu;
    machine host;
    store results;
    results_files relatives; /* the machine's other files */
    resume_index index;
    LIST(plan_line) lines; /* by experiment, instance and configuration; numbered as in the index */
    solver_versions versions;
    known_values known; /* gains those of a config's own problem as its instances are read */
    const char *config; /* as a row names it */
} session;

/* Unless it `writes`, the results file is only read, and need not exist. */
void session_open(session *state, const plan *whole, const run_options *given, bool writes);
void session_stop_workers(session *state);

worker *session_worker(session *state, const configuration *one);

/* The plan's line for a row with these names, or NULL. */
plan_line *session_line(const session *state, const row *run);

/* The run as a row that describes its instance, and has a status if that cannot be read. */
row session_request(session *state, plan_line *line, size_t repetition);

/* The folder in which a part of a search keeps its journal; "" for any other run. */
const char *session_journal(const session *state, const row *request);

/* The place of a stored row that answers the request, or NO_PLACE. */
size_t session_find(session *state, const plan_line *line, const row *request);

/* Whether more repetitions would tell nothing new. `unsolved` counts up over the line's rows. */
bool ends_repetitions(const plan_line *line, const row *run, size_t *unsolved);

#endif
