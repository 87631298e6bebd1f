/* Draws the consequences of a subproblem's settled edges, and lists those that are still free. */
#ifndef HB_TSP_BNB_PROPAGATE_H
#define HB_TSP_BNB_PROPAGATE_H

#include "tsp/bnb/workspace.h"

/* While edges are settled, a node's count of those that are in is in the low half of its degree,
 * and that of the free ones in the high half. Its word of the tree has the numbers of its
 * neighbours by the first, each plus 1, combined by exclusive or. */
enum { HB_ONE_FREE = 1 << 16 };

HB_BY_LANES void hb_count_edges(const hb_bnb_graph *graph, const uint8_t *states,
                                hb_bnb_workspace *work) {
    hb_lanes_sync();
    HB_EACH_OWN (node, graph->nodes)
        work->degrees[node] = work->tree[node] = 0;
    hb_lanes_sync();
    int64_t weight = 0;
    HB_EACH_OWN (i, graph->edge_count) {
        if (states[i] == HB_EDGE_OUT)
            continue;
        const hb_bnb_edge edge = graph->edges[i];
        const bool is_in = states[i] == HB_EDGE_IN;
        hb_lanes_add(&work->degrees[edge.a], is_in ? 1 : HB_ONE_FREE);
        hb_lanes_add(&work->degrees[edge.b], is_in ? 1 : HB_ONE_FREE);
        if (is_in) {
            hb_lanes_xor(&work->tree[edge.a], edge.b + 1U);
            hb_lanes_xor(&work->tree[edge.b], edge.a + 1U);
            weight += edge.weight;
        }
    }
    work->settled_weight = hb_warp_sum(weight);
    hb_lanes_sync();
}

/* Numbers the paths that the edges which are in make without the special node. False if they make a
 * cycle, or a node's degree cannot be 2. */
HB_BY_LANES bool hb_label_paths(hb_bnb_workspace *work) {
    const uint32_t special = work->nodes - 1;
    bool broken = false;
    HB_EACH_OWN (node, work->nodes) {
        const uint32_t in = work->degrees[node] % HB_ONE_FREE;
        broken |= in > 2 || in + work->degrees[node] / HB_ONE_FREE < 2;
        work->settled_degrees[node] = (uint8_t)in;
    }
    if (hb_ballot(broken))
        return false;
    hb_lanes_sync();
    uint32_t labelled = 0;
    work->paths = 0;
    HB_EACH_TOGETHER(node, special) {
        /* What an end comes from: nothing, or the special node. */
        const uint32_t before = node < special && work->hooks[node] ? special + 1 : 0;
        const bool is_end = node < special && work->settled_degrees[node] - (before != 0) < 2;
        uint32_t last = node;
        for (uint32_t previous = before, next;
             is_end && (next = work->tree[last] ^ previous) != 0 && next != special + 1;
             last = next - 1)
            previous = last + 1;
        const uint32_t votes = hb_ballot(is_end && last >= node),
                       path = work->paths + hb_rank_in(votes);
        for (uint32_t at = node, previous = before; is_end && last >= node;) {
            const uint32_t next = work->tree[at] ^ previous;
            work->labels[at] = (uint16_t)path;
            labelled++;
            if (at == last)
                break;
            previous = at + 1;
            at = next - 1;
        }
        work->paths += hb_count_bits(votes);
    }
    hb_lanes_sync();
    return hb_warp_sum(labelled) == special;
}

/* Marks in `hooks` the nodes whose edge to the special node is in. Those edges are the graph's
 * last. */
HB_BY_LANES void hb_mark_special_edges(const hb_bnb_graph *graph, const uint8_t *states,
                                       const hb_bnb_workspace *work) {
    HB_EACH_OWN (node, graph->nodes)
        work->hooks[node] = 0;
    hb_lanes_sync();
    HB_EACH_OWN (back, HB_MIN(graph->nodes, graph->edge_count)) {
        const uint32_t i = graph->edge_count - 1 - back;
        if (states[i] == HB_EDGE_IN && graph->edges[i].b == graph->nodes - 1)
            work->hooks[graph->edges[i].a] = 1;
    }
    hb_lanes_sync();
}

/* Returns how many edges are still free, or HB_NONE if it has settled some. */
HB_BY_LANES uint32_t hb_settle_edges(const hb_bnb_graph *graph, uint8_t *states,
                                     const hb_bnb_workspace *work) {
    bool changed = false;
    uint32_t left = 0;
    HB_EACH_OWN (i, graph->edge_count) {
        if (states[i] != HB_EDGE_FREE)
            continue;
        const hb_bnb_edge edge = graph->edges[i];
        const uint32_t at_a = work->degrees[edge.a], at_b = work->degrees[edge.b];
        const bool is_out =
            at_a % HB_ONE_FREE == 2 || at_b % HB_ONE_FREE == 2 ||
            (edge.b != graph->nodes - 1 && work->labels[edge.a] == work->labels[edge.b]);
        const bool is_in = at_a % HB_ONE_FREE + at_a / HB_ONE_FREE == 2 ||
                           at_b % HB_ONE_FREE + at_b / HB_ONE_FREE == 2;
        if (is_out || is_in)
            states[i] = is_out ? HB_EDGE_OUT : HB_EDGE_IN;
        changed |= is_out || is_in;
        left++;
    }
    left = hb_warp_sum(left);
    return hb_ballot(changed) ? HB_NONE : left;
}

HB_BY_LANES void hb_list_free_edges(const hb_bnb_graph *graph, const uint8_t *states,
                                    hb_bnb_workspace *work) {
    uint32_t inner = 0;
    work->edge_count = 0;
    HB_EACH_TOGETHER(i, graph->edge_count) {
        const bool is_free = i < graph->edge_count && states[i] == HB_EDGE_FREE;
        const uint32_t votes = hb_ballot(is_free);
        if (is_free) {
            const hb_bnb_edge edge = graph->edges[i];
            const bool is_inner = edge.b != graph->nodes - 1;
            const hb_free_edge listed = {
                edge.a,      edge.b, work->labels[edge.a], work->labels[is_inner ? edge.b : edge.a],
                edge.weight, i};
            work->edges[work->edge_count + hb_rank_in(votes)] = listed;
            work->uses[work->edge_count + hb_rank_in(votes)] = 0;
            inner += is_inner;
        }
        work->edge_count += hb_count_bits(votes);
    }
    work->inner_count = hb_warp_sum(inner);
    hb_lanes_sync();
}

/* False if the subproblem has no tour. */
HB_BY_LANES bool hb_propagate(const hb_bnb_graph *graph, uint8_t *states, hb_bnb_workspace *work,
                              const hb_bnb_memory *memory) {
    uint32_t left = HB_NONE;
    while (left == HB_NONE) {
        hb_count_edges(graph, states, work);
        hb_mark_special_edges(graph, states, work);
        if (!hb_label_paths(work))
            return false;
        left = hb_settle_edges(graph, states, work);
    }
    hb_lay_edge_arrays(
        work, left < memory->quick_capacity ? memory->quick_edges : memory->all_edges, left);
    hb_list_free_edges(graph, states, work);
    return true;
}

#endif
