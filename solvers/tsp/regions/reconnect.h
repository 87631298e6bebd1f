#ifndef HB_TSP_REGIONS_RECONNECT_H
#define HB_TSP_REGIONS_RECONNECT_H

#include "tsp/regions/recombine.h"

/* Changes a region's links so that they make one tour in these surroundings, if its candidates
 * allow. `subtours` is scratch space with a word for each node. */
void hb_reconnect(const hb_costs *costs, const hb_surroundings *outside, hb_links *links,
                  uint32_t *subtours);

#endif
