#include "harness.h"
#include "run/referee.h"
#include "run/trial.h"

static row answer(const char *problem, const char *checksum, const char *status, const char *value,
                  const char *bound) {
    row run = row_blank();
    run.problem = problem;
    run.variant = "some-variant";
    run.checksum = checksum;
    run.status = status;
    run.value = value;
    run.bound = bound;
    return run;
}

static void the_catalogue_overrules_a_claim(void **state) {
    const char *catalog = scratch_write(
        "catalog.csv",
        "problem,checksum,value,proven\nclique,a,10,yes\nclique,b,10,no\ntsp,a,10,yes\n");
    const char *const cases[][6] = {{"clique", "a", "optimal", "10", "10", "optimal"},
                                    {"clique", "a", "optimal", "9", "9", "wrong"},
                                    {"clique", "a", "feasible", "11", "", "wrong"},
                                    {"clique", "a", "timeout", "8", "12", "timeout"},
                                    {"clique", "a", "timeout", "8", "9", "wrong"},
                                    {"clique", "b", "optimal", "11", "11", "optimal"},
                                    {"clique", "b", "optimal", "9", "9", "wrong"},
                                    {"clique", "c", "optimal", "9", "9", "optimal"},
                                    {"tsp", "a", "feasible", "11", "", "feasible"},
                                    {"tsp", "a", "feasible", "9", "", "wrong"},
                                    {"tsp", "a", "optimal", "11", "11", "wrong"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        referee judge = referee_create(catalog);
        row run = answer(cases[i][0], cases[i][1], cases[i][2], cases[i][3], cases[i][4]);
        assert_false(referee_judge(&judge, &run, (rows){0}));
        assert_string_equal(run.status, cases[i][5]);
        assert_string_equal(run.known, same(run.checksum, "c") ? "" : "10");
    }
}

static void a_better_answer_refutes_a_proof_before_or_after_it(void **state) {
    referee judge = referee_create(NULL);
    store results = store_open(scratch_path("out/m.csv"), false);
    row runs[] = {
        answer("clique", "a", "optimal", "9", "9"), answer("clique", "b", "optimal", "9", "9"),
        answer("clique", "a", "timeout", "10", "20"), answer("clique", "a", "optimal", "9", "9")};
    for (size_t i = 0; i < COUNT(runs); i++) {
        runs[i].solve_seconds = "1";
        bool refutes = referee_judge(&judge, &runs[i], results.held);
        assert_int_equal(refutes, i == 2);
        results.changed = refutes;
        store_append(&results, runs[i]);
    }
    store_close(&results);
    rows stored = scratch_rows("out/m.csv");
    const char *const expected[] = {"wrong", "optimal", "timeout", "wrong"};
    assert_int_equal(stored.count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_string_equal(stored.items[i].status, expected[i]);
    assert_contains(stored.items[0].reason, "nothing beats 9, but some-variant has 10");
}

static void an_invalid_solution_makes_a_wrong_row(void **state) {
    const char *path = "instances/graphs/hamming6-4.clq";
    const hb_options *options = options_for("clique", "cpu-seq", "");
    const hb_result *result = solve_with(path, options);
    result->solution[1] = result->solution[0] ^ 1;
    row run = row_blank();
    trial_record(&run, instance_from(path, options), result);
    assert_string_equal(run.status, "wrong");
    assert_contains(run.reason, "not adjacent");
}

int referee_tests(void) {
    GROUP(TEST(the_catalogue_overrules_a_claim),
          TEST(a_better_answer_refutes_a_proof_before_or_after_it),
          TEST(an_invalid_solution_makes_a_wrong_row));
}
