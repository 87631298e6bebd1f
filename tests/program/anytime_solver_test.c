/* An external solver's parameters, its timelines, and stopping it at its target. */
#include "harness.h"

/* The graph's largest clique is its vertices 2 to 4. */
static void prepare(const char *solver_keys, const char *experiment_keys) {
    scratch_write("g.clq", "p edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 2 4\ne 4 5\n");
    scratch_write(
        "c.ini",
        text_format("[defaults]\nproblem = clique\nrepetitions = 1\nwarmups = 0\n"
                    "[solver s]\n%s\n[experiment e]\ninstances = g.clq\nvariants = s\n%s\n",
                    solver_keys, experiment_keys));
}

static row race(const char *script, const char *solver_keys, const char *experiment_keys) {
    scratch_write("s.py", text_format("import sys, time\n%s\n", script));
    prepare(text_format("command = python3 s.py {solution}\n%s", solver_keys), experiment_keys);
    shell("rm -rf out; " RACE);
    return scratch_rows("out/m.csv").items[0];
}

static const char *values_in(const char *timeline) {
    texts values = {0};
    const text_pairs pairs = text_to_pairs(timeline);
    EACH (pair, pairs)
        APPEND(values, pair->value);
    return text_join(values, " ");
}

static void parameters_are_swept_and_reach_the_solver_as_typed(void **state) {
    prepare(
        "command = sh -c 'echo \"$0|$1|$2\" >>seen; echo size=3' {alpha} {mode} {population}\n"
        "value = size=(.*)\nparameters = alpha, mode population\nmode = \"a b=1,2%\"\nAlpha = 9",
        "alpha = 0.10,0.3\npopulation = 1");
    assert_int_equal(shell(RACE).code, 0);
    assert_string_equal(scratch_read("seen"), "0.10|a b=1,2%|1\n0.3|a b=1,2%|1");
    assert_string_equal(scratch_cells("out/m.csv", "sweep,status"),
                        "alpha=0.10|feasible alpha=0.3|feasible");
    assert_contains(scratch_read("out/report/e_g_time_by-alpha.csv"), ",0.3,");
    assert_contains(shell("sed -i 's/0.10,0.3/0.3, 0.5/' c.ini && " RACE).out,
                    "reused 1, measured 1");
}

static void a_parameter_that_cannot_work_is_refused(void **state) {
    static const char *const cases[][3] = {
        {"{alpha}\nparameters = alpha", "", "c.ini:9: s needs a value for its parameter"},
        {"{alpha}\nparameters = alpha", "alpha = 0,5", "c.ini:12: the comma in alpha"},
        {"{alpha}\nparameters = alpha", "alpah = 1", "did you mean 'alpha'"},
        {"x\nparameters = alpha", "alpha = 1", "c.ini:7: the command has no {alpha}"},
        {"{alpha}", "", "unknown placeholder 'alpha'"},
        {"{seed}\nparameters = seed", "", "c.ini:8: seed already has a meaning"},
        {"{complement}\nparameters = complement", "", "complement already has a meaning"},
        {"{a}\nparameters = a=1", "", "'a=1' cannot name a parameter"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        prepare(text_format("value = (.*)\ncommand = echo %s", cases[i][0]), cases[i][1]);
        const outcome result = shell(RACE);
        assert_int_equal(result.code, 2);
        assert_contains(result.errors, cases[i][2]);
    }
}

static void lines_are_timed_though_the_solver_never_flushes(void **state) {
    scratch_write("s.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n"
                         "for (int i = 1; i <= 3; i++) printf(\"best %d of %d\\n\", i, 7 - i), "
                         "usleep(200000);\n}\n");
    scratch_write(
        "s.py", "import time\nfor i in 1, 2, 3: print('best', i, 'of', 7 - i); time.sleep(0.2)\n");
    assert_int_equal(shell("cc -o s s.c").code, 0);
    static const char *const commands[] = {"./s", "python3 s.py", "sh -c 'python3 -u s.py >&2'"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        prepare(text_format("command = %s\nvalue = best (\\d+)\nbound = of (\\d+)", commands[i]),
                "");
        assert_int_equal(shell("unset PYTHONUNBUFFERED; " RACE " --fresh").code, 0);
        const row run = scratch_rows("out/m.csv").items[0];
        assert_string_equal(values_in(run.timeline), "1 2 3");
        assert_string_equal(values_in(run.bound_timeline), "6 5 4");
        assert_string_equal(run.bound, "4");
        const points timeline = text_to_points(run.timeline);
        assert_true(timeline.items[2].x >= timeline.items[0].x + 0.2);
        assert_true(timeline.items[2].x < text_to_number(run.solve_seconds));
    }
}

static void a_timeline_ends_at_the_verified_answer(void **state) {
    const row run = race("open(sys.argv[1], 'w').write('2 3\\n')\n"
                         "for size in 1, 0, 2, 2, 3: print('best', size)\ntime.sleep(60)",
                         "value = best (.*)", "time_limit = 1.5");
    assert_string_equal(text_format("%s %s", run.status, run.value), "timeout 2");
    assert_string_equal(values_in(run.timeline), "1 2");
}

static void a_bound_proves_an_answer_or_is_refuted(void **state) {

    static const char *const cases[][2] = {
        {"3.0", "optimal"}, {"4", "feasible"}, {"2", "wrong"}, {"'inf'", "feasible"}};

    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            race(text_format("open(sys.argv[1], 'w').write('2 3 4'); print('bound', %s)",
                             cases[i][0]),
                 "bound = bound (.*)", "")
                .status,
            cases[i][1]);
}

/* Each would run to its limit, and gives a wrong or a partial solution before the right one. */
static void a_solver_is_stopped_once_it_has_met_its_target_and_given_its_solution(void **state) {
    static const char *const scripts[] = {
        "print('v 1 2'); print('best 3'); time.sleep(0.3); print('v 2 3'); time.sleep(0.2); "
        "print('v 4')",
        "print('best 3'); file = open(sys.argv[1], 'w', 1); print(2, file=file); time.sleep(0.5); "
        "print(3, 4, file=file)"};
    for (size_t i = 0; i < COUNT(scripts); i++) {
        const row run =
            race(text_format("%s\ntime.sleep(60)", scripts[i]),
                 "value = best (.*)\nsolution = ^v (.*)", "target = 3\ntime_limit = 30");
        assert_string_equal(text_format("%s %s %s", run.status, run.verified, run.solution),
                            "feasible yes 2 3 4");
        assert_in_range(1000 * text_to_number(run.solve_seconds), 500, 20000);
        assert_true(text_to_points(run.timeline).items[0].x + 0.3 <
                    text_to_number(run.solve_seconds));
    }
    prepare("command = sh -c 'echo 2; echo 3; sleep 60'\nvalue = (.*)\nexact = yes",
            "target = 3\ntime_limit = 30");
    assert_int_equal(shell(RACE " --fresh").code, 0);
    assert_string_equal(scratch_cells("out/m.csv", "status,value,verified"), "feasible|3|no");
}

static void a_solver_that_keeps_its_solution_to_the_end_is_not_stopped(void **state) {
    const row run = race("print('best 3'); time.sleep(0.4); open(sys.argv[1], 'w').write('2 3 4')",
                         "value = best (.*)\nexact = yes", "target = 3");
    assert_string_equal(text_format("%s %s", run.status, run.solution), "optimal 2 3 4");
}

int anytime_solver_tests(void) {
    GROUP(TEST(parameters_are_swept_and_reach_the_solver_as_typed),
          TEST(a_parameter_that_cannot_work_is_refused),
          TEST(lines_are_timed_though_the_solver_never_flushes),
          TEST(a_timeline_ends_at_the_verified_answer),
          TEST(a_bound_proves_an_answer_or_is_refuted),
          TEST(a_solver_is_stopped_once_it_has_met_its_target_and_given_its_solution),
          TEST(a_solver_that_keeps_its_solution_to_the_end_is_not_stopped));
}
