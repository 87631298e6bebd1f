/* How `auto` shares an instance between solvers. Each runs as a child, and the best answer
 * stands. */
#ifndef HB_SEARCH_PORTFOLIO_H
#define HB_SEARCH_PORTFOLIO_H

#include "search/run.h"

/* Most instances are solved before CUDA could start, so the CPU has a head start. If it is not done
 * by then and there is a GPU, that takes over; without one the CPU is never interrupted. */
typedef struct hb_portfolio {
    const hb_variant_descriptor *on_cpu, *on_gpu;
    double head_start; /* seconds, unless the option of that name is set */
    /* If this is set, the other cores go on beside the GPU, and the first to finish stops both.
     * That is for solvers that share an incumbent through their data. The CPU then also works while
     * CUDA starts, which it does before the head start is over if this function says so. */
    bool (*will_be_long)(const void *data);
} hb_portfolio;

/* For a heuristic that starts afresh on the GPU: twice what starting CUDA takes. */
#define HB_GA_HEAD_START 0.5

bool hb_solve_by_portfolio(const hb_portfolio *portfolio, const void *data, hb_run *run);

/* Runs a variant as a child, and makes its answer the run's if that is no worse. */
bool hb_solve_as_child(const hb_variant_descriptor *variant, const void *data, hb_run *run);

/* Runs the first, and the second only if the first cannot run here. */
bool hb_solve_by_either(const hb_variant_descriptor *first, const hb_variant_descriptor *second,
                        const void *data, hb_run *run);

#endif
