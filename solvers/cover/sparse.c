/* Shares the threads and the time between branching and the aides. While a partition's question
 * stands it gets most of both, since branching seldom gets anywhere on such graphs. */
#include "cover/sparse.h"

#include "clique/engines.h"
#include "core/team.h"
#include "cover/aide.h"
#include "cover/branch.h"
#include "cover/dense.h"

/* Of the first thread's time. */
#define WALKING_SHARE 0.1
#define DECIDING_SHARE 0.8

/* Beyond this only reductions can prove anything, so all threads walk. */
enum { MOST_BRANCHED_VERTICES = 100000 };

/* The clique search colours a graph far better than partition.h does, which can settle it at once.
 */
enum { MOST_TRIAL_VERTICES = 1024, DECIDING_BEFORE_TRIAL = 32 };
#define TRIAL_SECONDS 0.15

typedef struct siege {
    hb_campaign *campaign;
    hb_brief brief;
    hb_branching branching;
    hb_aide aide; /* the first thread's */
    double began, walked, decided;
} siege;

static hb_aide aide_for(siege *state, int member) {
    return (hb_aide){state->campaign, &state->brief,
                     state->campaign->run->seed ^ (uint64_t)(member + 1) << 48};
}

static void poll(void *context) {
    siege *state = context;
    hb_campaign *campaign = state->campaign;
    for (hb_campaign_tend(campaign); campaign->guessing && !hb_campaign_over(campaign);
         hb_campaign_tend(campaign)) {
        const double now = hb_now(), spent = now - state->began;
        if (hb_brief_stands(&state->brief) && state->decided < DECIDING_SHARE * spent) {
            hb_aide_decide(&state->aide);
            state->decided += hb_now() - now;
        } else if (state->walked < WALKING_SHARE * spent) {
            hb_aide_walk(&state->aide);
            state->walked += hb_now() - now;
        } else {
            return;
        }
    }
}

/* One thread in four is left to the branching from the start. */
static void help(void *context, int member) {
    siege *state = context;
    hb_aide aide = aide_for(state, member);
    while (member % 4 != 3 && hb_brief_stands(&state->brief) && !hb_campaign_over(state->campaign))
        hb_aide_decide(&aide);
    hb_aide_close(&aide);
    state->branching.spare_threads++;
}

/* With no time limit, the walk would have no end. */
static void walk_on(void *context, int member) {
    siege *state = context;
    hb_campaign *campaign = state->campaign;
    hb_aide aide = aide_for(state, member + campaign->run->threads);
    while (isfinite(campaign->run->deadline) && !hb_campaign_over(campaign)) {
        (member % 2 && hb_brief_stands(&state->brief) ? hb_aide_decide : hb_aide_walk)(&aide);
        if (member == 0)
            hb_campaign_tend(campaign);
    }
    hb_aide_close(&aide);
}

static bool try_clique_search(siege *state) {
    hb_campaign *campaign = state->campaign;
    hb_run *run = campaign->run;
    for (int slice = 0; slice < DECIDING_BEFORE_TRIAL && hb_brief_stands(&state->brief) &&
                        !hb_campaign_over(campaign);
         slice++)
        hb_aide_decide(&state->aide);
    if (!campaign->dense_vertices || campaign->piece->graph->vertices > MOST_TRIAL_VERTICES ||
        hb_campaign_over(campaign))
        return true;
    const double deadline = run->deadline;
    run->deadline = fmin(deadline, hb_now() + TRIAL_SECONDS);
    const bool tried = hb_solve_dense_piece(campaign, hb_pursue_on_cpu);
    run->deadline = deadline;
    return tried;
}

static bool branch(siege *state) {
    hb_campaign *campaign = state->campaign;
    hb_run *run = campaign->run;
    hb_team team;
    if (!hb_team_start(&team, run->threads, help, state, &run->error))
        return false;
    state->began = hb_now();
    hb_branch_and_reduce(&state->branching);
    while (hb_brief_stands(&state->brief) && !hb_campaign_over(campaign))
        poll(state);
    hb_team_join(&team);
    return true;
}

bool hb_solve_sparse_piece(hb_campaign *campaign) {
    hb_run *run = campaign->run;
    siege state = {.campaign = campaign, .branching = {campaign, poll, &state}};
    hb_team team = {0};
    state.aide = aide_for(&state, 0);
    bool solved = !campaign->guessing ||
                  (hb_brief_prepare(&state.brief, campaign) && try_clique_search(&state));
    if (solved && !hb_campaign_over(campaign)) {
        run->result->threads = run->threads;
        solved = campaign->piece->graph->vertices > MOST_BRANCHED_VERTICES || branch(&state);
    }
    if (solved && !hb_campaign_over(campaign)) {
        campaign->gave_up = true;
        solved = hb_team_start(&team, run->threads, walk_on, &state, &run->error);
        if (solved)
            walk_on(&state, 0);
        hb_team_join(&team);
    }
    hb_aide_close(&state.aide);
    hb_partition_close(&state.brief.cliques);
    return solved;
}
