/* Chained Lin-Kernighan on one thread. */
#ifndef HB_TSP_LK_CHAINED_H
#define HB_TSP_LK_CHAINED_H

#include "tsp/costs.h"

typedef struct hb_lk_task {
    uint64_t seed, kicks;
    /* The nodes from which it first descends to a local optimum. */
    enum { HB_FROM_NO_NODES, HB_FROM_LONG_EDGES, HB_FROM_ALL_NODES } descends;

    hb_cost enough; /* it ends once it has gained this */
} hb_lk_task;

/* Improves the tour in `order`. Any thread may call it, with an error of its own. Kicks count as
 * the run's nodes. */
bool hb_chain_lin_kernighan(const hb_costs *costs, uint32_t *order, hb_lk_task task, hb_run *run,
                            hb_error *error);

#endif
