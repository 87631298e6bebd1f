#ifndef HB_TSP_REGIONS_PARTITION_H
#define HB_TSP_REGIONS_PARTITION_H

#include "tsp/costs.h"

/* The nodes of region r are members[starts[r]] up to members[starts[r + 1]], in rising order. */
typedef struct hb_partition {
    uint32_t count;
    uint32_t *members, *starts;
} hb_partition;

/* Cuts the points into compact regions of about `size`, differently for each seed. The depot is in
 * none of them, and a table makes just one. */
bool hb_partition_points(hb_partition *partition, const hb_costs *costs, uint32_t size,
                         uint64_t seed, hb_arena *arena);

#endif
