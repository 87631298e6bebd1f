/* While one region was solved, others may have joined the paths around it in another way, so that
 * its tour now falls into subtours. They are merged as edge assembly crossover merges a child's: by
 * the cheapest exchange of two edges. That costs far less than the region has gained. */
#include "tsp/regions/reconnect.h"

enum { TRIED_NEIGHBOURS = 10 };

/* Replaces ab and cd by ac and bd. */
typedef struct merge {
    hb_cost cost;
    uint32_t a, b, c, d;
} merge;

static uint32_t label_subtours(const hb_surroundings *outside, const hb_links *links,
                               uint32_t count, uint32_t *subtours) {
    uint32_t found = 0;
    memset(subtours, 0xFF, count * sizeof *subtours);
    for (uint32_t first = 0; first < count; first++) {
        if (subtours[first] != HB_NONE)
            continue;
        for (hb_walker at = {links[first].node[0], first}; subtours[at.node] == HB_NONE;
             at = hb_walk_on(outside, links, at))
            subtours[at.node] = found;
        found++;
    }
    return found;
}

static bool may_cut(const hb_costs *costs, uint32_t node, uint32_t link) {
    return !(link & HB_PORT) && !hb_is_fixed(costs, node, link);
}

static void try_merges(const hb_costs *costs, const hb_links *links, uint32_t a, uint32_t c,
                       merge *best) {
    for (int sides = 0; sides < 4; sides++) {
        const uint32_t b = links[a].node[sides / 2], d = links[c].node[sides % 2];
        if (!may_cut(costs, a, b) || !may_cut(costs, c, d))
            continue;
        const hb_cost cost = hb_edge_cost(costs, a, c) + hb_edge_cost(costs, b, d) -
                             hb_edge_cost(costs, a, b) - hb_edge_cost(costs, c, d);
        *best = cost < best->cost ? (merge){cost, a, b, c, d} : *best;
    }
}

static void relink(hb_links *links, uint32_t old, uint32_t node) {
    links->node[links->node[1] == old] = node;
}

void hb_reconnect(const hb_costs *costs, const hb_surroundings *outside, hb_links *links,
                  uint32_t *subtours) {
    for (uint32_t left = label_subtours(outside, links, costs->count, subtours); left > 1; left--) {
        merge best = {INT64_MAX};
        for (uint32_t node = 0; node < costs->count; node++)
            for (const uint32_t *near = costs->neighbours + (size_t)node * HB_NEIGHBOURS,
                                *end = near + TRIED_NEIGHBOURS;
                 near < end; near++)
                if (subtours[*near] != subtours[node])
                    try_merges(costs, links, node, *near, &best);
        if (best.cost == INT64_MAX)
            return;
        relink(&links[best.a], best.b, best.c);
        relink(&links[best.b], best.a, best.d);
        relink(&links[best.c], best.d, best.a);
        relink(&links[best.d], best.c, best.b);
        for (uint32_t node = 0, kept = subtours[best.a], merged = subtours[best.c];
             node < costs->count; node++)
            subtours[node] = subtours[node] == merged ? kept : subtours[node];
    }
}
