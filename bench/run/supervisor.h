/* Runs someone else's program under limits. A small process of ours stands between the driver and
 * that program, so that all its descendants end with it, even if the driver is killed. */
#ifndef BENCH_RUN_SUPERVISOR_H
#define BENCH_RUN_SUPERVISOR_H

#include "run/file_trace.h"
#include "run/progress.h"

#define SUPERVISOR_COMMAND "internal-supervisor"

enum { MAX_OUTPUT_MIB = 1024 };

/* The exit code of a program that could not be started, as in a shell. */
enum { CANNOT_START = 127 };

/* For a solver whose lines are timed; see line_timer.h. */
typedef struct timing_spec {
    const char *value, *bound; /* patterns; one of them may be "" */
    const char *arrivals;      /* the path to which their times go */
    objective_direction direction;
    const char *target; /* or "" */
    /* Once the solver has printed a value that meets the target, `has_answer` is asked now and
     * then. When it says yes, the solver has `patience` seconds to end by itself, and is then
     * stopped. */
    double patience;
    bool (*has_answer)(void *context);
    void *context;
} timing_spec;

typedef struct process_spec {
    texts words;
    const char *folder, *input, *output, *errors;
    const char *trace;          /* where to save the files that it uses; "" for no trace */
    double seconds, memory_mib; /* the second may be NAN */
    const timing_spec *timing;  /* or NULL */
} process_spec;

typedef struct process_outcome {
    enum {
        ENDED_ITSELF,
        ENDED_BY_TARGET,
        ENDED_BY_TIME,
        ENDED_BY_MEMORY,
        ENDED_BY_OUTPUT,
        ENDED_BY_TRACE,
        ENDED_WITH_SUPERVISOR,
        STILL_RUNNING /* it has just claimed its target */
    } cause;
    int status; /* as waitpid tells it */
    double seconds, peak_mib;
    double cpu_seconds; /* NAN unless it ended by itself */
    double ended_at;    /* in seconds since 1970, as a file's date is */
    bool killed;        /* it had not ended by itself even then */
    bool suspended;
    size_t timed_lines;
    trace_outcome trace;
} process_outcome;

process_outcome supervisor_run(const process_spec *spec, progress *line);

/* The supervisor's main function. */
int supervisor_main(char **arguments);

#endif
