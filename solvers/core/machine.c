/* The clock, the cores and the memory. */
#include "core/machine.h"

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

/* A container sees all of its host, but is throttled or killed if it uses more than its quota.
 * A quota is a number, which a second may divide. */
static double quota(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char line[64];
    double amount = INFINITY;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        long long limit = strtoll(line, &rest, 10), period = strtoll(rest, NULL, 10);
        if (limit > 0)
            amount = ceil((double)limit / (double)HB_MAX(period, 1));
    }
    fclose(file);
    return amount;
}

double hb_usable_memory(void) {
    return fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                quota("/sys/fs/cgroup/memory.max"));
}

int hb_usable_cores(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, fmin((double)cores, quota("/sys/fs/cgroup/cpu.max")));
}
