#include "harness.h"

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
        {STEADY, "optimal 9 0.9 1.3 1.2 1 2", "1 unchanged"},
        {STEADY, "optimal 9 1.2 1.21 1.19 1.2 1.22",
         "REGRESSION: slower  1.00 s  1.20 s  1.20x (1.18 to 1.23)"},
        {STEADY, "optimal 9 0.5 0.51 0.5", " faster "},
        {STEADY, "optimal 8 0.5 0.51 0.5", "REGRESSION: changed exact answer    9    8"},
        {STEADY, "optimal 10 1 1 1", "REGRESSION: changed exact answer"},
        {STEADY, "timeout 8 10", "REGRESSION: now times out"},
        {STEADY, "timeout 8 1.03", "1 unchanged"},
        {STEADY, "error 0 1", "REGRESSION: now fails"},
        {STEADY, "wrong 9 1", "REGRESSION: now fails"},
        {STEADY, "skipped 0 0", " other status "},
        {"timeout 8 10", STEADY, " now finishes "},
        {"timeout 8 10", "timeout 7 10", "1 unchanged"},
        {"optimal 9 1", "optimal 9 1.5", "1 unchanged"},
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
    assert_int_equal(compared(old, "e,clique,other,v,m,b,optimal,1,1\n", "").code, 2);
}

int compare_tests(void) {
    GROUP(TEST(only_changes_beyond_noise_count), TEST(the_latest_build_of_a_file_is_compared));
}
