/* Helper processes, and what /proc tells of any process. */
#ifndef BENCH_RUN_PROCESS_H
#define BENCH_RUN_PROCESS_H

#include "support/text.h"

#include <sys/resource.h>
#include <sys/types.h>

/* Starts this program anew with these arguments, so that none of the driver's memory counts as the
 * helper's. Its standard input is the other end of `socket`. */
pid_t process_start_helper(texts arguments, int *socket);

/* A line of /proc/PID/status, such as "VmRSS"; 0 if the process has gone. */
double process_memory_mib(pid_t process, const char *field);

/* Makes this process's "VmHWM" start again from now, and says whether the kernel let it. */
bool process_reset_peak(void);

/* Its resident memory, with each shared page divided among the processes that share it. This walks
 * its page tables, and so is slow. */
double process_proportional_mib(pid_t process);

/* The letter that ps shows: 'R' running, 'T' stopped, and so on. */
char process_state(pid_t process);

/* 0 if the process has gone. */
double process_cpu_seconds(pid_t process);

/* User and system time together. */
double process_usage_seconds(const struct rusage *used);

typedef LIST(pid_t) processes;

/* Parents come before their children. */
processes process_descendants(pid_t ancestor);

#endif
