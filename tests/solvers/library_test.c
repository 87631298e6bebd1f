#include "harness.h"

#include <math.h>
#include <pthread.h>

static void assert_same_as(hb_instance *made, const hb_options *options, const char *file,
                           double value) {
    hb_instance *parsed = hb_instance_parse(file, strlen(file), options, NULL);
    hb_result *result = hb_solve(made, options, NULL);
    assert_true(parsed && result);
    assert_string_equal(made->checksum, parsed->checksum);
    assert_string_equal(made->checksum,
                        instance_from(scratch_write("file", file), options)->checksum);
    assert_true(result->value == value);
    assert_true(hb_verify(made, result->solution, result->solution_size, value, NULL));
    hb_result_free(result);
    hb_instance_free(parsed);
    hb_instance_free(made);
}

static void arrays_give_what_files_do(void **state) {
    const hb_options *options = options_for("cover", "auto", "complement=yes");
    assert_same_as(
        hb_instance_from_edges(4, (const uint32_t[]){1, 0, 1, 2, 0, 1}, 3, options, NULL), options,
        "p edge 4 2\ne 1 2\ne 2 3\n", 2);
    options = options_for("tsp", "auto", "");
    assert_same_as(hb_instance_from_matrix(3, (const double[]){INFINITY, 1, 9, 9, 0, 2, 3.5, 9, 0},
                                           options, NULL),
                   options, "0 1 9\n9 0 2\n3.5 9 0\n", 6.5);
    assert_same_as(
        hb_instance_from_points(3, (const double[]){0, 0, 3, 0, 0, 4}, options, NULL), options,
        "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 0 4\n", 12);
    options = options_for("knapsack", "auto", "");
    assert_same_as(hb_instance_from_items(2, (const double[]){1.5, 2}, (const double[]){0.1, 0.2},
                                          0.3, options, NULL),
                   options, "2 0.3\n1.5 0.1\n2 0.2\n", 3.5);
    options = options_for("sat", "auto", "");
    assert_same_as(hb_instance_from_clauses(2, (const int32_t[]){1, -2, 0, 2, 0}, 5, options, NULL),
                   options, "p cnf 2 2\n1 -2 0\n2 0\n", 2);
}

static void assert_refused(const void *made, const hb_error *error, const char *cause) {
    assert_null(made);
    assert_int_equal(error->code, HB_ERROR_INPUT);
    assert_contains(error->message, cause);
}

static void bad_arrays_are_refused(void **state) {
    hb_error error;
    const hb_options *clique = options_for("clique", "auto", ""),
                     *tsp = options_for("tsp", "auto", ""), *sat = options_for("sat", "auto", "");
    assert_refused(hb_instance_from_edges(2, (const uint32_t[]){0, 1, 1, 2}, 2, clique, &error),
                   &error, "edge 1 has an end beyond");
    assert_refused(hb_instance_from_edges(SIZE_MAX, NULL, 0, clique, &error), &error, "limit");
    assert_refused(hb_instance_from_edges(1, NULL, 0, tsp, &error), &error,
                   "for tsp, which takes no graph");
    assert_refused(hb_instance_from_points(1, (const double[]){0, NAN}, tsp, &error), &error,
                   "number 1 of city 0");
    assert_refused(hb_instance_from_matrix(0, NULL, tsp, &error), &error, "from 1 to");
    assert_refused(hb_instance_from_clauses(1, (const int32_t[]){INT32_MIN, 0}, 2, sat, &error),
                   &error, "beyond the 1 variables");
    assert_refused(hb_instance_from_clauses(1, (const int32_t[]){1}, 1, sat, &error), &error,
                   "lacks its 0");
    assert_refused(hb_instance_from_items(1, &(double){1}, &(double){-1}, 1,
                                          options_for("knapsack", "dp", ""), &error),
                   &error, "from 0 to");
    assert_refused(hb_instance_parse("p cnf 1 1\n2 0", 13, sat, &error), &error,
                   "memory:2: variable 2");
}

static void a_chain_of_calls_keeps_its_first_error(void **state) {
    hb_error error;
    hb_options *options = hb_options_for("clique", "cpu-bmb", &error);
    hb_options_set_cancel(options, NULL, NULL);
    assert_false(hb_options_set(options, "seed", "2", &error));
    assert_refused(hb_solve(hb_instance_read("any", options, &error), options, &error), &error,
                   "did you mean 'cpu-bnb'");
}

typedef struct task {
    const hb_instance *instance;
    const hb_options *options;
    double values[3];
} task;

static void *solve_task(void *context) {
    task *own = context;
    for (size_t i = 0; i < COUNT(own->values); i++) {
        hb_result *result = hb_solve(own->instance, own->options, NULL);
        own->values[i] = result ? result->value : NAN;
        hb_result_free(result);
    }
    return NULL;
}

static void two_threads_solve_at_once(void **state) {
    const char *const cases[][4] = {{"clique", "bnb", "gnp-150-0.6", ""},
                                    {"cover", "bnr", "gnp-90-0.2", ""},
                                    {"tsp", "eax", "uniform-60", "population=20 restarts=0"},
                                    {"tsp", "ga", "uniform-20", "population=2000 generations=20"},
                                    {"sat", "ga", "cnf-40-250", "islands=2 generations=2 flips=2"},
                                    {"knapsack", "ga", "knapsack-200-1000", "generations=20"},
                                    {"rules", "ga", "table-500-6", "population=64 generations=20"}};
    const char *device = variant_of(state);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const hb_options *options =
            options_for(cases[i][0], text_format("%s-%s", device, cases[i][1]),
                        text_format("threads=2 %s", cases[i][3]));
        const char *path = scratch_generate(cases[i][2], 1);
        task first = {instance_from(path, options), options}, second = first;
        pthread_t helper;
        assert_int_equal(pthread_create(&helper, NULL, solve_task, &first), 0);
        solve_task(&second);
        assert_int_equal(pthread_join(helper, NULL), 0);
        const double alone = solve_with(path, options)->value;
        for (size_t turn = 0; turn < COUNT(first.values); turn++)
            assert_true(first.values[turn] == alone && second.values[turn] == alone);
    }
}

int library_tests(void) {
    GROUP(TEST(arrays_give_what_files_do), TEST(bad_arrays_are_refused),
          TEST(a_chain_of_calls_keeps_its_first_error), TEST_WITH(two_threads_solve_at_once, "cpu"),
          TEST_WITH(two_threads_solve_at_once, "cuda"));
}
