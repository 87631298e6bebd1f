/* Computes a subproblem's lightest 1-tree (bound/prices.h) by Borůvka's method, in which the lanes
 * share the edges, and raises its bound by subgradient steps (Held, Wolfe and Crowder, 1974). */
#ifndef HB_TSP_BNB_ONE_TREE_H
#define HB_TSP_BNB_ONE_TREE_H

#include "tsp/bnb/workspace.h"

#include <string.h>

/* The ascent's steps, fitted on TSPLIB instances of 100 to 200 cities: their first size, what is
 * left of it at the end, and how much of the last direction each keeps. */
#define HB_FIRST_STEP 0.8F
#define HB_LAST_STEP_SHARE 0.2F
#define HB_DEFLECTION 0.85F

/* The bound of a subproblem that has no 1-tree. */
#define HB_INFEASIBLE INT64_MAX

/* Orders edges by their weights, and then by their places, so that no two are equal. */
HB_BY_LANES uint64_t hb_edge_key(const hb_bnb_workspace *work, hb_free_edge edge, uint32_t place) {
    return hb_ranked((uint32_t)hb_priced(work, edge) ^ 1U << 31, place);
}

/* Offers each component the edges that leave it, and keeps those in `crossing`. */
HB_BY_LANES uint32_t hb_offer_edges(const hb_bnb_workspace *work, uint32_t count,
                                    bool is_first_round) {
    uint32_t kept = 0;
    HB_EACH_TOGETHER(i, count) {
        const uint32_t place = i >= count ? 0 : is_first_round ? i : work->crossing[i];
        const hb_free_edge edge = work->edges[place];
        const uint32_t a = work->labels[edge.path_a], b = work->labels[edge.path_b];
        const bool crosses = i < count && a != b;
        const uint64_t key = crosses ? hb_edge_key(work, edge, place) : UINT64_MAX;
        hb_lanes_lower(&work->lightest[a], key);
        hb_lanes_lower(&work->lightest[b], key);
        hb_lanes_sync();
        const uint32_t votes = hb_ballot(crosses);
        if (crosses || HB_LANES == 1)
            work->crossing[kept + hb_rank_in(votes)] = place;
        kept += hb_count_bits(votes);
    }
    hb_lanes_sync();
    return kept;
}

/* Hooks each component to the one that its lightest edge leads to, and numbers the results. Returns
 * their number, or 0 if one has no edge. */
HB_BY_LANES uint32_t hb_merge_components(hb_bnb_workspace *work, uint32_t components) {
    enum { IS_ROOT = 0x8000 };
    uint32_t roots = 0;
    HB_EACH_TOGETHER(own, components) {
        const bool exists = own < components;
        const uint64_t key = work->lightest[exists ? own : 0];
        if (hb_ballot(key == UINT64_MAX))
            return 0;
        const hb_free_edge edge = work->edges[(uint32_t)key];
        const uint32_t other =
            exists ? work->labels[edge.path_a] ^ work->labels[edge.path_b] ^ own : 0;
        const bool is_root = exists && (work->lightest[other] == key) & (own < other);
        const uint32_t root_votes = hb_ballot(is_root), edge_votes = hb_ballot(exists && !is_root);
        if (exists)
            work->hooks[own] =
                (uint16_t)(is_root ? IS_ROOT + roots + hb_rank_in(root_votes) : other);
        if (exists && (!is_root || HB_LANES == 1))
            work->tree[work->tree_count + hb_rank_in(edge_votes)] = (uint32_t)key;
        roots += hb_count_bits(root_votes);
        work->tree_count += hb_count_bits(edge_votes);
    }
    hb_lanes_sync();
    HB_EACH_OWN (own, components) {
        uint32_t at = work->hooks[own];
        while (!(at & IS_ROOT))
            at = work->hooks[at];
        work->lightest[own] = at - IS_ROOT;
    }
    hb_lanes_sync();
    HB_EACH_OWN (path, work->paths)
        work->labels[path] = (uint16_t)work->lightest[work->labels[path]];
    hb_lanes_sync();
    return roots;
}

HB_BY_LANES void hb_add_special_edges(hb_bnb_workspace *work) {
    uint64_t taken = 0;
    for (uint32_t degree = work->settled_degrees[work->nodes - 1]; degree < 2; degree++) {
        uint64_t least = UINT64_MAX;
        HB_EACH_OWN (i, work->edge_count - work->inner_count) {
            const uint64_t key =
                hb_edge_key(work, work->edges[work->inner_count + i], work->inner_count + i);
            least = key > taken ? HB_MIN(least, key) : least;
        }
        taken = hb_lanes_min(least);
        if (hb_lane() == 0)
            work->tree[work->tree_count] = (uint32_t)taken;
        work->tree_count++;
    }
    hb_lanes_sync();
}

/* Fills in the tree and the degrees for the workspace's prices, and returns their bound. */
HB_BY_LANES int64_t hb_find_one_tree(hb_bnb_workspace *work) {
    hb_lanes_sync();
    HB_EACH_OWN (node, work->nodes) {
        work->labels[node] = (uint16_t)node;
        work->degrees[node] = work->settled_degrees[node];
    }
    work->tree_count = 0;
    for (uint32_t components = work->paths, count = work->inner_count; components > 1;) {
        HB_EACH_OWN (own, components)
            work->lightest[own] = UINT64_MAX;
        hb_lanes_sync();
        count = hb_offer_edges(work, count, !work->tree_count);
        components = hb_merge_components(work, components);
        if (!components)
            return HB_INFEASIBLE;
    }
    hb_add_special_edges(work);
    int64_t value = 0;
    HB_EACH_OWN (i, work->tree_count) {
        const hb_free_edge edge = work->edges[work->tree[i]];
        hb_lanes_add(&work->degrees[edge.a], 1);
        hb_lanes_add(&work->degrees[edge.b], 1);
        value += edge.weight;
    }
    hb_lanes_sync();
    HB_EACH_OWN (node, work->nodes)
        value += (int64_t)work->prices[node] * ((int32_t)work->degrees[node] - 2);
    return work->settled_weight + hb_warp_sum(value);
}

/* Moves the prices towards a bound of `value + gap`, by Polyak's step along a deflected
 * subgradient. False if the 1-tree is a tour. */
HB_BY_LANES bool hb_move_prices(const hb_bnb_workspace *work, float memory, float gap) {
    float norm = 0;
    bool is_tour = true;
    HB_EACH_OWN (node, work->nodes) {
        const float direction =
            (float)work->degrees[node] - 2 + (memory > 0 ? memory * work->directions[node] : 0);
        work->directions[node] = direction;
        norm += direction * direction;
        is_tour &= work->degrees[node] == 2;
    }
    if (!hb_ballot(!is_tour))
        return false;
    norm = hb_warp_sum(norm);
    const float length = gap / HB_MAX(norm, 1.0F), most = 4.0F * (float)HB_BNB_HEAVIEST;
    HB_EACH_OWN (node, work->nodes) {
        const float price = (float)work->prices[node] + length * work->directions[node];
        work->prices[node] = (int32_t)HB_MIN(HB_MAX(price, -most), most);
    }
    return true;
}

HB_BY_LANES void hb_copy_prices(int32_t *to, const int32_t *from, uint32_t nodes) {
    HB_EACH_OWN (node, nodes)
        to[node] = from[node];
}

/* Returns the best bound, as soon as it passes `heaviest`. Its prices go to `best`, and the trees'
 * edges are counted in `uses`. */
HB_BY_LANES int64_t hb_raise_bound(hb_bnb_workspace *work, int64_t heaviest, uint32_t iterations,
                                   int32_t *best) {
    int64_t bound = INT64_MIN;
    float size = HB_FIRST_STEP;
    const float shrink = powf(HB_LAST_STEP_SHARE, 1 / (float)iterations);
    for (uint32_t i = 0; i < iterations; i++, size *= shrink) {
        const int64_t value = hb_find_one_tree(work);
        if (value > heaviest)
            return value;
        if (value > bound)
            hb_copy_prices(best, work->prices, work->nodes);
        bound = HB_MAX(bound, value);
        HB_EACH_OWN (k, work->tree_count)
            work->uses[work->tree[k]]++;
        if (!hb_move_prices(work, i ? HB_DEFLECTION : 0, size * (float)(heaviest + 1 - bound)))
            break;
    }
    return bound;
}

#endif
