/* The worker process's side. A request is a row, which comes back filled in:
 * - With no `file`, it asks for `gpu` and `driver` of the device in its `options`.
 * - Otherwise it asks for a run, and comes back twice: with no status as the solver starts, and
 *   then with its answer. If it never gets that far, it comes back once. */
#ifndef BENCH_RUN_SERVE_H
#define BENCH_RUN_SERVE_H

/* Returns when the driver has closed the socket. */
void serve_requests(int socket);

#endif
