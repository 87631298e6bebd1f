#include "harness.h"

#include <math.h>

/* `runs` is "STATUS VALUE SECONDS SECONDS ...". */
static const char *rows_of(const char *runs, const char *build) {
    texts words = text_split(runs, " "), lines = {0};
    for (size_t i = 2; i < words.count; i++)
        APPEND(lines, text_format("e,clique,g,v,m-%s,%s,%s,%s,%s\n", build, build, words.items[0],
                                  words.items[1], words.items[i]));
    return text_join(lines, "");
}

static outcome compared(const char *old_rows, const char *new_rows, const char *flags) {
    const char *header =
        "experiment,problem,instance,variant,machine,build,status,value,solve_seconds\n";
    scratch_write("old.csv", text_format("%s%s", header, old_rows));
    scratch_write("new.csv", text_format("%s%s", header, new_rows));
    return shell(text_format("$HB compare old.csv new.csv %s", flags));
}

#define STEADY "optimal 9 1 1.01 1.02 0.99 0.98"

static void only_changes_beyond_noise_count(void **state) {
    const char *const cases[][3] = {
        {STEADY, STEADY, "1 unchanged"},
        {STEADY, "optimal 9 1.03 1.04 1.03 1.05 1.04", "1 unchanged"},
        {STEADY, "optimal 9 0.9 1.3 1.2 1 2", "the runs scatter too widely"},
        {STEADY, "optimal 9 1.2 1.21 1.19 1.2 1.22",
         "REGRESSION: slower  1.00 s  1.20 s  1.20x (1.18 to 1.23)"},
        {STEADY, "optimal 9 0.5 0.51 0.5", " faster "},
        {STEADY, "optimal 8 0.5 0.51 0.5", "REGRESSION: changed exact answer    9    8"},
        {STEADY, "optimal 10 1 1 1", "REGRESSION: changed exact answer"},
        {STEADY, "timeout 8 10", "REGRESSION: now times out"},
        {STEADY, "timeout 8 1.03", "1 unchanged"},
        {STEADY, "error 0 1", "REGRESSION: now fails"},
        {STEADY, "wrong 9 1", "REGRESSION: now fails"},
        {STEADY, "skipped 0 0", "REGRESSION: now skipped"},
        {"skipped 0 0", STEADY, " other status "},
        {"timeout 8 10", STEADY, " now finishes "},
        {"timeout 8 10", "timeout 7 10", "1 unchanged"},
        {"optimal 9 1", "optimal 9 1.5", "fewer than three runs"},
        {"optimal 9 1", "optimal 9 3", "REGRESSION: slower"},
        {"optimal 9 1e-4 1e-4 1e-4", "optimal 9 15e-5 15e-5 15e-5", "1 unchanged"},
        {"feasible 9 1 1 1", "feasible 8 1 1 1", "REGRESSION: worse answers"},
        {"feasible 9 1 1 1", "feasible 10 1 1 1", " better answers "}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        outcome result = compared(rows_of(cases[i][0], "a"), rows_of(cases[i][1], "b"), "");
        assert_contains(result.out, cases[i][2]);
        assert_int_equal(result.code, text_starts(cases[i][2], "REGRESSION"));
    }
}

static void the_latest_build_of_a_file_is_compared(void **state) {
    const char *old = rows_of(STEADY, "a"),
               *both = text_format("%s%s", old, rows_of("optimal 9 1.5 1.5 1.5", "b"));
    outcome result = compared(old, both, "");
    assert_int_equal(result.code, 1);
    assert_contains(result.out, "the latest of each");
    assert_int_equal(compared(old, both, "--threshold 60").code, 0);
}

static void a_measurement_that_vanished_fails(void **state) {
    const char *old = rows_of(STEADY, "a"),
               *more = text_format("%se,clique,g,w,m-a,a,optimal,9,1\n", old);
    outcome result = compared(more, old, "");
    assert_int_equal(result.code, 1);
    assert_contains(result.out, "w        REGRESSION: vanished");
    assert_int_equal(compared(old, more, "").code, 0);
    assert_int_equal(compared(old, "", "").code, 1);
}

/* Each of the `count` instances has five seeds, whose own times differ a hundredfold. `evidence` is
 * "NODES,CALIBRATION,LOAD". */
static void write_seeded(const char *name, size_t count, double factor, double jitter,
                         const char *evidence) {
    texts lines = {0};
    APPEND(lines, "experiment,problem,instance,variant,machine,status,value,seed,solve_seconds,"
                  "nodes,calibration_seconds,other_load");
    for (size_t i = 0; i < count; i++)
        for (int seed = 1; seed <= 5; seed++)
            APPEND(lines,
                   text_format("e,clique,g%zu,v,m,optimal,9,%d,%g,%s", i, seed,
                               pow(seed, 3) * (i ? 1 : factor + jitter * (seed - 3)), evidence));
    scratch_write(name, text_join(lines, "\n"));
}

static void the_machines_state_is_weighed(void **state) {
    const char *const cases[][2] = {{"100,0.001,0.03", "REGRESSION: slower"},
                                    {"100,0.001,0.5", "other work took 50% of the new runs' cores"},
                                    {"100,0.0012,0", "the machine's speed varied by 20%"},
                                    {"120,0.0012,0.5", "REGRESSION: slower"}};
    write_seeded("old.csv", 1, 1, 0, "100,0.001,0");
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_seeded("new.csv", 1, 1.2, 0.01, cases[i][0]);
        outcome result = shell("$HB compare old.csv new.csv");
        assert_contains(result.out, cases[i][1]);
        assert_int_equal(result.code, text_starts(cases[i][1], "REGRESSION"));
    }
}

static void many_comparisons_need_more_evidence(void **state) {
    for (size_t count = 1; count <= 100; count *= 100) {
        write_seeded("old.csv", count, 1, 0, ",,");
        write_seeded("new.csv", count, 1.2, 0.04, ",,");
        assert_int_equal(shell("$HB compare old.csv new.csv").code, count == 1);
    }
}

int compare_tests(void) {
    GROUP(TEST(only_changes_beyond_noise_count), TEST(the_latest_build_of_a_file_is_compared),
          TEST(a_measurement_that_vanished_fails), TEST(the_machines_state_is_weighed),
          TEST(many_comparisons_need_more_evidence));
}
