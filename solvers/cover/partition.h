/* A partition of a graph into cliques. An independent set has at most one vertex of each. */
#ifndef HB_COVER_PARTITION_H
#define HB_COVER_PARTITION_H

#include "core/halt.h"
#include "graph/graph.h"

typedef struct hb_partition {
    const hb_graph *graph;
    uint32_t count;
    uint32_t *members; /* clique c has those from starts[c] up to starts[c + 1] */
    uint32_t *starts;
    uint32_t *scratch;
    uint64_t rounds;
} hb_partition;

/* Finds a first one, and a poor one if it is halted. Self-loops are ignored. Close it whether or
 * not this succeeds. */
bool hb_partition_open(hb_partition *partition, const hb_graph *graph, hb_halt halt,
                       hb_error *error);
void hb_partition_close(hb_partition *partition);

/* One round of Culberson's iterated greedy search, which never adds a clique. */
void hb_partition_improve(hb_partition *partition);

#endif
