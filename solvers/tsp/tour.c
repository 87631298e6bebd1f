#include "tsp/tour.h"

#include "tsp/distance.h"
#include "tsp/route.h"

#include <assert.h>

uint32_t *hb_first_tour(const hb_cities *cities, uint32_t limit, hb_arena *arena) {
    if (cities->count > limit) {
        hb_error_set(arena->error, HB_ERROR_UNAVAILABLE,
                     "%u cities are more than this variant's limit of %u", cities->count, limit);
        return NULL;
    }
    uint32_t *tour = HB_NEW(arena, uint32_t, cities->count);
    if (tour && hb_is_constrained(cities))
        return hb_feasible_tour(cities, tour, arena->error) ? tour : NULL;
    for (uint32_t i = 0; tour && i < cities->count; i++)
        tour[i] = i;
    return tour;
}

static double measure(const hb_cities *cities, const uint32_t *tour) {
    double length = 0;
    for (uint32_t i = 1; i < cities->count + !cities->open; i++)
        length += hb_host_distance(cities, tour[i - 1], tour[i % cities->count]);
    return length;
}

void hb_reverse_cities(uint32_t *stretch, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t held = stretch[i];
        stretch[i] = stretch[count - 1 - i];
        stretch[count - 1 - i] = held;
    }
}

bool hb_too_few_to_search(const hb_cities *cities) {
    return cities->count + cities->open <= 3;
}

bool hb_answer_without_search(const hb_cities *cities, hb_run *run, hb_status status) {
    uint32_t tour[3] = {0}, reversed[3] = {0};
    assert(cities->count <= HB_COUNT(tour));
    if (!hb_feasible_tour(cities, tour, run->error))
        return false;
    for (uint32_t i = 0; i < cities->count; i++)
        reversed[i] = tour[cities->count - 1 - i];
    const bool may_turn = !hb_is_constrained(cities);

    return hb_answer_with_tour(
        cities, run,
        may_turn && measure(cities, reversed) < measure(cities, tour) ? reversed : tour, status);
}

bool hb_require_unconstrained(const hb_cities *cities, hb_error *error) {
    return !hb_is_constrained(cities) ||
           HB_FAIL(error, HB_ERROR_UNAVAILABLE,
                   "this variant cannot keep to fixed edges, a start or an end; auto can");
}

bool hb_answer_with_tour(const hb_cities *cities, hb_run *run, uint32_t *tour, hb_status status) {
    if (cities->initial && measure(cities, cities->initial) < measure(cities, tour))
        memcpy(tour, cities->initial, cities->count * sizeof *tour);
    if (cities->open && cities->count > 1 &&
        (tour[0] == cities->end || tour[cities->count - 1] == cities->start))
        hb_reverse_cities(tour, cities->count);
    uint32_t start = 0;
    while (!cities->open && start + 1 < cities->count &&
           tour[start] != (cities->start == HB_NONE ? 0 : cities->start))
        start++;
    hb_reverse_cities(tour, start);
    hb_reverse_cities(tour + start, cities->count - start);
    hb_reverse_cities(tour, cities->count);
    const double length = measure(cities, tour);
    run->result.bound = run->result.bound > length ? length : run->result.bound;
    return hb_run_answer(run, status, length, tour, cities->count);
}
