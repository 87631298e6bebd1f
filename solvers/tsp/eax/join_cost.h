/* What it costs to join a child's subtour to another by exchanging two edges. The CPU and the GPU
 * each have a search of their own for the cheapest, over the same candidates. */
#ifndef HB_TSP_EAX_JOIN_COST_H
#define HB_TSP_EAX_JOIN_COST_H

#include "tsp/eax/segments.h"

/* The rest of each list is tried only if all the close neighbours lie in the subtour. */
enum { HB_CLOSE_NEIGHBOURS = 8 };
#define HB_FAR_NEIGHBOURS (UINT32_MAX << HB_CLOSE_NEIGHBOURS)

/* Replaces the edges ab and cd by ac and bd, where c is a neighbour of a. Ties go to the lowest
 * code, which holds a's position, c's place in a's list, and the sides on which b and d lie. */
typedef struct hb_join {
    hb_cost cost;
    uint32_t code;
} hb_join;

typedef struct hb_join_search {
    const hb_atlas *atlas;
    const hb_stall *stall;
    const hb_segments *child;
    uint32_t subtour;
    hb_join best;
} hb_join_search;

/* A node, and those that it is joined to in the child. */
typedef struct hb_fork {
    uint32_t node, before, after;
} hb_fork;

HB_BY_LANES hb_fork hb_fork_at(const hb_join_search *search, uint32_t segment, uint32_t position,
                               uint32_t node) {
    const uint32_t *order = search->stall->order;
    hb_fork fork = {node, order[hb_position_beside(search->child, segment, position, 0)],
                    order[hb_position_beside(search->child, segment, position, 1)]};
    /* The edge between a city's two nodes is not to be had. */
    if (search->atlas->directed)
        fork.before = fork.after = fork.before ^ fork.after ^ node ^ 1;
    return fork;
}

HB_BY_LANES void hb_consider_join(hb_join *best, hb_cost cost, uint32_t code) {
    if (cost < best->cost || (cost == best->cost && code < best->code)) {
        best->cost = cost;
        best->code = code;
    }
}

HB_BY_LANES void hb_weigh_joins(hb_join_search *search, hb_fork a, hb_fork c, hb_cost ac,
                                uint32_t code) {
    const hb_atlas *atlas = search->atlas;
    const hb_cost first = ac - hb_leg(atlas, a.node, a.before),
                  cd = hb_leg(atlas, c.node, c.before);
    hb_consider_join(&search->best, first + hb_leg(atlas, a.before, c.before) - cd, 4 * code);
    if (atlas->directed)
        return;
    const hb_cost second = ac - hb_leg(atlas, a.node, a.after), ce = hb_leg(atlas, c.node, c.after);
    hb_consider_join(&search->best, first + hb_leg(atlas, a.before, c.after) - ce, 4 * code + 1);
    hb_consider_join(&search->best, second + hb_leg(atlas, a.after, c.before) - cd, 4 * code + 2);
    hb_consider_join(&search->best, second + hb_leg(atlas, a.after, c.after) - ce, 4 * code + 3);
}

/* The code lacks its sides, and a lies in that segment. */
HB_BY_LANES void hb_weigh_candidate(hb_join_search *search, uint32_t segment, uint32_t code) {
    const uint32_t position = code / HB_NEIGHBOURS, node = search->stall->order[position];
    const size_t listed = (size_t)node * HB_NEIGHBOURS + code % HB_NEIGHBOURS;
    const uint32_t other = search->atlas->neighbours[listed];
    const hb_cost ac = search->atlas->neighbour_costs[listed];
    const uint32_t at = search->stall->positions[other], s = hb_segment_at(search->child, at);
    if (search->child->subtours[s] == search->subtour)
        return;
    const hb_fork a = hb_fork_at(search, segment, position, node);
    const hb_fork c = hb_fork_at(search, s, at, other);
    hb_weigh_joins(search, a, c, ac, code);
}

#endif
