/* What the tuned searches share: the instance's costs, the best tour so far, and a bound. One
 * search may pass through several methods. */
#ifndef HB_TSP_SEARCH_H
#define HB_TSP_SEARCH_H

#include "tsp/costs.h"

HB_BEGIN_C

typedef struct hb_tour_search {
    hb_run *run;
    const hb_cities *cities;
    hb_costs costs;       /* with no candidates if the run was stopped early */
    uint32_t *order;      /* of the nodes; always a tour that does what is required */
    hb_incumbent best;    /* its length, once it has been measured */
    uint64_t steps;       /* in the trace so far */
    uint32_t most_rounds; /* of EAX, whatever the options say; or 0 */
    bool ended;           /* the last method ended by itself */
    /* If this is set, a method calls it between its passes or rounds. */
    bool (*pause)(struct hb_tour_search *search);
    void *context;
} hb_tour_search;

/* Improves a search's tour until the method ends, or the search is over. */
typedef bool hb_tour_method(hb_tour_search *search);

bool hb_tour_search_open(hb_tour_search *search, const hb_cities *cities, hb_run *run);

static inline bool hb_has_measured_tour(const hb_tour_search *search) {
    return search->best.value != INT64_MAX;
}

static inline bool hb_tour_search_is_over(hb_tour_search *search) {
    return hb_incumbent_settled(&search->best) || hb_run_should_stop(search->run);
}

static inline double hb_seconds_left(const hb_tour_search *search) {
    return search->run->stop.deadline - hb_now();
}

static inline bool hb_tour_search_pause(hb_tour_search *search) {
    return !search->pause || search->pause(search);
}

hb_cost hb_tour_length(const hb_costs *costs, const uint32_t *order);

/* Keeps the tour if it is no longer than the best. */
void hb_offer_tour(hb_tour_search *search, const uint32_t *order);

/* Tours that differ by less than this count as equally long. It is 1 for exact costs. */
hb_cost hb_length_resolution(const hb_tour_search *search);

/* Records that no tour of these costs is shorter. */
void hb_tighten_tour_bound(hb_tour_search *search, hb_cost bound);

bool hb_tour_search_answer(hb_tour_search *search);

/* The whole of a variant that is one method. */
bool hb_solve_by_tour_method(const hb_cities *cities, hb_run *run, hb_tour_method *method);

HB_END_C

#endif
