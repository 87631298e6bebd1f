/* Merges a child's smallest subtour with another, by the cheapest exchange of two edges. This is
 * the last step of edge assembly crossover (eax.c). */
#ifndef HB_TSP_EAX_MERGE_SUBTOURS_H
#define HB_TSP_EAX_MERGE_SUBTOURS_H

#ifdef __CUDACC__
#include "tsp/eax/merge_gpu.cuh"
#else
#include "tsp/eax/merge_cpu.h"
#endif

HB_BY_LANES uint32_t hb_position_of_tip(const hb_merge_search *search, uint32_t segment,
                                        uint32_t position, uint32_t side) {
    const uint32_t *order = search->work->order;
    uint32_t tip = hb_position_beside(search->child, segment, position, side);
    const bool is_fixed = (search->costs->directed || search->costs->fixed) &&
                          hb_is_fixed(search->costs, order[position], order[tip]);
    return is_fixed ? hb_position_beside(search->child, segment, position, !side) : tip;
}

HB_BY_LANES void hb_make_merge(const hb_merge_search *search, hb_segments *child) {
    const uint32_t code = search->best.code, a = code / 4 / HB_NEIGHBOURS;
    const size_t listed = (size_t)search->work->order[a] * HB_NEIGHBOURS + code / 4 % HB_NEIGHBOURS;
    const uint32_t c = search->work->positions[search->costs->neighbours[listed]];
    const uint32_t other_segment = hb_segment_at(child, c), other = child->subtours[other_segment];
    const uint32_t b = hb_position_of_tip(search, hb_segment_at(child, a), a, code / 2 % 2);
    const uint32_t d = hb_position_of_tip(search, other_segment, c, code % 2);
    HB_ASSERT(other != search->subtour);
    hb_lanes_sync();
    for (uint32_t edge = 0; edge < 2; edge++)
        hb_break_between(child, edge ? c : a, edge ? d : b);
    HB_EACH_OWN (end, 2 * child->count) {
        uint32_t here = hb_position_of_end(child, end), there = child->joins[end];
        bool on_ab = (here == a && there == b) || (here == b && there == a);
        bool on_cd = (here == c && there == d) || (here == d && there == c);
        if (on_ab || on_cd)
            child->joins[end] = here == a ? c : here == c ? a : here == b ? d : b;
    }
    HB_EACH_OWN (s, child->count) {
        if (child->subtours[s] == search->subtour)
            child->subtours[s] = other;
    }
    if (hb_lane() == 0) {
        child->sizes[other] += child->sizes[search->subtour];
        child->sizes[search->subtour] = 0;
    }
    hb_lanes_sync();
}

/* Takes the merge's cost off the gain. Fails if no neighbour lies outside the subtour. */
HB_BY_LANES bool hb_merge_smallest(const hb_population *population, const hb_pair_workspace *work,
                                   hb_segments *child, uint32_t subtours, hb_cost *gain) {
    const hb_costs *costs = &population->costs;
    uint64_t smallest = UINT64_MAX;
    HB_EACH_OWN (subtour, subtours) {
        smallest = HB_MIN(smallest, hb_ranked(child->sizes[subtour] - 1, subtour));
    }
    hb_merge_search search = {costs, work, child, (uint32_t)hb_lanes_min(smallest), {INT64_MAX, 0}};
    hb_cost least = INT64_MAX;
    for (uint32_t widely = 0; widely < 2 && least == INT64_MAX; widely++) {
        hb_search_merges(&search, widely);
        least = hb_lanes_min_signed(search.best.cost);
    }
    if (least == INT64_MAX)
        return false;
    search.best.code =
        (uint32_t)hb_lanes_min(search.best.cost == least ? search.best.code : UINT32_MAX);
    hb_make_merge(&search, child);
    *gain -= least;
    return true;
}

#endif
