/* How prices move from one 1-tree to the next. */
#ifndef HB_TSP_BOUND_STEPS_H
#define HB_TSP_BOUND_STEPS_H

#include "tsp/bound/prices.h"

typedef struct hb_price_steps {
    uint32_t count, iterations;
    int64_t *current, *best, best_value;
    float *directions; /* a running mean of the nodes' excess degrees */
    float *scales;     /* of each node's steps */
    double limit;      /* of a price's magnitude */
    double step_size;
    uint32_t cycle, failures;
    int64_t cycle_began; /* at this value */
    bool converged;
} hb_price_steps;

/* For all nodes but the special one, whose price stays 0. */
bool hb_price_steps_open(hb_price_steps *steps, const hb_relaxation *relaxed, double limit,
                         hb_arena *arena);

/* Takes the bound and the degrees of the current prices' 1-tree, and moves them on. `ceiling` is a
 * tour's weight. */
void hb_step_prices(hb_price_steps *steps, const hb_relaxation *relaxed, int64_t value,
                    const int32_t *degrees, double ceiling);

#endif
