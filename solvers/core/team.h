/* Helper threads for a solver. The calling thread is member 0 and does its own share. */
#ifndef HB_CORE_TEAM_H
#define HB_CORE_TEAM_H

#include "core/error.h"

#include <pthread.h>
#include <stdatomic.h>

typedef void hb_team_work(void *context, int member);

typedef struct hb_team {
    int size; /* with the calling thread; 0 until started */
    hb_team_work *work;
    void *context;
    struct hb_team_helper *helpers;
    atomic_int gate, arrived, phase;
} hb_team;

/* Runs `work` on members 1 .. size - 1. If it fails, no helper has run. */
bool hb_team_start(hb_team *team, int size, hb_team_work *work, void *context, hb_error *error);

/* Returns once every member has called it. */
void hb_team_barrier(hb_team *team);

/* Waits for the helpers. Harmless on a zeroed team. */
void hb_team_join(hb_team *team);

#endif
