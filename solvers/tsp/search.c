#include "tsp/search.h"

#include "tsp/candidates.h"
#include "tsp/route.h"
#include "tsp/tour.h"

/* Where costs are rounded, a proof holds to this share of the length, if their rounding allows. */
#define ROUNDED_RESOLUTION 1e-12
#define COARSEST_PROOF 1e-9

/* The nodes' number for each city, the depot included. In directed costs it is half of theirs. */
static uint32_t *numbers_of_cities(const hb_tour_search *search) {
    const uint32_t count = search->cities->count + search->cities->open;
    uint32_t *numbers = HB_NEW(&search->run->arena, uint32_t, count);
    for (uint32_t i = 0; numbers && i < count; i++)
        numbers[search->costs.cities[i]] = i;
    return numbers;
}

static bool fix_edges(hb_tour_search *search, const uint32_t *numbers) {
    hb_costs *costs = &search->costs;
    const uint32_t count = search->cities->count + search->cities->open;
    hb_links *required = HB_NEW(&search->run->arena, hb_links, count);
    if (!(costs->fixed = HB_NEW(&search->run->arena, hb_links, costs->count)))
        return false;
    hb_required_links(search->cities, required);
    for (uint32_t city = 0; city < count; city++) {
        const uint32_t own = numbers[city], back = required[city].node[0],
                       on = required[city].node[1];
        if (costs->directed) {
            costs->fixed[2 * own] =
                (hb_links){{back == HB_NONE ? back : 2 * numbers[back] + 1, 2 * own + 1}};
            costs->fixed[2 * own + 1] = (hb_links){{2 * own, on == HB_NONE ? on : 2 * numbers[on]}};
            continue;
        }
        hb_clear_links(&costs->fixed[own], 1);
        for (int side = 0; side < 2; side++)
            if (required[city].node[side] != HB_NONE)
                hb_add_link(&costs->fixed[own], numbers[required[city].node[side]]);
    }
    return true;
}

static bool begin_with_given_tour(hb_tour_search *search) {
    const hb_cities *cities = search->cities;
    const uint32_t *numbers = numbers_of_cities(search), width = search->costs.directed ? 2 : 1;
    const uint32_t *tour = cities->initial
                               ? cities->initial
                               : hb_first_tour(cities, HB_MAX_CITIES, &search->run->arena);
    if (!numbers || !tour || (hb_is_constrained(cities) && !fix_edges(search, numbers)))
        return false;
    for (uint32_t i = 0; i < search->costs.count; i++)
        search->order[i] =
            width * numbers[i / width < cities->count ? tour[i / width] : cities->count] +
            i % width;
    if (cities->initial && search->costs.breadth)
        hb_offer_tour(search, search->order);
    return true;
}

bool hb_tour_search_open(hb_tour_search *search, const hb_cities *cities, hb_run *run) {
    *search = (hb_tour_search){run, cities};
    hb_costs *costs = &search->costs;
    if (!hb_costs_open(costs, cities, run) || !hb_list_candidates(costs, run) ||
        !(search->order = HB_NEW(&run->arena, uint32_t, costs->count)))
        return false;
    search->best = hb_tour_incumbent(costs, run);
    /* Should there be no time for more, the costs' own order is often a fair tour. */
    for (uint32_t node = 0; node < costs->count; node++)
        search->order[node] = node;
    return (!hb_is_constrained(cities) && !cities->initial) || begin_with_given_tour(search);
}

hb_cost hb_tour_length(const hb_costs *costs, const uint32_t *order) {
    hb_cost length = hb_edge_cost(costs, order[costs->count - 1], order[0]);
    for (uint32_t i = 1; i < costs->count; i++)
        length += hb_edge_cost(costs, order[i - 1], order[i]);
    return length;
}

void hb_offer_tour(hb_tour_search *search, const uint32_t *order) {
    const hb_cost length = hb_tour_length(&search->costs, order);
    if (length > search->best.value)
        return;
    memmove(search->order, order, search->costs.count * sizeof *order);
    hb_incumbent_reach(&search->best, (double)search->steps, length);
}

hb_cost hb_length_resolution(const hb_tour_search *search) {
    return search->costs.exact
               ? 1
               : 1 + (hb_cost)(ROUNDED_RESOLUTION * fabs((double)search->best.value));
}

void hb_tighten_tour_bound(hb_tour_search *search, hb_cost bound) {
    const hb_cost length = search->best.value, resolution = hb_length_resolution(search);
    if (bound <= length - resolution)
        hb_incumbent_tighten(&search->best, bound);
    else {
        /* The reported bound must not pass a tour that is shorter by less than the resolution. */
        search->best.to_run.bound_offset -= (double)(resolution - 1);
        hb_incumbent_tighten(&search->best, length);
    }
}

bool hb_tour_search_answer(hb_tour_search *search) {
    const hb_incumbent *best = &search->best;
    hb_run *run = search->run;
    uint32_t *tour = HB_NEW(&run->arena, uint32_t, search->cities->count);
    if (!tour)
        return false;
    hb_costs_translate(&search->costs, search->cities, search->order, tour);
    if (best->bound != -INT64_MAX)
        run->result.bound = HB_MAPPED(best->to_run, bound_offset, best->bound);
    const bool proved = best->bound == best->value &&
                        -best->to_run.bound_offset <= COARSEST_PROOF * fabs((double)best->value);
    return hb_answer_with_tour(search->cities, run, tour,
                               proved                                        ? HB_STATUS_OPTIMAL
                               : search->ended || best->bound == best->value ? HB_STATUS_FEASIBLE
                                                                             : HB_STATUS_TIMEOUT);
}

bool hb_solve_by_tour_method(const hb_cities *cities, hb_run *run, hb_tour_method *method) {
    if (hb_too_few_to_search(cities))
        return hb_answer_without_search(cities, run, HB_STATUS_FEASIBLE);
    hb_tour_search search;
    return hb_tour_search_open(&search, cities, run) &&
           (hb_tour_search_is_over(&search) || method(&search)) && hb_tour_search_answer(&search);
}
