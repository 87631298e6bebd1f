/* What a tour must do besides visiting every city: use the fixed edges, and start and end where it
 * is told to. */
#ifndef HB_TSP_ROUTE_H
#define HB_TSP_ROUTE_H

#include "tsp/cities.h"
#include "tsp/links.h"

HB_BEGIN_C

static inline bool hb_is_constrained(const hb_cities *cities) {
    return cities->fixed_count ||
           (cities->open && (cities->start != HB_NONE || cities->end != HB_NONE));
}

/* Whether the links of hb_required_links have a direction. */
static inline bool hb_requires_direction(const hb_cities *cities) {
    return cities->directed || !cities->fixed_count;
}

/* The edges that every tour must have, among the cities and, for a path, a depot behind the last
 * city, which joins its ends. False if some city would have too many. */
bool hb_required_links(const hb_cities *cities, hb_links *links);

/* Some tour that does all that is required. It fails if there is none. */
bool hb_feasible_tour(const hb_cities *cities, uint32_t *tour, hb_error *error);

HB_END_C

#endif
