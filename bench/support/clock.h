/* The system's clocks and dates, in seconds. */
#ifndef BENCH_SUPPORT_CLOCK_H
#define BENCH_SUPPORT_CLOCK_H

#include <time.h>

static inline double timespec_seconds(struct timespec time) {
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* 0 if the clock is gone, as that of a process may be. */
static inline double clock_seconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? timespec_seconds(now) : 0;
}

#endif
