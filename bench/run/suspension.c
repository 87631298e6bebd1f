#include "run/suspension.h"

#include "support/clock.h"
#include "support/fail.h"

#include <signal.h>
#include <time.h>

/* A busy machine wakes a sleeping process far sooner than this. */
#define OVERSLEEP_SECONDS 0.5

static volatile sig_atomic_t suspensions;

static void count_signal(int number) {
    (void)number;
    suspensions++;
}

void suspension_watch(void) {
    const struct sigaction action = {.sa_handler = count_signal, .sa_flags = SA_RESTART};
    if (sigaction(SIGCONT, &action, NULL) != 0)
        fail_to("watch for SIGCONT", "hardbench");
}

void suspension_note(void) {
    suspensions++;
}

int suspension_count(void) {
    return suspensions;
}

/* Unlike hb_now's clock, this one runs while the machine sleeps. */
static double seconds_since_boot(void) {
    return clock_seconds(CLOCK_BOOTTIME);
}

int suspension_poll(struct pollfd *sources, nfds_t count, int milliseconds) {
    const double due = seconds_since_boot() + milliseconds / 1000.0;
    const int ready = poll(sources, count, milliseconds);
    if (seconds_since_boot() > due + OVERSLEEP_SECONDS)
        suspension_note();
    return ready;
}
