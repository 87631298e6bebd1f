/* The few nodes that each node is likely to be joined to. */
#ifndef HB_TSP_CANDIDATES_H
#define HB_TSP_CANDIDATES_H

#include "tsp/costs.h"

/* Fills the costs' lists and then sets `breadth`, unless the run should stop first. Points are
 * renumbered, so that near ones lie near in memory. */
bool hb_list_candidates(hb_costs *costs, hb_run *run);

enum { HB_FEW_NEIGHBOURS = 8 };

/* Unused entries hold the node itself, at a cost that no gain can pay. */
typedef struct hb_few_candidates {
    uint32_t count, nodes[HB_FEW_NEIGHBOURS];
    hb_cost costs[HB_FEW_NEIGHBOURS];
} hb_few_candidates;

/* Thins a node's list to some in every direction, like its edges in a relative neighbourhood graph.
 */
void hb_choose_few_candidates(const hb_costs *costs, uint32_t node, hb_few_candidates *chosen);

#endif
