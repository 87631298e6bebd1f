/* What it costs to merge a child's subtour with another by exchanging two edges. The CPU and the
 * GPU each have a search of their own for the cheapest, over the same candidates. */
#ifndef HB_TSP_EAX_MERGE_COST_H
#define HB_TSP_EAX_MERGE_COST_H

#include "tsp/eax/segments.h"

/* The rest of each list is tried only if all the close neighbours lie in the subtour. */
enum { HB_CLOSE_NEIGHBOURS = 8 };
#define HB_FAR_NEIGHBOURS (UINT32_MAX << HB_CLOSE_NEIGHBOURS)

/* Replaces the edges ab and cd by ac and bd, where c is a neighbour of a. Ties go to the lowest
 * code, which holds a's position, c's place in a's list, and the sides on which b and d lie. */
typedef struct hb_merge {
    hb_cost cost;
    uint32_t code;
} hb_merge;

typedef struct hb_merge_search {
    const hb_costs *costs;
    const hb_pair_workspace *work;
    const hb_segments *child;
    uint32_t subtour;
    hb_merge best;
} hb_merge_search;

/* A node, and those that it is joined to in the child by edges that may be cut. If there is only
 * one, it is there twice; if there is none, so is the node itself. */
typedef struct hb_tour_node {
    uint32_t node, before, after;
} hb_tour_node;

HB_BY_LANES hb_tour_node hb_tour_node_at(const hb_merge_search *search, uint32_t segment,
                                         uint32_t position, uint32_t node) {
    const uint32_t *order = search->work->order;
    hb_tour_node found = {node, order[hb_position_beside(search->child, segment, position, 0)],
                          order[hb_position_beside(search->child, segment, position, 1)]};
    /* The edge between a city's two nodes is not to be had. */
    if (search->costs->directed)
        found.before = found.after = found.before ^ found.after ^ node ^ 1;
    if (search->costs->fixed) {
        const hb_links fixed = search->costs->fixed[node];
        found.before = hb_is_linked(fixed, found.before) ? found.after : found.before;
        found.after = hb_is_linked(fixed, found.after) ? found.before : found.after;
        if (hb_is_linked(fixed, found.after))
            found.before = found.after = node;
    }
    return found;
}

HB_BY_LANES void hb_consider_merge(hb_merge *best, hb_cost cost, uint32_t code) {
    if (cost < best->cost || (cost == best->cost && code < best->code)) {
        best->cost = cost;
        best->code = code;
    }
}

HB_BY_LANES void hb_evaluate_merges(hb_merge_search *search, hb_tour_node a, hb_tour_node c,
                                    hb_cost ac, uint32_t code) {
    const hb_costs *costs = search->costs;
    const hb_cost first = ac - hb_edge_cost(costs, a.node, a.before),
                  cd = hb_edge_cost(costs, c.node, c.before);
    hb_consider_merge(&search->best, first + hb_edge_cost(costs, a.before, c.before) - cd,
                      4 * code);
    if (costs->directed)
        return;
    const hb_cost second = ac - hb_edge_cost(costs, a.node, a.after),
                  ce = hb_edge_cost(costs, c.node, c.after);
    hb_consider_merge(&search->best, first + hb_edge_cost(costs, a.before, c.after) - ce,
                      4 * code + 1);
    hb_consider_merge(&search->best, second + hb_edge_cost(costs, a.after, c.before) - cd,
                      4 * code + 2);
    hb_consider_merge(&search->best, second + hb_edge_cost(costs, a.after, c.after) - ce,
                      4 * code + 3);
}

/* The code lacks its sides, and a lies in that segment. */
HB_BY_LANES void hb_evaluate_candidate(hb_merge_search *search, uint32_t segment, uint32_t code) {
    const uint32_t position = code / HB_NEIGHBOURS, node = search->work->order[position];
    const size_t listed = (size_t)node * HB_NEIGHBOURS + code % HB_NEIGHBOURS;
    const uint32_t other = search->costs->neighbours[listed];
    const hb_cost ac = search->costs->neighbour_costs[listed];
    const uint32_t at = search->work->positions[other], s = hb_segment_at(search->child, at);
    if (search->child->subtours[s] == search->subtour)
        return;
    const hb_tour_node a = hb_tour_node_at(search, segment, position, node);
    const hb_tour_node c = hb_tour_node_at(search, s, at, other);
    if (a.before != node && c.before != other)
        hb_evaluate_merges(search, a, c, ac, code);
}

#endif
