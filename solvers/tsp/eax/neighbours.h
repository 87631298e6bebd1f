/* The few nodes that each node is likely to be joined to. */
#ifndef HB_TSP_EAX_NEIGHBOURS_H
#define HB_TSP_EAX_NEIGHBOURS_H

#include "tsp/atlas.h"

/* Fills the atlas's lists and then sets `breadth`, unless the run should stop first. Places are
 * renumbered, so that near ones lie near in memory. */
bool hb_list_neighbours(hb_atlas *atlas, hb_run *run);

#endif
