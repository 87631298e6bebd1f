/* Runs someone else's program under limits. A small process of ours stands between the driver and
 * that program, so that all its descendants end with it, even if the driver is killed. */
#ifndef BENCH_RUN_SUPERVISOR_H
#define BENCH_RUN_SUPERVISOR_H

#include "run/file_trace.h"
#include "run/progress.h"

#define SUPERVISOR_COMMAND "internal-supervisor"

enum { MAX_OUTPUT_MIB = 1024 };

typedef struct process_spec {
    texts words;
    const char *folder, *input, *output, *errors;
    const char *trace;          /* where to save the files that it uses; "" for no trace */
    double seconds, memory_mib; /* the second may be NAN */
} process_spec;

typedef struct process_outcome {
    enum {
        ENDED_ITSELF,
        ENDED_BY_TIME,
        ENDED_BY_MEMORY,
        ENDED_BY_OUTPUT,
        ENDED_BY_TRACE,
        ENDED_WITH_SUPERVISOR
    } cause;
    int status; /* as waitpid tells it */
    double seconds, peak_mib;
    double cpu_seconds; /* NAN unless it ended by itself */
    double ended_at;    /* in seconds since 1970, as a file's date is */
    bool killed;        /* it had not ended by itself even then */
    bool suspended;
    trace_outcome trace;
} process_outcome;

process_outcome supervisor_run(const process_spec *spec, progress *line);

/* The supervisor's main function. */
int supervisor_main(char **arguments);

#endif
