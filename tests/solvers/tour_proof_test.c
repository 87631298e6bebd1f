/* The branch and bound for tours, and routes with fixed edges, ends or an initial tour. */
#include "base/random.h"
#include "solvers/test_cities.h"
#include "tsp/cities.h"

#include <math.h>

static const char *matrix_file(const char *type, unsigned count, uint64_t seed, uint64_t range,
                               const char *fixed) {
    texts cells = {0};
    for (uint64_t a = 0; a < count; a++)
        for (uint64_t b = 0; b < count; b++) {
            const uint64_t pair =
                same(type, "ATSP") ? a << 16 | b : HB_MIN(a, b) << 16 | HB_MAX(a, b);
            APPEND(cells,
                   text_of_number(a == b ? 0 : (double)(hb_scramble(seed << 32 | pair) % range)));
        }
    return scratch_write(
        "m.tsp",
        text_format("TYPE : %s\nDIMENSION : %u\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : "
                    "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n%s\n%s%s%sEOF\n",
                    type, count, text_join(cells, " "), *fixed ? "FIXED_EDGES_SECTION\n" : "",
                    fixed, *fixed ? "\n-1\n" : ""));
}

static void assert_proves(const char *variant, const char *path, const char *settings) {
    const hb_result *result =
        solve("tsp", variant, path, text_format("%s start_rounds=0 iterations=8", settings));
    assert_int_equal(result->status, HB_STATUS_OPTIMAL);
    assert_near(result->value, solve("tsp", "held-karp", path, settings)->value);
}

static void a_proof_agrees_with_held_karp(void **state) {
    const char *variant = variant_of(state);
    for (unsigned seed = 0; seed < 3 * (ALL_TRAITS + 1); seed++) {
        const test_cities cities = test_matrix(seed < 12 ? 1 + seed : 13, seed, seed & ALL_TRAITS);
        assert_proves(variant, cities.path, cities.settings);
        assert_proves(variant, matrix_file(seed % 2 ? "ATSP" : "TSP", 12, seed, 2 + seed % 9, ""),
                      "");
    }
}

/* From a mere local optimum, the search has to find the shortest tour itself. */
static void a_deep_search_finds_the_shortest_tour(void **state) {
    const char *variant = variant_of(state);
    uint64_t subproblems = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        const char *path = seed % 3 ? scratch_generate("uniform-60", seed)
                                    : matrix_file("ATSP", 40, seed, 1000, "");
        const hb_result *result =
            solve("tsp", variant, path, "start_rounds=0 iterations=10 threads=2");
        assert_int_equal(result->status, HB_STATUS_OPTIMAL);
        assert_near(result->value,
                    solve("tsp", "cpu-eax", path, "restarts=1 population=100")->value);
        subproblems += result->nodes;
    }
    assert_true(subproblems > 100);
}

static void a_proof_that_is_cut_short_has_a_bound(void **state) {
    const hb_result *result = solve("tsp", variant_of(state), scratch_generate("uniform-700", 1),
                                    "start_rounds=0 time_limit=2");
    assert_int_equal(result->status, HB_STATUS_TIMEOUT);
    assert_true(result->bound < result->value && result->bound > 0.8 * result->value);
    assert_contains(
        skip_reason_of("tsp", variant_of(state), scratch_generate("uniform-1025", 1), ""),
        "limit of 1024");
}

/* The verifier says which of all orders keep to the route. */
static double shortest_route(const hb_instance *instance, uint32_t *tour, uint32_t placed) {
    double shortest = NAN;
    if (placed == instance->size)
        return hb_tsp_verify(hb_loaded(instance), tour, placed, &shortest, NULL) ? shortest : NAN;
    for (uint32_t i = placed; i < instance->size; i++)
        for (int turn = 0; turn < 2; turn++) {
            const uint32_t held = tour[i];
            tour[i] = tour[placed];
            tour[placed] = held;
            shortest = turn ? shortest : fmin(shortest, shortest_route(instance, tour, placed + 1));
        }
    return shortest;
}

static void routes_match_brute_force(void **state) {
    static const char *const cases[][2] = {{"", "start=3"},
                                           {"", "end=1"},
                                           {"", "start=2 end=1"},
                                           {"", "start=2 end=2"},
                                           {"3 1", ""},
                                           {"1 2\n1 2", "open=yes"},
                                           {"3 2\n2 1", "start=3"},
                                           {"2 1", "end=3"},
                                           {"2 3", "start=1 end=3"},
                                           {"1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 1", ""},
                                           {"7 1\n5 3\n3 6", "start=2"}};
    const char *variant = variant_of(state);
    for (size_t i = 0; i < 4 * COUNT(cases); i++) {
        const char *const *own = cases[i / 4];
        const char *path = matrix_file(i % 2 ? "ATSP" : "TSP",
                                       i % 4 < 2 || strchr(own[0], '7') ? 7 : 3, i, 100, own[0]);
        const hb_instance *instance = instance_from(path, options_for("tsp", variant, own[1]));
        assert_near(solve("tsp", variant, path, own[1])->value,
                    shortest_route(instance, (uint32_t[]){0, 1, 2, 3, 4, 5, 6}, 0));
    }
}

static void a_long_route_keeps_its_fixed_edges(void **state) {
    const char *variant = variant_of(state), *text = "";
    for (int i = 1; i <= 1600; i++)
        text = text_format("%s%d %d %d\n", text, i, i * 7919 % 1009, i * 104729 % 997);
    const char *path = scratch_write(
        "f.tsp",
        text_format(
            "DIMENSION : 1600\nEDGE_WEIGHT_TYPE : "
            "EUC_2D\nNODE_COORD_SECTION\n%sFIXED_EDGES_SECTION\n1 2\n2 3\n9 800\n77 78\n-1\n",
            text));
    const char *effort = strstr(variant, "eax")  ? "population=8 generations=30"
                         : strstr(variant, "lk") ? "kicks=50"
                                                 : "passes=1 region_size=200 population=8";
    assert_int_equal(
        solve("tsp", variant, path, text_format("%s start=5 end=5", effort))->solution[0], 4);
    const hb_result *result = solve("tsp", variant, path, text_format("%s start=9 end=40", effort));
    assert_int_equal(result->solution[1], 799);
    assert_int_equal(result->solution[1599], 39);
}

static void no_answer_is_longer_than_the_initial_tour(void **state) {
    const char *variant = variant_of(state);
    assert_int_equal(
        shell("$HB solve tsp \"$ROOT/instances/tsp/europe.tsp\" --output best.tour").code, 0);
    for (int i = 0; i < 2; i++)
        assert_near(solve("tsp", variant, "instances/tsp/europe.tsp",
                          text_format("initial=%s time_limit=%s", scratch_path("best.tour"),
                                      i ? "0.02" : "1e-6"))
                        ->value,
                    20677);
}

static void a_route_that_cannot_be_is_refused(void **state) {
    const char *path = matrix_file("TSP", 6, 1, 100, "1 2\n2 3");
    assert_contains(refusal_with("tsp", path, "start=7"),
                    "start: there is no city '7'; the first is '1' and the last '6'");
    assert_contains(
        refusal_with("tsp", path, text_format("initial=%s", scratch_write("t", "1 2 3 4 5 5"))),
        "city 5 is visited twice");
    assert_contains(
        refusal_with("tsp", path, text_format("initial=%s", scratch_write("t", "1 3 2 4 5 6"))),
        "lacks the fixed edge");
    assert_contains(skip_reason_of("tsp", "cpu-ga", path, ""), "cannot keep to fixed edges");
    assert_contains(shell("$HB solve tsp m.tsp --set start=2").errors,
                    "m.tsp:7: no path can have all the fixed edges and these ends");
    assert_contains(shell("echo 1 2 3 4 5 6 >t; $HB check tsp m.tsp t --set end=5").errors,
                    "the path ends at 6, not at 5");
    matrix_file("TSP", 6, 1, 100, "1 2\n2 3\n3 1");
    assert_contains(shell("$HB solve tsp m.tsp").errors, "no tour can have all the fixed edges");
}

static void an_initial_tour_is_found_beside_its_config(void **state) {
    matrix_file("TSP", 6, 1, 100, "");
    scratch_write("sub/t", "1 2 3 4 5 6");
    scratch_write(
        "sub/c.ini",
        "[experiment e]\nproblem = tsp\ninstances = ../m.tsp\ninitial = t\nrepetitions = 1\n");
    const char *run = "PATH=/nonexistent $HB run sub/c.ini --out out --machine m";
    assert_contains(shell(run).out, "reused 0, measured 1");
    assert_contains(shell(run).out, "reused 1, measured 0");
    scratch_write("sub/t", "1 3 2 4 5 6");
    assert_contains(shell(run).out, "reused 0, measured 1");
    assert_string_equal(scratch_cells("out/m.csv", "status"), "optimal optimal");
}

#define ON_BOTH_DEVICES(test, method)                                                              \
    TEST_WITH(test, "cpu-" method), TEST_WITH(test, "cuda-" method)

int tour_proof_tests(void) {
    GROUP(ON_BOTH_DEVICES(a_proof_agrees_with_held_karp, "bnb"),
          ON_BOTH_DEVICES(a_deep_search_finds_the_shortest_tour, "bnb"),
          ON_BOTH_DEVICES(a_proof_that_is_cut_short_has_a_bound, "bnb"),
          ON_BOTH_DEVICES(routes_match_brute_force, "bnb"),
          ON_BOTH_DEVICES(routes_match_brute_force, "eax"),
          ON_BOTH_DEVICES(routes_match_brute_force, "regions"),
          TEST_WITH(routes_match_brute_force, "held-karp"),
          TEST_WITH(routes_match_brute_force, "cpu-lk"),
          ON_BOTH_DEVICES(a_long_route_keeps_its_fixed_edges, "eax"),
          ON_BOTH_DEVICES(a_long_route_keeps_its_fixed_edges, "regions"),
          TEST_WITH(a_long_route_keeps_its_fixed_edges, "cpu-lk"),
          TEST_WITH(no_answer_is_longer_than_the_initial_tour, "auto"),
          TEST_WITH(no_answer_is_longer_than_the_initial_tour, "cpu-ga"),
          TEST_WITH(no_answer_is_longer_than_the_initial_tour, "cpu-lk"),
          TEST_WITH(no_answer_is_longer_than_the_initial_tour, "cpu-eax"),
          TEST(a_route_that_cannot_be_is_refused),
          TEST(an_initial_tour_is_found_beside_its_config));
}
