#include "solvers/test_cities.h"

static void finds_the_brute_force_optimum(void **state) {
    const char *variant = variant_of(state);
    for (unsigned seed = 0; seed < 28; seed++) {
        test_cities cities =
            test_matrix(1 + seed % 7, seed, FRACTIONAL | ASYMMETRIC | (seed % 2 ? OPEN : 0));
        const hb_result *result =
            solve("tsp", variant, cities.path,
                  text_format("population=3000 generations=15 %s seed=%u", cities.settings, seed));
        assert_int_equal(result->status, HB_STATUS_FEASIBLE);
        assert_near(result->value, shortest_by_brute_force(&cities));
    }
}

/* The cases cover one block and many, one launch and several, and tabled and computed distances. */
static void one_seed_gives_one_tour(void **state) {
    const char *variant = variant_of(state), *matrix = "instances/tsp/matrix-20.dat";
    const char *const cases[][2] = {
        {matrix, "seed=1"},
        {matrix, "population=2 open=yes"},
        {matrix, "mutation_rate=1 tournament_size=9 elite_share=0"},
        {matrix, "mutation_rate=0 tournament_size=1 elite_share=0.5 population=700"},
        {matrix, "population=33 generations=4200"},
        {matrix, "population=513 generations=0"},
        {matrix, "target=5000 seed=99999999999999"},
        {matrix, "population=1025 target=5000"},
        {"instances/tsp/europe.tsp", "population=150 generations=2100"},
        {"instances/tsp/europe.tsp", "population=520 generations=2100"},
        {scratch_generate("uniform-3", 1), "population=300000 generations=2"},
        {scratch_generate("uniform-600", 1), "population=65 generations=20"},
        {scratch_generate("uniform-2000", 1), "population=31 generations=5"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_same_course(
            solve("tsp", variant, cases[i][0], text_format("threads=3 %s", cases[i][1])),
            solve("tsp", "cpu-ga", cases[i][0], text_format("threads=1 %s", cases[i][1])));
    assert_true(solve("tsp", variant, matrix, "seed=1 generations=3")->value !=
                solve("tsp", variant, matrix, "seed=2 generations=3")->value);
}

static void the_block_size_leaves_the_tour_alone(void **state) {
    const char *variant = variant_of(state), *path = "instances/tsp/matrix-20.dat";
    for (int size = 32; size <= 512; size += 160)
        assert_same_course(
            solve("tsp", variant, path, text_format("population=300 block_size=%d", size)),
            solve("tsp", "cpu-ga", path, "population=300"));
}

static void each_rate_changes_the_breeding(void **state) {
    const char *variant = variant_of(state), *path = "instances/tsp/europe.tsp";
    const hb_result *usual = solve("tsp", variant, path, ""),
                    *copied = solve("tsp", variant, path, "elite_share=1");
    assert_same_course(
        usual, solve("tsp", variant, path, "mutation_rate=0.1 tournament_size=4 elite_share=0.02"));
    assert_near(copied->value, copied->trace[0].y);
    assert_true(solve("tsp", variant, path, "tournament_size=1")->value > 1.2 * usual->value);
    assert_true(solve("tsp", variant, path, "tournament_size=5")->value != usual->value);
    assert_true(solve("tsp", variant, path, "mutation_rate=0")->value > usual->value);
}

static void a_block_is_of_whole_warps(void **state) {
    hb_error error;
    assert_false(hb_options_set(options_for("tsp", "cuda-ga", ""), "block_size", "100", &error));
    assert_contains(error.message, "multiple of 32");
}

static void never_loses_its_best_tour(void **state) {
    const hb_result *result = solve("tsp", variant_of(state), "instances/tsp/europe.tsp",
                                    "population=20 generations=500");
    const hb_point *last = &result->trace[result->trace_size - 1];
    for (const hb_point *point = result->trace; point < last; point++)
        assert_true(point[1].x > point->x && point[1].y <= point->y);
    assert_near(last->x, 500);
    assert_near(last->y, result->value);
    assert_true(result->value < 0.7 * result->trace[0].y);
    assert_int_equal(result->nodes, 501 * 20);
    assert_int_equal(result->solution[0], 0);
}

static void stops_at_its_time_limit(void **state) {
    const char *variant = variant_of(state);
    for (int population = 50; population <= 50000; population *= 1000)
        assert_int_equal(
            solve("tsp", variant, "instances/tsp/europe.tsp",
                  text_format("population=%d generations=1e12 time_limit=0.05", population))
                ->status,
            HB_STATUS_TIMEOUT);
}

#define ON_BOTH_DEVICES(test) TEST_WITH(test, "cpu-ga"), TEST_WITH(test, "cuda-ga")

int genetic_tests(void) {
    GROUP(ON_BOTH_DEVICES(finds_the_brute_force_optimum), ON_BOTH_DEVICES(one_seed_gives_one_tour),
          ON_BOTH_DEVICES(never_loses_its_best_tour), ON_BOTH_DEVICES(stops_at_its_time_limit),
          ON_BOTH_DEVICES(each_rate_changes_the_breeding),
          TEST_WITH(the_block_size_leaves_the_tour_alone, "cuda-ga"),
          TEST(a_block_is_of_whole_warps));
}
