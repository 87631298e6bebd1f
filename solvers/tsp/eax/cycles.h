/* Splits the edges in which two tours differ into AB-cycles, whose edges come from A and B in turn.
 *
 * A walk takes unused edges of A and B alternately, and keeps its nodes on a stack. Whenever it
 * comes to a node that lies an even number of steps down, the stretch between is a cycle. */
#ifndef HB_TSP_EAX_CYCLES_H
#define HB_TSP_EAX_CYCLES_H

#include "tsp/eax/herd.h"

/* A node's mark has two bits for its links in A that are still to be walked, then two for B, then
 * one each for being at an even and at an odd place on the stack. */
#define HB_UNWALKED_IN_A 3U
#define HB_STACKED 16U

/* In edges of A. Longer cycles are 3 in 100, and would take most of the first stage's time for 1 in
 * 100 of its winners. They count as found, but are left empty. */
enum { HB_LONGEST_SINGLE_CYCLE = 50 };

HB_BY_LANES uint32_t hb_links_lacking(hb_links these, hb_links those) {
    uint32_t first = (these.node[0] != those.node[0]) & (these.node[0] != those.node[1]);
    uint32_t second = (these.node[1] != those.node[0]) & (these.node[1] != those.node[1]);
    return first | second << 1;
}

HB_BY_LANES uint32_t hb_difference(hb_links a, hb_links b) {
    return hb_links_lacking(a, b) | hb_links_lacking(b, a) << 2;
}

HB_BY_LANES void hb_mark_differences(const hb_links *__restrict a, const hb_links *__restrict b,
                                     uint8_t *__restrict marks, uint32_t count) {
    HB_STREAM(node, 0, count, uint32_t, mark, hb_difference(a[node], b[node]),
              marks[node] = (uint8_t)mark)
}

typedef struct hb_walk {
    const hb_links *mate;
    uint32_t dice; /* a congruential generator, whose top bit is all that a step needs */
    uint32_t wanted, longest, cycles, edges;
    uint32_t *quick_stack, quick_depth; /* the rest of the stack is in the stall */
} hb_walk;

HB_BY_LANES uint32_t *hb_stacked(const hb_stall *stall, const hb_walk *walk, uint32_t place) {
    return (place < walk->quick_depth ? walk->quick_stack : stall->scratch) + place;
}

/* The node on top of the stack is there twice. Returns the place of the other. */
HB_BY_LANES uint32_t hb_pop_cycle(const hb_stall *stall, hb_walk *walk, uint32_t top) {
    const uint32_t closer = *hb_stacked(stall, walk, top), odd = top % 2, first = walk->edges;
    uint32_t later = closer;
    for (;;) {
        uint32_t middle = *hb_stacked(stall, walk, top - 1),
                 earlier = *hb_stacked(stall, walk, top - 2);
        /* Written backwards, and with the edge of A first. */
        stall->trail[2 * walk->edges] = odd ? later : middle;
        stall->trail[2 * walk->edges + 1] = odd ? middle : earlier;
        stall->edge_cycles[walk->edges++] = walk->cycles;
        stall->marks[middle] &= (uint8_t) ~(HB_STACKED << !odd);
        top -= 2;
        if (earlier == closer)
            break;
        stall->marks[earlier] &= (uint8_t) ~(HB_STACKED << odd);
        later = earlier;
    }
    walk->edges = walk->edges - first > walk->longest ? first : walk->edges;
    stall->cycle_starts[++walk->cycles] = walk->edges;
    return top;
}

/* One lane walks from a node until it is back there, or has found enough. */
HB_BY_LANES void hb_walk_from(const hb_stall *stall, hb_walk *walk, uint32_t node) {
    uint8_t *marks = stall->marks;
    uint32_t top = 0, mark = marks[node] | HB_STACKED;
    hb_links links = stall->links[node];
    *hb_stacked(stall, walk, 0) = node;
    for (;;) {
        const uint32_t in_b = top % 2, shift = 2 * in_b, choices = mark >> shift & 3;
        walk->dice = walk->dice * 2891336453U + 1;
        uint32_t side = choices >> 1 & (walk->dice >> 31 | ~choices);
        uint32_t next = side ? links.node[1] : links.node[0];
        marks[node] = (uint8_t)(mark ^ 1U << (shift + side));
        hb_links of_a = stall->links[next], of_b = walk->mate[next];
        uint32_t back = (in_b ? of_b.node[1] : of_a.node[1]) == node;
        mark = marks[next] ^ 1U << (shift + back);
        links = in_b ? of_a : of_b;
        *hb_stacked(stall, walk, ++top) = node = next;
        if (mark & HB_STACKED << !in_b) {
            marks[node] = (uint8_t)mark;
            top = hb_pop_cycle(stall, walk, top);
            mark = marks[node];
            if (!top || walk->cycles == walk->wanted)
                break;
        }
        mark |= HB_STACKED << !in_b;
    }
    marks[node] = (uint8_t)(mark & ~HB_STACKED);
}

HB_BY_LANES void hb_walk_all(const hb_stall *stall, hb_walk *walk, uint32_t count) {
    const uint32_t offset = hb_random_below(walk->dice, count);
    HB_EACH_TOGETHER(i, count) {
        uint32_t node = i + offset < count ? i + offset : i + offset - count, votes;
        while ((votes = hb_ballot(i < count && stall->marks[node] & HB_UNWALKED_IN_A))) {
            uint32_t first = hb_from_lane(node, hb_lowest_bit(votes));
            hb_lanes_meet();
            if (hb_lane() == 0)
                hb_walk_from(stall, walk, first);
            hb_lanes_meet();
            if (hb_from_lane(walk->cycles, 0) == walk->wanted)
                return;
        }
    }
}

/* The position that the edge between two neighbouring positions leads to. */
HB_BY_LANES uint32_t hb_later_position(uint32_t p, uint32_t q) {
    return p + 1 == q ? q : q + 1 == p ? p : 0;
}

HB_BY_LANES uint32_t hb_rank_of_cut(const hb_stall *stall, uint32_t at) {
    return stall->cut_ranks[at / 32] +
           hb_count_bits(stall->cut_bits[at / 32] & ((1U << at % 32) - 1));
}

HB_BY_LANES uint32_t hb_cut_of_edge(const hb_stall *stall, uint32_t edge) {
    return hb_later_position(stall->positions[stall->trail[2 * edge]],
                             stall->positions[stall->trail[2 * edge + 1]]);
}

/* Sorts the cycles' edges of A by position, with a bit for each position. */
HB_BY_LANES void hb_rank_cuts(const hb_stall *stall, uint32_t count, uint32_t edges) {
    const uint32_t words = count / 32 + 1;
    HB_EACH_OWN (w, words)
        stall->cut_bits[w] = 0;
    hb_lanes_meet();
    HB_EACH_OWN (edge, edges) {
        uint32_t at = hb_cut_of_edge(stall, edge);
        hb_lanes_add(&stall->cut_bits[at / 32], 1U << at % 32);
    }
    hb_lanes_meet();
    uint32_t below = 0;
    HB_EACH_TOGETHER(w, words) {
        uint32_t own = w < words ? hb_count_bits(stall->cut_bits[w]) : 0;
        uint32_t through = below + hb_warp_running_sum(own);
        if (w < words)
            stall->cut_ranks[w] = through - own;
        below = hb_from_lane(through, HB_LANES - 1);
    }
    hb_lanes_meet();
}

HB_BY_LANES void hb_list_cuts(const hb_atlas *atlas, const hb_stall *stall, uint32_t cycles,
                              uint32_t edges) {
    hb_rank_cuts(stall, atlas->count, edges);
    HB_EACH_OWN (cycle, cycles)
        stall->cycle_gains[cycle] = 0;
    hb_lanes_meet();
    HB_EACH_OWN (edge, edges) {
        const uint32_t cycle = stall->edge_cycles[edge], *trail = stall->trail;
        uint32_t first = stall->cycle_starts[cycle], end = stall->cycle_starts[cycle + 1];
        uint32_t u = trail[2 * edge], before_u = trail[2 * (edge > first ? edge : end) - 1];
        uint32_t v = trail[2 * edge + 1], after_v = trail[2 * (edge + 1 < end ? edge + 1 : first)];
        uint32_t at = hb_cut_of_edge(stall, edge);
        bool forwards = stall->positions[v] == at;
        hb_cut cut = {at, cycle, stall->positions[forwards ? before_u : after_v],
                      stall->positions[forwards ? after_v : before_u]};
        stall->cuts[hb_rank_of_cut(stall, at)] = cut;
        hb_lanes_add_long(&stall->cycle_gains[cycle],
                          hb_leg(atlas, u, v) - hb_leg(atlas, v, after_v));
    }
    hb_lanes_meet();
}

/* The first stage needs only a cycle for each child. */
HB_BY_LANES void hb_find_cycles(const hb_herd *herd, const hb_stall *stall, uint32_t index,
                                uint32_t *quick_stack, uint32_t quick_depth) {
    const bool single = herd->state->stage == HB_STAGE_SINGLE;
    hb_walk walk = {hb_stall_of(herd, hb_mate_of(herd, index)).links,
                    (uint32_t)hb_herd_dice(herd, herd->state->generation + 1, index),
                    single ? herd->brood : UINT32_MAX,
                    single ? HB_LONGEST_SINGLE_CYCLE : UINT32_MAX,
                    0,
                    0,
                    quick_stack,
                    quick_depth};
    hb_mark_differences(stall->links, walk.mate, stall->marks, herd->atlas.count);
    hb_lanes_meet();
    hb_walk_all(stall, &walk, herd->atlas.count);
    if (hb_lane() == 0) {
        stall->cycle_starts[0] = 0;
        stall->pair->cycles = walk.cycles;
        stall->pair->cuts = walk.edges;
        stall->pair->merit = 0;
    }
    hb_list_cuts(&herd->atlas, stall, hb_from_lane(walk.cycles, 0), hb_from_lane(walk.edges, 0));
}

#endif
