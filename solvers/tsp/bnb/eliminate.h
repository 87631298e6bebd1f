/* Settles edges by their reduced costs, as Volgenant and Jonker (1982) and Benchimol and others
 * (2012) do. An edge is out if the lightest 1-tree with it is too heavy, and in if the lightest
 * without it is. */
#ifndef HB_TSP_BNB_ELIMINATE_H
#define HB_TSP_BNB_ELIMINATE_H

#include "tsp/bnb/workspace.h"

/* Roots the tree of paths by taking off its leaves. Each path's `hooks` is then its parent,
 * `degrees` the place of the edge to it, and `labels` a rank that is lower than its parent's. */
HB_BY_LANES void hb_root_tree(const hb_bnb_workspace *work) {
    enum { ONE_EDGE = 1 << 20 };
    hb_lanes_sync();
    HB_EACH_OWN (path, work->paths) {
        work->degrees[path] = 0;
        work->labels[path] = UINT16_MAX;
        work->lightest[path] = UINT64_MAX;
    }
    hb_lanes_sync();
    if (hb_lane() == 0) {
        /* Until then, `degrees` counts a path's edges above the exclusive or of their places. */
        for (uint32_t i = 0; i + 1 < work->paths; i++) {
            const hb_free_edge edge = work->edges[work->tree[i]];
            work->degrees[edge.path_a] = (work->degrees[edge.path_a] ^ work->tree[i]) + ONE_EDGE;
            work->degrees[edge.path_b] = (work->degrees[edge.path_b] ^ work->tree[i]) + ONE_EDGE;
        }
        for (uint32_t first = 0, rank = 0; first < work->paths; first++)
            for (uint32_t leaf = first; work->degrees[leaf] / ONE_EDGE == 1;
                 leaf = work->hooks[leaf]) {
                const uint32_t place = work->degrees[leaf] -= ONE_EDGE,
                               parent =
                                   work->edges[place].path_a ^ work->edges[place].path_b ^ leaf;
                work->degrees[parent] = (work->degrees[parent] ^ place) - ONE_EDGE;
                work->hooks[leaf] = (uint16_t)parent;
                work->labels[leaf] = (uint16_t)rank++;
            }
    }
    hb_lanes_sync();
}

/* Tries an edge in place of each edge on the cycle that it closes. Each of those keeps, in
 * `lightest`, the least that its replacement would add. Returns the least of all, or 0 for an edge
 * of the tree. */
HB_BY_LANES int64_t hb_reduced_cost(const hb_bnb_workspace *work, uint32_t place) {
    const hb_free_edge edge = work->edges[place];
    const int64_t weight = hb_priced(work, edge);
    int64_t least = INT64_MAX;
    for (uint32_t a = edge.path_a, b = edge.path_b; a != b;) {
        const uint32_t lower = work->labels[a] < work->labels[b] ? a : b;
        if (work->degrees[lower] == place)
            return 0;
        const int64_t added = weight - hb_priced(work, work->edges[work->degrees[lower]]);
        hb_lanes_lower(&work->lightest[lower], (uint64_t)added);
        least = HB_MIN(least, added);
        b ^= a ^ lower;
        a = work->hooks[lower];
    }
    return least;
}

/* The workspace holds a lightest 1-tree, whose bound leaves that much `slack`.  */
HB_BY_LANES void hb_eliminate_edges(const hb_bnb_workspace *work, uint8_t *states, int64_t slack) {

    hb_root_tree(work);
    HB_EACH_OWN (place, work->edge_count) {
        const hb_free_edge edge = work->edges[place];
        const int64_t added =
            place < work->inner_count
                ? hb_reduced_cost(work, place)
                : (int64_t)hb_priced(work, edge) -
                      hb_priced(work, work->edges[work->tree[work->tree_count - 1]]);
        if (added > slack)
            states[edge.number] = HB_EDGE_OUT;
    }
    hb_lanes_sync();
    HB_EACH_OWN (path, work->paths)
        if (work->labels[path] != UINT16_MAX && work->lightest[path] > (uint64_t)slack)
            states[work->edges[work->degrees[path]].number] = HB_EDGE_IN;
    hb_lanes_sync();
}

#endif
