/* Computes a shortest tour by the Held-Karp dynamic programme. For each set of cities and each last
 * city, it finds the shortest path that leaves the start and visits just that set. A closed tour
 * starts at the last city of the file; an open one at a dummy city, at no distance from any
 * other. */
#include "tsp/distance.h"
#include "tsp/route.h"
#include "tsp/tour.h"

#include <assert.h>

enum { MAX_STOPS = 31, SETS_BETWEEN_CHECKS = 4096 };

typedef struct dp_table {
    uint32_t stops; /* cities other than the start, which has this number */
    double into[MAX_STOPS + 1][MAX_STOPS + 1]; /* [to][from] */
    uint32_t partners[MAX_STOPS + 1];          /* by the fixed edges that have no direction */
    double *shortest;
} dp_table;

/* A set always holds its last city, so that bit is left out, which halves the table. */
static double *entry(const dp_table *table, uint32_t set, uint32_t last) {
    uint32_t below = (1U << last) - 1;
    return &table->shortest[((size_t)last << (table->stops - 1)) | (set & below) |
                            (set >> 1 & ~below)];
}

/* The cities of a set that may come just before `next`. A partner that has been visited must. One
 * of the start must come first or last. */
static uint32_t allowed_lasts(const dp_table *table, uint32_t set, uint32_t next) {
    const uint32_t start = 1U << table->stops, visited = table->partners[next] & set;
    if (next == table->stops)
        return set;
    if ((visited & (visited - 1)) ||
        (table->partners[next] & start && (set | 1U << next) != start - 1))
        return 0;
    return visited ? visited : set;
}

/* The city of a set, or the start if it is empty, through which `next` is reached soonest. */
static uint32_t best_last(const dp_table *table, uint32_t set, uint32_t next, double *length) {
    uint32_t best = table->stops;
    *length = set ? INFINITY : table->into[next][best];
    for (uint32_t rest = allowed_lasts(table, set, next); rest; rest &= rest - 1) {
        uint32_t last = (uint32_t)__builtin_ctz(rest);
        double through = *entry(table, set, last) + table->into[next][last];
        if (through < *length) {
            *length = through;
            best = last;
        }
    }
    return best;
}

static void extend(const dp_table *table, uint32_t set, uint32_t everything) {
    double reached[MAX_STOPS];
    uint32_t members[MAX_STOPS], count = 0;
    for (uint32_t rest = set; rest; rest &= rest - 1, count++) {
        members[count] = (uint32_t)__builtin_ctz(rest);
        reached[count] = *entry(table, set, members[count]);
    }
    for (uint32_t rest = everything & ~set; rest; rest &= rest - 1) {
        uint32_t next = (uint32_t)__builtin_ctz(rest);
        const double *into = table->into[next];
        double least = set ? INFINITY : into[table->stops];
        for (uint32_t i = 0; i < count; i++)
            least = HB_MIN(reached[i] + into[members[i]], least);
        if (table->partners[next])
            best_last(table, set, next, &least);
        *entry(table, set, next) = least;
    }
}

/* Returns false if the run should stop first. */
static bool fill(const dp_table *table, uint32_t everything, hb_run *run) {
    uint64_t nodes = 0;
    for (uint32_t set = 0; set < everything; set++) {
        if (set % SETS_BETWEEN_CHECKS == SETS_BETWEEN_CHECKS - 1 && hb_run_poll(run, nodes))
            return false;
        extend(table, set, everything);
        nodes += (uint64_t)__builtin_popcount(everything & ~set);
    }
    hb_run_poll(run, nodes);
    return true;
}

static void trace_back(const dp_table *table, uint32_t set, uint32_t *tour) {
    double length;
    tour[table->stops] = table->stops;
    for (uint32_t place = table->stops; place > 0; place--) {
        tour[place - 1] = best_last(table, set, tour[place], &length);
        set &= ~(1U << tour[place - 1]);
    }
    assert(!set);
}

/* The answer if the table is never finished. */
static double go_to_nearest(const dp_table *table, uint32_t left, uint32_t *tour) {
    double length = 0;
    uint32_t at = table->stops;
    for (uint32_t place = 0; left; place++) {
        uint32_t nearest = (uint32_t)__builtin_ctz(left);
        for (uint32_t city = nearest; city < table->stops; city++)
            if ((left >> city & 1) && table->into[city][at] < table->into[nearest][at])
                nearest = city;
        length += table->into[nearest][at];
        tour[place] = at = nearest;
        left &= ~(1U << at);
    }
    return length + table->into[table->stops][at];
}

/* Leaves each city of a directed edge no other way. */
static void require_edges(dp_table *table, const hb_cities *cities) {
    hb_links links[MAX_STOPS + 1];
    const uint32_t count = table->stops + 1;
    hb_required_links(cities, links);
    for (uint32_t city = 0; city < count; city++)
        for (uint32_t other = 0; other < count; other++) {
            const uint32_t back = links[other].node[0], on = links[city].node[1];
            if (!hb_requires_direction(cities))
                table->partners[city] |= (uint32_t)hb_is_linked(links[city], other) << other;
            else if ((back != HB_NONE && back != city) || (on != HB_NONE && on != other))
                table->into[other][city] = INFINITY;
        }
}

static bool solve(const void *data, hb_run *run) {
    const hb_cities *cities = data;
    if (hb_too_few_to_search(cities) && hb_is_constrained(cities))
        return hb_answer_without_search(cities, run, HB_STATUS_OPTIMAL);
    uint32_t stops = cities->count - !cities->open, tour[MAX_STOPS + 1] = {0};
    if (stops > MAX_STOPS)
        return HB_FAIL(run->error, HB_ERROR_UNAVAILABLE,
                       "%u cities need about 10^%.0f MiB of host memory", cities->count,
                       log10(stops * 4 / HB_MIB) + stops * log10(2));
    dp_table table = {.stops = stops};
    for (uint32_t to = 0; to < cities->count; to++)
        for (uint32_t from = 0; from < cities->count; from++)
            table.into[to][from] = hb_host_distance(cities, from, to);
    table.shortest = HB_NEW(&run->arena, double, ((size_t)stops << stops) / 2);
    if (!table.shortest)
        return false;
    uint32_t everything = (1U << stops) - 1;
    tour[stops] = stops;
    double length = NAN;
    if (!hb_is_constrained(cities))
        length = go_to_nearest(&table, everything, tour);
    else if (hb_feasible_tour(cities, tour, run->error))
        require_edges(&table, cities);
    else
        return false;
    hb_run_record(run, NAN, length, NAN);
    hb_status status = length <= run->target           ? HB_STATUS_FEASIBLE
                       : fill(&table, everything, run) ? HB_STATUS_OPTIMAL
                                                       : HB_STATUS_TIMEOUT;
    if (status == HB_STATUS_OPTIMAL)
        trace_back(&table, everything, tour);
    return hb_answer_with_tour(cities, run, tour, status);
}

const hb_variant_descriptor hb_tsp_held_karp = {
    .info = {.name = "held-karp",
             .summary = "dynamic programming over sets of cities, for up to about 25",
             .flags = HB_VARIANT_EXACT},
    .solve = solve,
};
