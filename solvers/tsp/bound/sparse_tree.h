/* A graph of likely edges, whose lightest spanning tree is quick to find again and again. */
#ifndef HB_TSP_BOUND_SPARSE_TREE_H
#define HB_TSP_BOUND_SPARSE_TREE_H

#include "tsp/bound/prices.h"

/* Starts zeroed, but for the first two. It leaves out the special node. */
typedef struct hb_sparse_graph {
    const hb_relaxation *relaxed;
    hb_run *run;
    hb_arena arena;
    uint32_t *starts; /* of each node's edges */
    struct hb_sparse_edge *edges;
    struct hb_sparse_scratch *scratch;
} hb_sparse_graph;

/* Adds those that it lacks. */
bool hb_add_sparse_edges(hb_sparse_graph *graph, const hb_edge *edges, size_t count);

/* The graph must be connected. Sets each node's degree in the tree, and its weight without the
 * prices. */
bool hb_find_sparse_tree(hb_sparse_graph *graph, int32_t *degrees, int64_t *weight);

#endif
