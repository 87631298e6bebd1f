/* What running a plan and previewing it share: the machine, its workers, and the runs on record. */
#ifndef BENCH_RUN_SESSION_H
#define BENCH_RUN_SESSION_H

#include "experiment/plan.h"
#include "results/ledger.h"
#include "run/machine.h"

typedef struct orders {
    const char *folder;
    const char *machine;    /* NULL for the default name */
    const char *invocation; /* the command that gives these rows again */
    hb_share shard;
    bool fresh;
} orders;

typedef struct session {
    const orders *given;
    /* Apart, so that CUDA's memory never counts towards a CPU variant's peak. */
    worker on_cpu, on_gpu;
    machine host;
    store results;
    ledger book;
} session;

/* Unless it `writes`, the results file is only read, and need not exist. */
void session_open(session *state, const plan *whole, const orders *given, bool writes);
void session_stop_workers(session *state);

worker *session_worker(session *state, const contender *one);

/* The run as a row with no result yet. */
row session_request(session *state, const experiment *trial, const input *instance,
                    const contender *one, size_t repetition);

/* Whether the run is on record. To find out, it may read the instance and describe it in the row.
 */
bool session_has(session *state, const contender *one, row *request);

/* Whether more repetitions of this row would tell nothing new. */
bool ends_repetitions(const row *run);

#endif
