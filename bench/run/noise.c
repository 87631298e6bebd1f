#include "run/noise.h"

#include "run/process.h"
#include "support/files.h"

#include <math.h>
#include <sched.h>
#include <sha2.h>
#include <stdlib.h>
#include <unistd.h>

#define SECONDS_BETWEEN_LOOKS 5.0
#define LOOK_SECONDS 0.1

/* The kernel counts in hundredths of a second, so a shorter span tells little of the load. */
#define LOAD_SPAN_SECONDS 0.25

#define SECONDS_BETWEEN_CALIBRATIONS 0.05
enum { CALIBRATION_BYTES = 128 << 10, CALIBRATION_TRIES = 3 };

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

static double own_seconds(const noise *heard) {
    struct rusage ended;
    if (getrusage(RUSAGE_CHILDREN, &ended) != 0)
        return NAN;
    double seconds = process_cpu_seconds(getpid()) + process_usage_seconds(&ended);
    for (size_t i = 0; i < COUNT(heard->workers); i++)
        seconds += heard->workers[i]->pid ? process_cpu_seconds(heard->workers[i]->pid) : 0;
    return seconds;
}

static load_sample sample_load(const noise *heard) {
    return (load_sample){hb_now(), busy_seconds() - own_seconds(heard)};
}

void noise_listen(noise *heard) {
    load_sample *samples = heard->samples;
    if (heard->looked == 0)
        samples[0] = samples[1] = sample_load(heard);
    if (heard->looked == 0 || hb_now() >= heard->looked + SECONDS_BETWEEN_LOOKS) {
        /* A second look tells lasting work from a passing one. */
        for (int look = 0; look < 2 && (heard->busy = others_are_working());)
            look++;
        heard->looked = hb_now();
    }
    samples[2] = sample_load(heard);
    if (samples[2].at >= samples[1].at + LOAD_SPAN_SECONDS) {
        samples[0] = samples[1];
        samples[1] = samples[2];
    }
}

/* The share of the usable cores that other work took, over the run or a span that ends with it. */
static double other_load(const noise *heard) {
    const load_sample now = sample_load(heard), *start = &heard->samples[2];
    cpu_set_t usable;
    while (start > heard->samples && now.at < start->at + LOAD_SPAN_SECONDS)
        start--;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        return NAN;
    const double cores = (now.others_spent - start->others_spent) / (now.at - start->at);
    return fmin(fmax(cores / CPU_COUNT(&usable), 0), 1);
}

/* The least time of a fixed load. It shows what no count of the kernel's does: a lower clock rate,
 * or a neighbour on a virtual machine's host. */
static double calibrate(void) {
    static uint8_t bytes[CALIBRATION_BYTES];
    double least = INFINITY;
    for (int i = 0; i < CALIBRATION_TRIES; i++) {
        const double began = hb_now();
        SHA256Data(bytes, sizeof bytes, (char[SHA256_DIGEST_STRING_LENGTH]){0});
        least = fmin(least, hb_now() - began);
    }
    return least;
}

void noise_add_warning(row *run, const char *warning) {
    run->warnings = *run->warnings ? text_format("%s; %s", run->warnings, warning) : warning;
}

void noise_record(noise *heard, row *run) {
    if (row_answered(run)) {
        run->other_load = text_of_number(round(100 * other_load(heard)) / 100);
        if (hb_now() >= heard->calibrated + SECONDS_BETWEEN_CALIBRATIONS) {
            heard->calibration_seconds = calibrate();
            heard->calibrated = hb_now();
        }
        run->calibration_seconds = text_of_seconds(heard->calibration_seconds);
    }
    if (heard->busy && row_answered(run))
        noise_add_warning(run, "the machine was busy with other work");
    size_t known = heard->told.keys.count;
    if (*run->warnings && index_keep(&heard->told, run->warnings) == known) {
        progress_clear();
        printf("Warning: %s, so times may be too long.\n", run->warnings);
        file_flush(stdout, "standard output");
    }
}

void noise_add_device(row *run, unsigned disturbances) {
    if (disturbances & HB_DISTURBED_BY_POWER)
        noise_add_warning(run, "the GPU was throttled by its power limit");
    if (disturbances & HB_DISTURBED_BY_HEAT)
        noise_add_warning(run, "the GPU was throttled by heat");
    if (disturbances & HB_DISTURBED_BY_OTHERS)
        noise_add_warning(run, "another process was using the GPU");
}
