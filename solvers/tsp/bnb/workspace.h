/* The arrays in which a warp or a thread works on one subproblem. */
#ifndef HB_TSP_BNB_WORKSPACE_H
#define HB_TSP_BNB_WORKSPACE_H

#include "tsp/bnb/subproblem.h"

/* An edge that is still free. Its ends' paths are those of the edges that are in. */
typedef struct __attribute__((aligned(16))) hb_free_edge {
    uint16_t a, b, path_a, path_b;
    int32_t weight;
    uint32_t number; /* in the graph */
} hb_free_edge;

/* Each array's type and length, widest type first, so that all are aligned. */
/* clang-format off */
#define HB_NODE_ARRAYS(X)                                                                          \
    X(uint64_t, lightest)                                                                          \
    X(int32_t, prices)                                                                             \
    X(float, directions)                                                                           \
    X(uint32_t, degrees)                                                                           \
    X(uint32_t, tree)                                                                              \
    X(uint16_t, labels)                                                                            \
    X(uint16_t, hooks)                                                                             \
    X(uint8_t, settled_degrees)

#define HB_EDGE_ARRAYS(X)                                                                          \
    X(hb_free_edge, edges)                                                                         \
    X(uint32_t, crossing)                                                                          \
    X(uint16_t, uses)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): types, and terms of a sum */
#define HB_DECLARE_ARRAY(type, name) type *name;
#define HB_ADD_SIZE(type, name) +sizeof(type)
#define HB_LAY_ARRAY(type, name) work->name = (type *)memory, memory += sizeof(type) * room;
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct hb_bnb_workspace {
    HB_NODE_ARRAYS(HB_DECLARE_ARRAY)
    HB_EDGE_ARRAYS(HB_DECLARE_ARRAY)
    uint32_t nodes, paths;
    uint32_t inner_count, edge_count; /* of free edges; those at the special node come last */
    uint32_t tree_count;              /* its free edges, in the same order */
    int64_t settled_weight;           /* of the edges that are in */
} hb_bnb_workspace;

/* Where a workspace may lie. The edges go in the quick memory if they fit. */
typedef struct hb_bnb_memory {
    char *nodes, *quick_edges, *all_edges;
    uint32_t quick_capacity;
} hb_bnb_memory;

HB_HOST_DEVICE size_t hb_bnb_room(size_t count) {
    return (count + 15) / 16 * 16;
}

HB_HOST_DEVICE size_t hb_node_bytes(uint32_t nodes) {
    return hb_bnb_room(nodes) * (0 HB_NODE_ARRAYS(HB_ADD_SIZE));
}

HB_HOST_DEVICE size_t hb_edge_bytes(uint32_t edges) {
    return hb_bnb_room(edges) * (0 HB_EDGE_ARRAYS(HB_ADD_SIZE));
}

HB_BY_LANES void hb_lay_node_arrays(hb_bnb_workspace *work, char *memory, uint32_t nodes) {
    const size_t room = hb_bnb_room(work->nodes = nodes);
    HB_NODE_ARRAYS(HB_LAY_ARRAY)
}

HB_BY_LANES void hb_lay_edge_arrays(hb_bnb_workspace *work, char *memory, uint32_t edges) {
    const size_t room = hb_bnb_room(edges);
    HB_EDGE_ARRAYS(HB_LAY_ARRAY)
}

HB_BY_LANES int32_t hb_priced(const hb_bnb_workspace *work, hb_free_edge edge) {
    return edge.weight + work->prices[edge.a] + work->prices[edge.b];
}

#endif
