/* What the branch and bound searches: a graph of the edges that may be in a shorter tour, and
 * subproblems that have settled some of them. */
#ifndef HB_TSP_BNB_SUBPROBLEM_H
#define HB_TSP_BNB_SUBPROBLEM_H

#include "gpu/lanes.h"
#include "tsp/costs.h"

enum { HB_BNB_MOST_NODES = 1024 };

/* Weights lie between 0 and this. Prices are kept within four times as much, so that sums fit 32
 * bits. */
enum { HB_BNB_HEAVIEST = 1 << 26 };

typedef struct __attribute__((aligned(8))) hb_bnb_edge {
    uint16_t a, b; /* the second is the higher */
    int32_t weight;
} hb_bnb_edge;

typedef struct hb_bnb_graph {
    uint32_t nodes, edge_count; /* the last node is the special one of its 1-trees */
    hb_bnb_edge *edges;
    hb_cost *costs;      /* of the edges */
    float *lengths;      /* their costs above the cheapest */
    int64_t heaviest;    /* no wanted tour weighs more */
    hb_cost dearest;     /* or costs more */
    uint32_t iterations; /* of the ascent in each subproblem */

} hb_bnb_graph;

enum { HB_EDGE_FREE, HB_EDGE_IN, HB_EDGE_OUT };

/* A record holds a price for each node, and then a byte for each edge. */
typedef struct hb_subproblem_record {
    int32_t *prices;
    uint8_t *states;
} hb_subproblem_record;

HB_HOST_DEVICE size_t hb_record_words(const hb_bnb_graph *graph) {
    return graph->nodes + ((size_t)graph->edge_count + 3) / 4;
}

HB_HOST_DEVICE hb_subproblem_record hb_record_at(const hb_bnb_graph *graph, int32_t *records,
                                                 uint32_t number) {
    int32_t *first = records + number * hb_record_words(graph);
    hb_subproblem_record record = {first, (uint8_t *)(first + graph->nodes)};
    return record;
}

typedef enum hb_outcome {
    HB_PRUNED,
    HB_NARROWED,  /* the record is still open, with fewer free edges */
    HB_BRANCHED,  /* the record is now one child, and the spare the other */
    HB_FOUND_TOUR /* the spare's edges that are in make a wanted tour; the record is still open */
} hb_outcome;

typedef struct hb_bnb_job {
    uint32_t record, spare;
    hb_outcome outcome;
    int64_t bound; /* on the weight of its tours */
} hb_bnb_job;

#endif
