/* Works on one subproblem: it bounds it, settles what edges it can, and splits it on an edge that
 * the ascent's trees used about half of the time.  Long edges are preferred, since they move the
 * bound the most. Strong branching was no faster. */
#ifndef HB_TSP_BNB_BRANCH_H
#define HB_TSP_BNB_BRANCH_H

#include "tsp/bnb/eliminate.h"
#include "tsp/bnb/one_tree.h"
#include "tsp/bnb/propagate.h"

HB_BY_LANES void hb_copy_record(const hb_bnb_graph *graph, hb_subproblem_record to,
                                hb_subproblem_record from) {
    hb_lanes_sync();
    hb_copy_prices(to.prices, from.prices, graph->nodes);
    HB_EACH_OWN (i, graph->edge_count)
        to.states[i] = from.states[i];
    hb_lanes_sync();
}

/* If the 1-tree is a wanted tour, this puts it in the spare record. */
HB_BY_LANES bool hb_take_tour(const hb_bnb_graph *graph, const hb_bnb_workspace *work,
                              hb_subproblem_record own, hb_subproblem_record spare) {
    bool is_tour = true;
    HB_EACH_OWN (node, work->nodes)
        is_tour &= work->degrees[node] == 2;
    if (hb_ballot(!is_tour))
        return false;
    hb_copy_record(graph, spare, own);
    HB_EACH_OWN (i, work->tree_count)
        spare.states[work->edges[work->tree[i]].number] = HB_EDGE_IN;
    hb_lanes_sync();
    hb_cost length = 0;
    HB_EACH_OWN (i, graph->edge_count)
        length += spare.states[i] == HB_EDGE_IN ? graph->costs[i] : 0;
    return hb_warp_sum(length) <= graph->dearest;
}

/* The graph's number of an edge that is still free, or HB_NONE. */
HB_BY_LANES uint32_t hb_choose_edge(const hb_bnb_graph *graph, const hb_bnb_workspace *work,
                                    const uint8_t *states) {
    uint64_t best = UINT64_MAX;
    HB_EACH_OWN (place, work->edge_count) {
        const uint32_t number = work->edges[place].number, uses = work->uses[place];
        const float promise =
            ((float)HB_MIN(uses, graph->iterations - uses) + 0.01F) * sqrtf(graph->lengths[number]);
        uint32_t bits;
        memcpy(&bits, &promise, sizeof bits);
        best = states[number] == HB_EDGE_FREE ? HB_MIN(best, hb_ranked(~bits, number)) : best;
    }
    return (uint32_t)hb_lanes_min(best);
}

HB_BY_LANES hb_outcome hb_work_on(const hb_bnb_graph *graph, hb_subproblem_record own,
                                  hb_subproblem_record spare, const hb_bnb_memory *memory,
                                  int64_t *bound) {
    hb_bnb_workspace work;
    hb_lay_node_arrays(&work, memory->nodes, graph->nodes);
    if (!hb_propagate(graph, own.states, &work, memory))
        return HB_PRUNED;
    hb_copy_prices(work.prices, own.prices, work.nodes);
    const int64_t value = hb_raise_bound(&work, graph->heaviest, graph->iterations, own.prices);
    if (value > graph->heaviest)
        return HB_PRUNED;
    *bound = HB_MAX(*bound, value);
    hb_lanes_sync();
    hb_copy_prices(work.prices, own.prices, work.nodes);
    hb_find_one_tree(&work);
    if (hb_take_tour(graph, &work, own, spare))
        return HB_FOUND_TOUR;
    if (!work.edge_count)
        return HB_PRUNED;
    hb_eliminate_edges(&work, own.states, graph->heaviest - value);
    const uint32_t edge = hb_choose_edge(graph, &work, own.states);
    if (edge == HB_NONE)
        return HB_NARROWED;
    hb_copy_record(graph, spare, own);
    if (hb_lane() == 0) {
        own.states[edge] = HB_EDGE_OUT;
        spare.states[edge] = HB_EDGE_IN;
    }
    return HB_BRANCHED;
}

HB_BY_LANES void hb_do_job(const hb_bnb_graph *graph, int32_t *records, hb_bnb_job *job,
                           const hb_bnb_memory *memory) {
    hb_bnb_job own = *job;
    own.outcome = hb_work_on(graph, hb_record_at(graph, records, own.record),
                             hb_record_at(graph, records, own.spare), memory, &own.bound);
    hb_lanes_sync();
    if (hb_lane() == 0)
        *job = own;
}

#endif
