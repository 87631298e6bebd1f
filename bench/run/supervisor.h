/* Runs someone else's program under limits. A small process of ours stands between the driver and
 * that program, so that all its descendants end with it, even if the driver is killed. */
#ifndef BENCH_RUN_WARDEN_H
#define BENCH_RUN_WARDEN_H

#include "run/progress.h"

#define WARDEN_COMMAND "internal-warden"

enum { MAX_OUTPUT_MIB = 1024 };

typedef struct sentence {
    texts words;
    const char *folder, *input, *output; /* `output` gets standard output and error */
    double seconds, memory_mib;          /* the second may be NAN */
} sentence;

typedef struct ending {
    enum { ENDED_ITSELF, ENDED_BY_TIME, ENDED_BY_MEMORY, ENDED_BY_OUTPUT, ENDED_WITH_WARDEN } cause;
    int status; /* as waitpid tells it */
    double seconds, peak_mib;
} ending;

ending warden_run(const sentence *terms, progress *line);

/* The warden's main function. */
int warden_watch(char **arguments);

#endif
