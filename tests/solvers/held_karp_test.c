#include "graph/graph.h"
#include "harness.h"

#include <math.h>

enum { MOST = 8 };

typedef struct puzzle {
    unsigned count;
    bool open;
    int way[MOST][MOST];
} puzzle;

static double shortest_from(const puzzle *cities, unsigned first, unsigned at, unsigned seen) {
    if (seen + 1 == 1U << cities->count)
        return cities->open || at == first ? 0 : cities->way[at][first];
    double best = INFINITY;
    for (unsigned next = 0; next < cities->count; next++)
        if (!(seen >> next & 1))
            best = fmin(best, cities->way[at][next] +
                                  shortest_from(cities, first, next, seen | 1U << next));
    return best;
}

static void held_karp_agrees_with_brute_force(void **state) {
    for (uint32_t seed = 0; seed < 160; seed++) {
        puzzle cities = {.count = 1 + seed % MOST, .open = seed / MOST % 2};
        const char *text = "";
        for (unsigned i = 0; i < cities.count; i++)
            for (unsigned j = 0; j < cities.count; j++) {
                cities.way[i][j] = i == j ? 0 : (int)(hb_edge_hash(seed, i * MOST + j) % 60) - 9;
                text = text_format("%s%d%c", text, cities.way[i][j],
                                   j + 1 < cities.count ? ' ' : '\n');
            }
        double best = INFINITY;
        for (unsigned first = 0; first < cities.count; first++)
            best = fmin(best, shortest_from(&cities, first, first, 1U << first));
        const hb_result *result =
            solve("tsp", "held-karp", scratch_write("m.txt", text), cities.open ? "open=yes" : "");
        assert_int_equal(result->status, HB_STATUS_OPTIMAL);
        assert_true(result->value == best);
    }
}

static void auto_is_exact_only_on_few_cities(void **state) {
    assert_string_equal(solve("tsp", "auto", scratch_generate("uniform-14", 1), "")->variant->name,
                        "held-karp");
    assert_int_equal(solve("tsp", "auto", scratch_generate("uniform-30", 1), "")->status,
                     HB_STATUS_FEASIBLE);
}

static void held_karp_stops_and_skips(void **state) {
    const char *path = scratch_generate("uniform-18", 1);
    assert_int_equal(solve("tsp", "held-karp", path, "time_limit=0.000001")->status,
                     HB_STATUS_TIMEOUT);
    assert_int_equal(solve("tsp", "held-karp", path, "target=1e12")->status, HB_STATUS_FEASIBLE);
    const hb_result *result = solve("tsp", "held-karp", scratch_generate("uniform-52", 1), "");
    assert_int_equal(result->status, HB_STATUS_SKIPPED);
    assert_contains(result->reason, "52 cities need about 10^12 MiB");
}

int held_karp_tests(void) {
    GROUP(TEST(held_karp_agrees_with_brute_force), TEST(auto_is_exact_only_on_few_cities),
          TEST(held_karp_stops_and_skips));
}
