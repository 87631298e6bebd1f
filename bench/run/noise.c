#include "run/noise.h"

#include "run/progress.h"
#include "support/files.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#define SECONDS_BETWEEN_LOOKS 5.0
#define LOOK_SECONDS 0.1

/* The machine is busy if others use both this many cores, and this share of them. */
#define BUSY_CORES 0.6
#define BUSY_SHARE 0.1

/* Seconds that the usable cores have spent on anything, or lost to other virtual machines. */
static double busy_seconds(void) {
    enum { IDLE = 3, WAITING = 4, STOLEN = 7 };
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        return NAN;
    size_t mark = pool_mark();
    double ticks = 0;
    for (char *at = strstr(file_glimpse("/proc/stat"), "\ncpu"); at; at = strstr(at, "\ncpu")) {
        size_t core = strtoul(at + strlen("\ncpu"), &at, 10);
        for (int field = 0; field <= STOLEN; field++) {
            double spent = strtod(at, &at);
            ticks += CPU_ISSET(core, &usable) && field != IDLE && field != WAITING ? spent : 0;
        }
    }
    pool_release(mark);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

static bool others_are_working(void) {
    double began = hb_now(), before = busy_seconds();
    usleep((useconds_t)(LOOK_SECONDS * 1e6));
    double cores = (busy_seconds() - before) / (hb_now() - began);
    return cores >= fmax(BUSY_CORES, BUSY_SHARE * hb_usable_cores());
}

void noise_listen(noise *heard) {
    if (heard->looked > 0 && hb_now() < heard->looked + SECONDS_BETWEEN_LOOKS)
        return;
    /* A second look tells lasting work from a passing one. */
    for (int look = 0; look < 2 && (heard->busy = others_are_working());)
        look++;
    heard->looked = hb_now();
}

static void add_warning(row *run, const char *warning) {
    run->warnings = *run->warnings ? text_format("%s; %s", run->warnings, warning) : warning;
}

void noise_record(noise *heard, row *run) {
    if (heard->busy && row_answered(run))
        add_warning(run, "the machine was busy with other work");
    size_t known = heard->told.keys.count;
    if (*run->warnings && index_add(&heard->told, run->warnings) == known) {
        progress_clear();
        printf("Warning: %s, so times may be too long.\n", run->warnings);
        file_flush(stdout, "standard output");
    }
}

void noise_add_device(row *run, unsigned disturbances) {
    if (disturbances & HB_DISTURBED_BY_POWER)
        add_warning(run, "the GPU was throttled by its power limit");
    if (disturbances & HB_DISTURBED_BY_HEAT)
        add_warning(run, "the GPU was throttled by heat");
    if (disturbances & HB_DISTURBED_BY_OTHERS)
        add_warning(run, "another process was using the GPU");
}
