/* Makes one child of a pair by edge assembly crossover, and scores it for entropy-preserving
 * selection: by the length that it gains for the diversity that it would cost the population
 * (Nagata and Kobayashi, 2013). */
#ifndef HB_TSP_EAX_CHILD_H
#define HB_TSP_EAX_CHILD_H

#include "tsp/eax/edge_frequency.h"
#include "tsp/eax/eset_block2.h"
#include "tsp/eax/merge_subtours.h"

#include <string.h>

/* Merges are most of the work. A child is given up if it is longer than A by this many average
 * edges, or if in the first stage it has more subtours than this. Neither kind often wins. */
enum { HB_HOPELESS_EDGES = 2, HB_MAX_SINGLE_SUBTOURS = 4 };

/* Where a child is built: in the quick memory for as long as it fits. */
typedef struct hb_child_scratch {
    uint32_t *quick, quick_capacity;
    uint32_t *large; /* hb_scratch_words */
} hb_child_scratch;

HB_HOST_DEVICE size_t hb_scratch_words(uint32_t nodes) {
    return hb_room(nodes) * (HB_WORDS_PER_SEGMENT + 1);
}

typedef struct hb_child {
    hb_segments segments;
    hb_cost gain;
    uint64_t score; /* 0 for one that is no use */
} hb_child;

/* The entropy that the population loses if the child replaces A. */
HB_BY_LANES int64_t hb_entropy_lost(const hb_population *population, const hb_pair_workspace *work,
                                    const hb_segments *child) {
    const uint32_t nodes = population->costs.count;
    int64_t lost = 0;
    /* Each edge between ends is added, once; and at each last end an edge of A was removed. */
    HB_EACH_OWN (item, 3 * child->count) {
        const bool removed = item >= 2 * child->count;
        const uint32_t end = removed ? 2 * (item - 2 * child->count) + 1 : item;
        uint32_t p = hb_position_of_end(child, end);
        uint32_t q = removed ? hb_next_position(p, nodes) : child->joins[end];
        if (!removed && q < p)
            continue;
        bool in_parent = removed || q == p + 1 || q - p == nodes - 1;
        int64_t step =
            population->entropy_steps[hb_edge_count(population, work->order[p], work->order[q]) +
                                      !in_parent];
        lost += removed ? step : -step;
    }
    return hb_warp_sum(lost);
}

/* Higher is better, and of equals the earlier child. A division rounds alike on every device. */
HB_BY_LANES uint64_t hb_score(hb_cost gain, int64_t lost, uint32_t number) {
    double ratio = (double)gain / (double)HB_MAX(lost, 1);
    uint64_t bits;
    memcpy(&bits, &ratio, sizeof bits);
    return (bits | (HB_MAX_CHILDREN - 1)) - number;
}

/* Picks the child's cycles, sums their gains, and returns how many edges of A they hold. */
HB_BY_LANES uint32_t hb_pick_cycles(const hb_population *population, uint32_t index,
                                    uint32_t number, const hb_child_scratch *scratch,
                                    uint32_t *chosen, hb_cost *gain) {
    const hb_pair_workspace work = hb_workspace_of(population, index);
    if (!chosen) {
        *gain = work.cycle_gains[number];
        return hb_cycle_length(&work, number);
    }
    const uint32_t cycles = work.pair->cycles;
    uint64_t rng_key =
        hb_scramble(hb_rng_key(population, population->state->generation + 1, index) + 1 + number);
    bool fits = 2 * cycles <= scratch->quick_capacity * HB_WORDS_PER_SEGMENT;
    hb_choose_block(&work, work.centres[number], rng_key, fits ? scratch->quick : scratch->large,
                    chosen);
    uint32_t cuts = 0;
    hb_cost sum = 0;
    HB_EACH_OWN (cycle, cycles) {
        cuts += chosen[cycle] ? hb_cycle_length(&work, cycle) : 0;
        sum += chosen[cycle] ? work.cycle_gains[cycle] : 0;
    }
    *gain = hb_warp_sum(sum);
    return hb_warp_sum(cuts);
}

/* Leaves room for the two segments that a merge can add. */
HB_BY_LANES void hb_make_room(hb_segments *child, const hb_child_scratch *scratch, uint32_t nodes,
                              uint32_t subtours) {
    if (child->starts == scratch->large || child->count + 2 < child->capacity)
        return;
    hb_segments moved = hb_segments_in(scratch->large, (uint32_t)hb_room(nodes), child->count);
    hb_copy_segments(&moved, child);
    HB_EACH_OWN (s, child->count)
        moved.subtours[s] = child->subtours[s];
    HB_EACH_OWN (subtour, subtours)
        moved.sizes[subtour] = child->sizes[subtour];
    *child = moved;
    hb_lanes_sync();
}

HB_BY_LANES hb_child hb_make_child(const hb_population *population, uint32_t index, uint32_t number,
                                   const hb_child_scratch *scratch) {
    const hb_pair_workspace work = hb_workspace_of(population, index);
    const uint32_t nodes = population->costs.count, room = (uint32_t)hb_room(nodes);
    uint32_t *chosen = population->state->stage == HB_STAGE_SINGLE
                           ? NULL
                           : scratch->large + (size_t)room * HB_WORDS_PER_SEGMENT;
    hb_child child;
    child.score = 0;
    uint32_t cuts = hb_pick_cycles(population, index, number, scratch, chosen, &child.gain);
    bool fits = cuts + 1 < scratch->quick_capacity;
    child.segments = hb_segments_in(fits ? scratch->quick : scratch->large,
                                    fits ? scratch->quick_capacity : room, 0);
    const hb_cost length = work.pair->length,
                  hopeless = -HB_HOPELESS_EDGES * HB_MAX(length, -length) / nodes;
    if (!cuts || child.gain < hopeless)
        return child;
    hb_apply_cycles(&child.segments, &work, nodes, number, chosen);
    const uint32_t subtours = hb_find_subtours(&child.segments);
    for (uint32_t left = subtours; left > 1; left--) {
        if (child.gain < hopeless || (!chosen && left > HB_MAX_SINGLE_SUBTOURS))
            return child;
        hb_make_room(&child.segments, scratch, nodes, subtours);
        if (!hb_merge_smallest(population, &work, &child.segments, subtours, &child.gain))
            return child;
    }
    /* Such a block has most likely made a copy of B. */
    bool copy = chosen && 2 * cuts >= work.pair->cuts &&
                length - child.gain == population->pairs[hb_mate_of(population, index)].length;
    if (child.gain > 0 && !copy)
        child.score =
            hb_score(child.gain, hb_entropy_lost(population, &work, &child.segments), number);
    return child;
}

HB_BY_LANES void hb_keep_child(const hb_pair_workspace *work, uint32_t nodes,
                               const hb_child *child) {
    hb_segments kept = hb_segments_in(work->winner, (uint32_t)hb_room(nodes), 0);
    hb_copy_segments(&kept, &child->segments);
    if (hb_lane() == 0) {
        work->pair->segments = child->segments.count;
        work->pair->gain = child->gain;
    }
}

#ifdef __CUDACC__

/* Whoever raises the pair's score copies its child in, unless it is outdone as it waits its
 * turn. */
HB_DEVICE void hb_offer_child(const hb_population &population, unsigned index,
                              const hb_child &child) {
    const hb_pair_workspace work = hb_workspace_of(&population, index);
    auto *score = reinterpret_cast<unsigned long long *>(&work.pair->score);
    if (!hb_ballot(hb_lane() == 0 && atomicMax(score, child.score) < child.score))
        return;
    while (!hb_ballot(hb_lane() == 0 && atomicExch(&work.pair->lock, 1U) == 0))
        continue;
    __threadfence();
    if (hb_ballot(hb_lane() == 0 && hb_read_slot(&work.pair->score) == child.score))
        hb_keep_child(&work, population.costs.count, &child);
    __threadfence();
    __syncwarp();
    if (hb_lane() == 0)
        atomicExch(&work.pair->lock, 0U);
}

#endif

#endif
