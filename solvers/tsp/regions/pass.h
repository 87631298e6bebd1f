/* One pass over a tour, region by region.
 *
 * A region is an instance of its own. Wherever the tour leaves it and comes back, it has a fixed
 * edge. Any tour of the region then gives a tour of the whole, provided that the rest has not
 * changed. Several regions are open at once, so each is checked against the rest again when it is
 * put back. */
#ifndef HB_TSP_REGIONS_PASS_H
#define HB_TSP_REGIONS_PASS_H

#include "tsp/search.h"

HB_BEGIN_C

typedef struct hb_pass hb_pass;

typedef struct hb_region {
    uint32_t number;
    hb_costs costs;
    uint32_t *order; /* its tour, to be replaced by any other */
    double share;    /* of the time that the pass has left, for it alone */
    hb_arena arena;
} hb_region;

/* Differs for each of a search's passes. */
uint64_t hb_pass_seed(const hb_tour_search *search);

/* A table makes one region. NULL on failure. */
hb_pass *hb_pass_open(hb_tour_search *search, uint32_t region_size, uint64_t seed);

uint32_t hb_pass_regions(const hb_pass *pass);

/* Any thread may take or put back a region, with an error of its own. One that has too few nodes to
 * be worth solving has no candidates. Putting it back keeps those parts of its tour that are
 * better, and releases it. */
bool hb_take_region(hb_pass *pass, uint32_t number, hb_region *region, hb_error *error);
bool hb_put_back_region(hb_pass *pass, hb_region *region);

/* Calls `job` for the numbers from `first` up to `end`, on the run's threads, until one fails or
 * the run should stop. */
typedef bool hb_region_job(void *context, uint32_t number, hb_error *error);
bool hb_for_each_region(hb_pass *pass, uint32_t first, uint32_t end, hb_region_job *job,
                        void *context);

/* Gives the search its tour. */
void hb_pass_close(hb_pass *pass);

/* A whole pass, in which the run's threads each give a region at a time to `solve`. */
typedef bool hb_region_solver(const void *context, hb_region *region, hb_run *run, uint64_t seed);
bool hb_solve_each_region(hb_tour_search *search, uint32_t region_size, hb_region_solver *solve,
                          const void *context);

HB_END_C

#endif
