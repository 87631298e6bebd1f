#ifndef HB_TSP_BOUND_FULL_TREE_H
#define HB_TSP_BOUND_FULL_TREE_H

#include "tsp/bound/prices.h"

/* Lists the edges of a lightest tree that spans all nodes but the special one, has their fixed
 * edges, and may use any edge of the complete graph. If `stop` becomes due first, `found` is false.
 */
bool hb_find_full_tree(const hb_relaxation *relaxed, hb_edge *edges, bool *found, hb_run *run,
                       hb_stop *stop);

#endif
