#include "solvers/test_cities.h"

static void held_karp_agrees_with_brute_force(void **state) {
    for (unsigned seed = 0; seed < 160; seed++) {
        test_cities cities =
            test_matrix(1 + seed % 8, seed, NEGATIVE | ASYMMETRIC | (seed / 8 % 2 ? OPEN : 0));
        const hb_result *result = solve("tsp", "held-karp", cities.path, cities.settings);
        assert_int_equal(result->status, HB_STATUS_OPTIMAL);
        assert_true(result->value == shortest_by_brute_force(&cities));
    }
}

static void auto_is_exact_only_on_few_cities(void **state) {
    assert_string_equal(solve("tsp", "auto", scratch_generate("uniform-14", 1), "")->variant->name,
                        "held-karp");
    assert_int_equal(solve("tsp", "auto", scratch_generate("uniform-30", 1), "")->status,
                     HB_STATUS_OPTIMAL);
    assert_int_equal(solve("tsp", "auto", scratch_generate("uniform-300", 1), "")->status,
                     HB_STATUS_FEASIBLE);
}

static void held_karp_stops_and_skips(void **state) {
    const char *path = scratch_generate("uniform-18", 1);
    assert_int_equal(solve("tsp", "held-karp", path, "time_limit=0.000001")->status,
                     HB_STATUS_TIMEOUT);
    assert_int_equal(solve("tsp", "held-karp", path, "target=1e12")->status, HB_STATUS_FEASIBLE);
    assert_contains(skip_reason_of("tsp", "held-karp", scratch_generate("uniform-52", 1), ""),
                    "52 cities need about 10^12 MiB");
}

int held_karp_tests(void) {
    GROUP(TEST(held_karp_agrees_with_brute_force), TEST(auto_is_exact_only_on_few_cities),
          TEST(held_karp_stops_and_skips));
}
