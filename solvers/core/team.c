#include "core/team.h"

#include "core/memory.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { GATE_CLOSED, GATE_OPEN, GATE_ABANDONED };

struct hb_team_helper {
    hb_team *team;
    int member;
    pthread_t thread;
};

/* Waits here last microseconds, less than a sleeping thread takes to wake. */
static void wait_for_change(atomic_int *value, int old) {
    for (int spins = 0; atomic_load(value) == old;)
        if (spins < 2000)
            spins++;
        else
            sched_yield();
}

static void *run_helper(void *argument) {
    struct hb_team_helper *helper = argument;
    hb_team *team = helper->team;
    wait_for_change(&team->gate, GATE_CLOSED);
    if (atomic_load(&team->gate) == GATE_OPEN)
        team->work(team->context, helper->member);
    return NULL;
}

bool hb_team_start(hb_team *team, int size, hb_team_work *work, void *context, hb_error *error) {
    *team = (hb_team){.work = work, .context = context};
    team->helpers = hb_allocate((size_t)size, sizeof *team->helpers, error);
    if (!team->helpers)
        return false;
    for (team->size = 1; team->size < size; team->size++) {
        struct hb_team_helper *helper = &team->helpers[team->size];
        *helper = (struct hb_team_helper){.team = team, .member = team->size};
        int code = pthread_create(&helper->thread, NULL, run_helper, helper);
        if (code) {
            atomic_store(&team->gate, GATE_ABANDONED);
            hb_team_join(team);
            return HB_FAIL(error, HB_ERROR_UNAVAILABLE, "cannot start %d threads: %s", size,
                           strerror(code));
        }
    }
    atomic_store(&team->gate, GATE_OPEN);
    return true;
}

void hb_team_barrier(hb_team *team) {
    int phase = atomic_load(&team->phase);
    if (atomic_fetch_add(&team->arrived, 1) + 1 < team->size) {
        wait_for_change(&team->phase, phase);
        return;
    }
    atomic_store(&team->arrived, 0);
    atomic_store(&team->phase, !phase);
}

void hb_team_join(hb_team *team) {
    for (int member = 1; member < team->size; member++)
        pthread_join(team->helpers[member].thread, NULL);
    free(team->helpers);
    team->helpers = NULL;
    team->size = 0;
}
