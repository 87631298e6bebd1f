/* Takes stock after a generation, and decides whether its stage goes on. */
#ifndef HB_TSP_EAX_STAGE_H
#define HB_TSP_EAX_STAGE_H

#include "tsp/eax/herd.h"

HB_HOST_DEVICE hb_cost hb_best_length(const hb_herd_state *state) {
    return state->history[state->generation % HB_HISTORY];
}

/* A stage ends once the best tour has stood for this many children of each pair, and for a tenth of
 * the stage. The first ends sooner if hardly a pair still has a child worth adopting. */
enum { HB_PATIENCE_IN_CHILDREN = 1500, HB_SPENT_PATIENCE = 5, HB_SPENT_ONE_IN = 20 };

HB_BY_LANES void hb_advance_stage(const hb_herd *herd, hb_herd_state *state, uint32_t adopted) {
    const bool single = state->stage == HB_STAGE_SINGLE;
    const uint64_t patience = single && adopted * HB_SPENT_ONE_IN < herd->size
                                  ? (uint64_t)HB_SPENT_PATIENCE
                                  : HB_MAX(HB_PATIENCE_IN_CHILDREN / herd->brood,
                                           (state->improved - state->stage_began) / 10);
    if (state->generation - state->improved >= patience) {
        state->stage = single ? HB_STAGE_BLOCKS : HB_STAGE_ENDED;
        state->stage_began = state->improved = state->generation;
    }
    if (!state->excess || hb_best_length(state) <= herd->target ||
        state->generation == herd->last_generation)
        state->stage = HB_STAGE_ENDED;
}

/* The starting tours are generation 0, and were not `bred`. */
HB_BY_LANES void hb_take_stock(const hb_herd *herd, bool bred) {
    hb_herd_state *state = herd->state;
    hb_cost best = INT64_MAX;
    HB_EACH_OWN (i, herd->size)
        best = HB_MIN(best, herd->pairs[i].length);
    best = hb_lanes_least_signed(best);
    uint32_t leader = UINT32_MAX, children = 0, adopted = 0;
    hb_cost excess = 0;
    HB_EACH_OWN (i, herd->size) {
        const hb_pair *pair = &herd->pairs[i];
        leader = pair->length == best ? HB_MIN(leader, i) : leader;
        children += HB_MIN(pair->cycles, herd->brood);
        adopted += pair->merit != 0;
        if (pair->length != HB_UNBORN)
            excess += HB_MIN(pair->length - best, INT64_MAX / 2 / herd->size);
    }
    leader = (uint32_t)hb_lanes_least(leader);
    children = hb_warp_sum(children);
    adopted = hb_warp_sum(adopted);
    excess = hb_warp_sum(excess);
    if (hb_lane() != 0)
        return;
    if (bred && best < hb_best_length(state))
        state->improved = state->generation + 1;
    state->generation += bred;
    state->history[state->generation % HB_HISTORY] = best;
    state->children += children;
    state->excess = (hb_cost)ceil((double)excess / herd->size);
    state->leader = leader;
    hb_advance_stage(herd, state, adopted);
}

#endif
