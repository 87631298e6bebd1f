/* The worker process's side of the errands in channel.h. */
#ifndef BENCH_RUN_SERVE_H
#define BENCH_RUN_SERVE_H

#define WORKER_COMMAND "internal-worker"

/* The worker's main function. Its one argument is the driver's process id. */
int serve_errands(char **arguments);

#endif
