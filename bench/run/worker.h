/* The process in which solvers run, as the driver sees it. It is reused while healthy, and replaced
 * after a crash, a hang or an error. The driver itself never touches CUDA, or it could not fork. */
#ifndef BENCH_RUN_WORKER_H
#define BENCH_RUN_WORKER_H

#include "results/row.h"

#include <sys/types.h>

typedef struct worker {
    pid_t pid; /* 0 while there is none */
    int socket;
    size_t replaced;
    void (*waiting)(void *context); /* called about once a second, unless NULL */
    void *context;
} worker;

/* Sends a request (see serve.h), and returns it with a status, whatever becomes of the worker. */
row worker_ask(worker *process, row request);

void worker_stop(worker *process);

#endif
