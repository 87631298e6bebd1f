/* Makes one child of a pair, and judges it by the length that it gains for the diversity that it
 * would cost the population. */
#ifndef HB_TSP_EAX_CHILD_H
#define HB_TSP_EAX_CHILD_H

#include "tsp/eax/blocks.h"
#include "tsp/eax/edges.h"
#include "tsp/eax/join.h"

#include <string.h>

/* Joins are most of the work. A child is given up if it is longer than A by this many average
 * edges, or if in the first stage it has more subtours than this. Neither kind often wins. */
enum { HB_HOPELESS_EDGES = 2, HB_MAX_SINGLE_SUBTOURS = 4 };

/* Where a child is built: in the quick memory for as long as it fits. */
typedef struct hb_nursery {
    uint32_t *quick, quick_capacity;
    uint32_t *large; /* hb_nursery_words */
} hb_nursery;

HB_HOST_DEVICE size_t hb_nursery_words(uint32_t nodes) {
    return hb_room(nodes) * (HB_WORDS_PER_SEGMENT + 1);
}

typedef struct hb_child {
    hb_segments segments;
    hb_cost gain;
    uint64_t merit; /* 0 for one that is no use */
} hb_child;

/* The entropy that the population loses if the child replaces A. */
HB_BY_LANES int64_t hb_entropy_lost(const hb_herd *herd, const hb_stall *stall,
                                    const hb_segments *child) {
    const uint32_t nodes = herd->atlas.count;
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
            herd->entropy_steps[hb_edge_count(herd, stall->order[p], stall->order[q]) + !in_parent];
        lost += removed ? step : -step;
    }
    return hb_warp_sum(lost);
}

/* Higher is better, and of equals the earlier child. A division rounds alike on every device. */
HB_BY_LANES uint64_t hb_merit(hb_cost gain, int64_t lost, uint32_t number) {
    double score = (double)gain / (double)HB_MAX(lost, 1);
    uint64_t bits;
    memcpy(&bits, &score, sizeof bits);
    return (bits | (HB_MAX_BROOD - 1)) - number;
}

/* Picks the child's cycles, sums their gains, and returns how many edges of A they hold. */
HB_BY_LANES uint32_t hb_pick_cycles(const hb_herd *herd, uint32_t index, uint32_t number,
                                    const hb_nursery *nursery, uint32_t *chosen, hb_cost *gain) {
    const hb_stall stall = hb_stall_of(herd, index);
    if (!chosen) {
        *gain = stall.cycle_gains[number];
        return hb_cycle_length(&stall, number);
    }
    const uint32_t cycles = stall.pair->cycles;
    uint64_t dice =
        hb_scramble(hb_herd_dice(herd, herd->state->generation + 1, index) + 1 + number);
    bool fits = 2 * cycles <= nursery->quick_capacity * HB_WORDS_PER_SEGMENT;
    hb_choose_block(&stall, stall.centres[number], dice, fits ? nursery->quick : nursery->large,
                    chosen);
    uint32_t cuts = 0;
    hb_cost sum = 0;
    HB_EACH_OWN (cycle, cycles) {
        cuts += chosen[cycle] ? hb_cycle_length(&stall, cycle) : 0;
        sum += chosen[cycle] ? stall.cycle_gains[cycle] : 0;
    }
    *gain = hb_warp_sum(sum);
    return hb_warp_sum(cuts);
}

/* Leaves room for the two segments that a join can add. */
HB_BY_LANES void hb_make_room(hb_segments *child, const hb_nursery *nursery, uint32_t nodes,
                              uint32_t subtours) {
    if (child->starts == nursery->large || child->count + 2 < child->capacity)
        return;
    hb_segments moved = hb_segments_in(nursery->large, (uint32_t)hb_room(nodes), child->count);
    hb_copy_segments(&moved, child);
    HB_EACH_OWN (s, child->count)
        moved.subtours[s] = child->subtours[s];
    HB_EACH_OWN (subtour, subtours)
        moved.sizes[subtour] = child->sizes[subtour];
    *child = moved;
    hb_lanes_meet();
}

HB_BY_LANES hb_child hb_make_child(const hb_herd *herd, uint32_t index, uint32_t number,
                                   const hb_nursery *nursery) {
    const hb_stall stall = hb_stall_of(herd, index);
    const uint32_t nodes = herd->atlas.count, room = (uint32_t)hb_room(nodes);
    uint32_t *chosen = herd->state->stage == HB_STAGE_SINGLE
                           ? NULL
                           : nursery->large + (size_t)room * HB_WORDS_PER_SEGMENT;
    hb_child child;
    child.merit = 0;
    uint32_t cuts = hb_pick_cycles(herd, index, number, nursery, chosen, &child.gain);
    bool fits = cuts + 1 < nursery->quick_capacity;
    child.segments = hb_segments_in(fits ? nursery->quick : nursery->large,
                                    fits ? nursery->quick_capacity : room, 0);
    const hb_cost length = stall.pair->length,
                  hopeless = -HB_HOPELESS_EDGES * HB_MAX(length, -length) / nodes;
    if (!cuts || child.gain < hopeless)
        return child;
    hb_apply_cycles(&child.segments, &stall, nodes, number, chosen);
    const uint32_t subtours = hb_find_subtours(&child.segments);
    for (uint32_t left = subtours; left > 1; left--) {
        if (child.gain < hopeless || (!chosen && left > HB_MAX_SINGLE_SUBTOURS))
            return child;
        hb_make_room(&child.segments, nursery, nodes, subtours);
        if (!hb_join_smallest(herd, &stall, &child.segments, subtours, &child.gain))
            return child;
    }
    /* Such a block has most likely made a copy of B. */
    bool copy = chosen && 2 * cuts >= stall.pair->cuts &&
                length - child.gain == herd->pairs[hb_mate_of(herd, index)].length;
    if (child.gain > 0 && !copy)
        child.merit = hb_merit(child.gain, hb_entropy_lost(herd, &stall, &child.segments), number);
    return child;
}

HB_BY_LANES void hb_keep_child(const hb_stall *stall, uint32_t nodes, const hb_child *child) {
    hb_segments kept = hb_segments_in(stall->winner, (uint32_t)hb_room(nodes), 0);
    hb_copy_segments(&kept, &child->segments);
    if (hb_lane() == 0) {
        stall->pair->segments = child->segments.count;
        stall->pair->gain = child->gain;
    }
}

#endif
