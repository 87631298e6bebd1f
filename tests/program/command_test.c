#include "harness.h"

#include <jansson.h>

#define HAMMING " \"$ROOT/instances/graphs/hamming6-4.clq\" "

static void json_has_the_promised_fields(void **state) {
    outcome solved = shell("$HB solve clique" HAMMING "--variant cpu-seq --json");
    assert_int_equal(solved.code, 0);
    json_t *answer = json_loads(solved.out, 0, NULL);
    const char *problem, *instance, *variant, *status;
    int value, bound, nodes, known, first, second;
    double seconds;
    assert_int_equal(json_unpack(answer, "{s:s, s:s, s:s, s:s, s:i, s:i, s:i, s:i, s:F, s:[ii]}",
                                 "problem", &problem, "instance", &instance, "variant", &variant,
                                 "status", &status, "value", &value, "bound", &bound, "nodes",
                                 &nodes, "known", &known, "solve_seconds", &seconds, "solution",
                                 &first, &second),
                     0);
    assert_string_equal(text_format("%s %s %s %s %d %d %d %d %d %d", problem, instance, variant,
                                    status, value, bound, nodes, known, first, second),
                        "clique hamming6-4 cpu-seq optimal 4 4 1969 4 1 16");
    assert_true(seconds > 0);
    json_decref(answer);
}

static void exit_codes_and_messages_say_what_happened(void **state) {
    const struct {
        const char *script;
        int code;
        const char *says;
    } cases[] = {
        {"$HB solve clique" HAMMING "--complement >&2", 0, "cpu-bnb, chosen by auto"},
        {"$HB gen gnp-300-0.9 >g; $HB solve clique g --variant cpu-seq --time-limit 0.01 >&2", 0,
         "timeout"},
        {"$HB", 2, "usage: hardbench"},
        {"$HB slove", 2, "did you mean 'solve'?"},
        {"$HB solve clique", 2, "FILE is missing"},
        {"$HB solve zzzzzzzz x", 2, "'zzzzzzzz'; the choices are clique, cover,"},
        {"$HB solve vertex-cover x", 2, "did you mean 'cover'?"},
        {"$HB solve cliq x", 2, "did you mean 'clique'?"},
        {"$HB solve clique x --variant cpu-bb", 2, "did you mean 'cpu-bnb'?"},
        {"$HB solve clique x --time-limt 1", 2, "did you mean '--time-limit'?"},
        {"$HB solve clique x --threads 0", 2, "threads must be from 1"},
        {"$HB solve tsp x --set populaton=3", 2, "did you mean 'population'?"},
        {"$HB solve clique x", 2, "x: cannot open"},
        {"printf 'p edge 2 1\\ne 1 3\\n' >g; $HB solve clique g", 2, "g:2: vertex 3"},
        {"$HB gen gnp-10", 2, "gnp-VERTICES-DENSITY"},
        {"$HB gen complete-300 >/dev/full", 1, "cannot write"},
        {"$HB report nowhere", 2, "nowhere: not a folder"},
        {"CUDA_VISIBLE_DEVICES= $HB solve clique" HAMMING "--variant cuda-bnb", 3,
         "skipped: no GPU"},
        {"CUDA_VISIBLE_DEVICES= $HB list >&2", 0, "needs a GPU"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        outcome result = shell(cases[i].script);
        assert_contains(result.errors, cases[i].says);
        assert_int_equal(result.code, cases[i].code);
    }
}

static void every_command_has_help_with_an_example(void **state) {
    const char *const names[] = {"solve", "check", "run", "report", "gen", "fetch", "list"};
    for (size_t i = 0; i < COUNT(names); i++) {
        outcome help = shell(text_format("$HB %s --help", names[i]));
        assert_int_equal(help.code, 0);
        assert_contains(help.out, text_format("\n  hardbench %s", names[i]));
    }
}

/* Without its options, CUDA cannot start under ASan, and the GPU's tests would all be skipped. */
static void asan_takes_the_options_of_the_tests(void **state) {
    outcome help = shell("ASAN_OPTIONS=help=1 $HB --version 2>&1 >/dev/null");
    if (!*help.out)
        skip(); /* this build has no ASan */
    assert_contains(help.out, "mprotect the shadow gap (Current Value: false)");
    assert_contains(help.out, "if the tool found an error (Current Value: 99)");
}

int command_tests(void) {
    GROUP(TEST(json_has_the_promised_fields), TEST(exit_codes_and_messages_say_what_happened),
          TEST(every_command_has_help_with_an_example), TEST(asan_takes_the_options_of_the_tests));
}
