/* Whole tours on the host, for the heuristics' answers. */
#ifndef HB_TSP_TOUR_H
#define HB_TSP_TOUR_H

#include "search/run.h"
#include "tsp/cities.h"

HB_BEGIN_C

/* The cities in the file's order, as far as the fixed edges allow, to give if there is no time for
 * a better tour. Fails if there are more than the variant's `limit`. */
uint32_t *hb_first_tour(const hb_cities *cities, uint32_t limit, hb_arena *arena);

void hb_reverse_cities(uint32_t *stretch, uint32_t count);

/* Such cities have one tour, and its reverse. */
bool hb_too_few_to_search(const hb_cities *cities);
bool hb_answer_without_search(const hb_cities *cities, hb_run *run, hb_status status);

/* For a variant that reproduces a program which knew no fixed edges or ends. */
bool hb_require_unconstrained(const hb_cities *cities, hb_error *error);

/* Measures the tour, or takes the instance's initial one if that is shorter. A closed tour is
 * turned to begin at its start, or else at the first city, and a path to run from its start to its
 * end. */
bool hb_answer_with_tour(const hb_cities *cities, hb_run *run, uint32_t *tour, hb_status status);

HB_END_C

#endif
