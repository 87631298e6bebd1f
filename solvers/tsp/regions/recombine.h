/* Makes one tour of a region from the better parts of two. */
#ifndef HB_TSP_REGIONS_RECOMBINE_H
#define HB_TSP_REGIONS_RECOMBINE_H

#include "tsp/costs.h"

/* Marks a link that leaves its region, by the port in its other bits. */
#define HB_PORT 0x80000000U

typedef struct hb_surroundings {
    const uint32_t *around;     /* the port at which the tour comes back */
    const uint32_t *port_nodes; /* in the whole instance */
    const uint32_t *places;     /* of those nodes in the region */
} hb_surroundings;

/* The region's next node. */
static inline uint32_t hb_follow_link(const hb_surroundings *outside, uint32_t link) {
    return link & HB_PORT ? outside->places[outside->port_nodes[outside->around[link ^ HB_PORT]]]
                          : link;
}

/* A node on a walk along a region's links, and the link by which it was reached. */
typedef struct hb_walker {
    uint32_t previous, node;
} hb_walker;

static inline hb_walker hb_walk_on(const hb_surroundings *outside, const hb_links *links,
                                   hb_walker at) {
    const uint32_t link = hb_other_link(links[at.node], at.previous);
    return (hb_walker){link & HB_PORT ? HB_PORT | outside->around[link ^ HB_PORT] : at.node,
                       hb_follow_link(outside, link)};
}

/* A connected set of the edges that only one of the tours has. */
typedef struct hb_edge_set {
    hb_cost gain;        /* of the second tour's edges over the first's */
    uint32_t first, end; /* among the recombination's nodes */
    bool taken;
} hb_edge_set;

typedef struct hb_recombination {
    uint32_t size, count;
    hb_links *other; /* the links of whichever tour a node does not have */
    uint32_t *nodes;
    hb_edge_set *sets;
} hb_recombination;

/* It takes over the second tour's links. */
bool hb_recombination_open(hb_recombination *parents, const hb_costs *costs, const hb_links *first,
                           hb_links *second, hb_arena *arena);

/* Changes the first tour's links, and returns the gain, which is never negative. Only the first
 * need be a tour in these surroundings. */
hb_cost hb_recombine(hb_recombination *parents, const hb_surroundings *outside, hb_links *first);

#endif
