/* The Lagrangian relaxation of Held and Karp (1970).
 *
 * A 1-tree is a spanning tree of all nodes but a special one, with two edges at that one. Every
 * tour is a 1-tree. If each node has a price, which is added to the cost of its edges, all tours
 * get longer by twice the prices' sum. So the lightest 1-tree, less that, is a lower bound.
 *
 * All numbers are whole, and costs are only ever rounded down, so a bound is never too high. */
#ifndef HB_TSP_BOUND_PRICES_H
#define HB_TSP_BOUND_PRICES_H

#include "tsp/costs.h"

HB_BEGIN_C

typedef struct hb_relaxation {
    const hb_costs *costs;
    uint32_t special; /* the last node, which is the depot if there is one */
    int shift;        /* weights and prices are in units of 2^-shift of a cost */
    hb_cost cap;      /* dearer edges count as this dear */
    int64_t *prices;
} hb_relaxation;

/* What a lightest tree takes a fixed edge to weigh. */
#define HB_FIXED_WEIGHT (-((int64_t)1 << 62))

typedef struct hb_edge {
    uint32_t a, b;
} hb_edge;

static inline bool hb_is_edge(const hb_costs *costs, uint32_t a, uint32_t b) {
    return costs->directed ? (a ^ b) & 1 : a != b;
}

static inline int64_t hb_in_price_units(const hb_relaxation *relaxed, hb_cost cost) {
    cost = HB_MIN(cost, relaxed->cap);
    return relaxed->shift < 0 ? cost >> -relaxed->shift : cost * ((int64_t)1 << relaxed->shift);
}

/* Rounded up, as a bound on whole costs may be. */
static inline hb_cost hb_cost_of_price_units(int shift, int64_t weight) {
    return shift < 0 ? weight * ((int64_t)1 << -shift) : -(-weight >> shift);
}

/* On the globe, the costs' formula may round a distance up that TSPLIB's rounds down. */
static inline hb_cost hb_least_cost_between(hb_weight weight, hb_point3 a, hb_point3 b) {
    if (weight != HB_WEIGHT_GEO)
        return hb_cost_between(weight, a, b);
    const double chord =
        sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
    return (hb_cost)fmax(HB_GEO_RADIUS * 2 * asin(fmin(chord / 2, 1)) + (1 - 1e-6), 1);
}

/* Without the prices. */
static inline int64_t hb_plain_weight(const hb_relaxation *relaxed, uint32_t a, uint32_t b) {
    const hb_costs *costs = relaxed->costs;
    return hb_in_price_units(
        relaxed, costs->weight == HB_WEIGHT_GEO && !costs->table && HB_MAX(a, b) != costs->depot
                     ? hb_least_cost_between(costs->weight, costs->points[a], costs->points[b])
                     : hb_edge_cost(costs, a, b));
}

static inline int64_t hb_priced_weight(const hb_relaxation *relaxed, uint32_t a, uint32_t b) {
    return hb_plain_weight(relaxed, a, b) + relaxed->prices[a] + relaxed->prices[b];
}

/* With path halving. */
static inline uint32_t hb_find_root(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

HB_END_C

#endif
