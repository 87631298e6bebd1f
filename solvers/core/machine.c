/* The clock and the cores. */
#include "core/portable.h"
#include "hardbench.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double hb_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A container sees every core of its host, but is throttled if it runs on more than its quota. */
static double quota_in_cores(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return INFINITY;
    char line[64];
    double cores = INFINITY;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
        if (quota > 0 && period > 0)
            cores = ceil((double)quota / (double)period);
    }
    fclose(file);
    return cores;
}

int hb_usable_cores(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, fmin((double)cores, quota_in_cores()));
}
