#include "harness.h"
#include "support/files.h"

/* The graph's largest clique is b, c and d, which are its vertices 2 to 4. */
static void prepare(const char *solver_keys, const char *experiment_keys) {
    scratch_write("g.csv", "a,b\nb,c\nc,d\nb,d\nd,e\n");
    scratch_write("c.ini",
                  text_format("[defaults]\nproblem = clique\nrepetitions = 1\nwarmups = 0\n"
                              "[solver s]\n%s\n[experiment e]\ninstances = g.csv\n%s\n",
                              solver_keys, experiment_keys));
}

static void cliquer_is_raced_with_the_shipped_config(void **state) {
    require_program("cliquer");
    outcome result =
        shell("mkdir -p configs instances/graphs instances/hard &&\n"
              "cp \"$ROOT/configs/cliquer.ini\" configs && cp \"$ROOT/instances/catalog.csv\" "
              "instances &&\n"
              "cp \"$ROOT/instances/hard/keller4.clq.gz\" instances/hard &&\n"
              "printf 'x y\\ny z\\nz x\\nz z\\nw z\\n' >instances/graphs/named.edges &&\n"
              "HARDBENCH_HOME=. $HB run configs/cliquer.ini --out out --machine m");
    assert_string_equal(result.errors, "");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "speed-up over cliquer");
    size_t count = 0;
    rows stored = scratch_rows("out/m.csv");
    EACH (run, stored)
        if (same(run->variant, "cliquer")) {
            assert_string_equal(text_format("%s %s %s", run->status, run->verified, run->timing),
                                "optimal yes whole-process");
            assert_string_equal(same(run->instance, "named") ? run->solution : run->value,
                                same(run->instance, "named") ? "x y z" : "11");
            count++;
        }
    assert_int_equal(count, 10);
    assert_int_equal(files_matching(scratch_path("out"), "logs/*").count, 0);
}

static void arguments_are_filled_in_and_meet_no_shell(void **state) {
    scratch_write(
        "my solver",
        "#!/bin/sh\nprintf '[%s]' \"$@\" >>seen; sleep 0.01; echo 'size=3, 2.5 ms, 77 nodes'\n");
    prepare("command = \"./my solver\" -s{seed} {threads} 'a ; b' $(touch ran) \\\" \"\" "
            "{time_limit} ; why\n"
            "value = size=(\\d+),\ntime = ([\\d.]+) ms\ntime_unit = ms\nnodes = ([0-9]{1,5}) nodes",
            "threads = 3\ntime_limit = 7.5\nseed = 40\nrepetitions = 2");
    outcome result = shell("chmod +x 'my solver' && " RACE);
    assert_int_equal(result.code, 0);
    assert_string_equal(
        scratch_read("seen"),
        "[-s40][3][a ; b][$(touch][ran)][\"][][7.5][-s41][3][a ; b][$(touch][ran)][\"][][7.5]");
    rows stored = scratch_rows("out/m.csv");
    assert_string_equal(outline_of(stored), "auto:optimal s:feasible auto:optimal s:feasible");
    const row *run = &stored.items[1];
    assert_string_equal(text_format("%s %s %s %s %s", run->value, run->nodes, run->solve_seconds,
                                    run->timing, run->verified),
                        "3 77 0.002500000 self-reported no");
    assert_contains(result.out, "not verified");
}

static void the_instance_comes_in_the_form_asked_for(void **state) {
    const char *const cases[][3] = {
        {"command = sh -c 'cat $0 >seen; echo 3' {instance}", "", "a,b\nb,c\nc,d\nb,d\nd,e"},
        {"command = sh -c 'cat >seen; echo 3'\nstdin = yes\nformat = pace", "",
         "p td 5 5\n1 2\n2 3\n2 4\n3 4\n4 5"},
        {"command = sh -c 'cat $0 >seen; echo 3' {instance}", "complement = yes",
         "p edge 5 5\ne 1 3\ne 1 4\ne 1 5\ne 2 5\ne 3 5"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        prepare(text_format("%s\nvalue = .+", cases[i][0]), cases[i][1]);
        assert_int_equal(shell(RACE).code, 0);
        assert_string_equal(scratch_read("seen"), cases[i][2]);
    }
}

static void answers_are_checked(void **state) {
    const char *const cases[][4] = {
        {"size 3\\nv b c d", "solution = ^v (.*)", "feasible", ""},
        {"size 3\\r\\nv 2\\r\\nv 3\\r\\nv 4\\r\\n",
         "solution = ^v (.*)\nformat = dimacs\nexact = yes", "optimal", ""},
        {"v 0 1\\nv 1 2 3\\nsize 3\\ndone", "solution = ^v (.*)\nfirst_id = 0\noptimal = ^done",
         "optimal", ""},
        {"size 2", "", "feasible", ""},
        {"size 2", "exact = yes", "wrong", "claims that nothing beats 2, but auto has 3"},
        {"size 4", "", "wrong",
         "claims 4 without a solution, but auto proved that nothing beats 3"},
        {"size 3\\nv a b c", "solution = ^v (.*)", "wrong", "not adjacent"},
        {"size 3\\nv a b", "solution = ^v (.*)", "wrong", "claims 3, but its solution is worth 2"},
        {"size 3", "solution = ^v (.*)", "error", "a value but no solution"},
        {"size 3", "time = t=(.*)", "error", "pattern for time"},
        {"size big", "", "error", "'big', which is no number"},
        {"oops", "", "error", "printed nothing that matches"},
        {"size 3", "exit_codes = 10, 20", "error", "exited with code 0"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        /* The solver goes first, so what refutes it comes later. */
        prepare(
            text_format("command = printf '%s'\nvalue = size (.*)\n%s", cases[i][0], cases[i][1]),
            "variants = s, auto");
        outcome result = shell("rm -rf out; " RACE);
        rows stored = scratch_rows("out/m.csv");
        assert_string_equal(outline_of(stored), text_format("s:%s auto:optimal", cases[i][2]));
        assert_contains(result.errors, cases[i][3]);
        assert_contains(stored.items[0].reason, cases[i][3]);
        assert_int_equal(result.code, *cases[i][3] != '\0');
        assert_int_equal(files_matching(scratch_path("out"), "logs/*.log").count, result.code);
    }
}

static void a_failure_keeps_its_output_and_is_tried_again(void **state) {
    prepare("command = sh -c 'test -f mended || { echo no licence >&2; kill -SEGV $$; }; echo b c "
            "d >$0' {solution}",
            "variants = s");
    outcome result = shell(RACE "; cat out/logs/*");
    assert_contains(result.errors, "died: Segmentation fault; its output is in out/logs/s_g_1_");
    assert_contains(result.out, "no licence");
    assert_int_equal(shell(RACE).code, 1);
    assert_int_equal(shell("touch mended; " RACE).code, 0);
    rows stored = scratch_rows("out/m.csv");
    assert_string_equal(outline_of(stored), "s:error s:error s:feasible");
    assert_string_equal(stored.items[2].solution, "b c d");

    prepare("command = no-such-solver\nvalue = 1", "");
    assert_contains(shell(RACE).out, "there is no program no-such-solver on the PATH");
}

/* It ignores SIGTERM, and one of its children leaves the process group. */
#define STUBBORN                                                                                   \
    "trap '' TERM; echo 2; sleep 600 & a=$!; setsid sleep 600 & echo $$ $a $! >p; mv p pids; "     \
    "wait\n"
#define SURVIVORS                                                                                  \
    "for pid in $(cat pids); do if kill -0 $pid 2>/dev/null; then echo survivor; fi; done\n"

static void every_descendant_ends_at_the_limit(void **state) {
    scratch_write("s.sh", STUBBORN);
    prepare("command = sh s.sh\nvalue = .+\nexact = yes",
            "variants = s\ntime_limit = 0.3\nrepetitions = 3");
    outcome result = shell(RACE " && test -s pids && " SURVIVORS);
    assert_int_equal(result.code, 0);
    assert_lacks(result.out, "survivor");
    rows stored = scratch_rows("out/m.csv");
    assert_string_equal(outline_of(stored), "s:timeout s:timeout");
    assert_string_equal(stored.items[0].value, "2");
}

static void no_solver_outlives_a_killed_driver(void **state) {
    scratch_write("s.sh", STUBBORN);
    prepare("command = sh s.sh\nvalue = .+", "variants = s");
    outcome result =
        shell(RACE " & driver=$!\nuntil [ -f pids ]; do sleep 0.01; done; kill -9 $driver\n"
                   "left() { " SURVIVORS
                   "}\nfor i in $(seq 500); do [ -n \"$(left)\" ] && sleep 0.01; done; left");
    assert_lacks(result.out, "survivor");
}

static void the_memory_limit_counts_children(void **state) {
    prepare("command = sh -c 'head -c 400M /dev/zero | tail; sleep 600'\nvalue = .+",
            "variants = s\nmemory_limit = 0.1 GiB");
    assert_int_equal(shell(RACE).code, 0);
    const row *run = scratch_rows("out/m.csv").items;
    assert_string_equal(run->reason, "needs more than the memory limit of 103 MiB");
    assert_true(text_to_number(run->peak_host_mib) > 103);
}

static void a_changed_solver_is_measured_anew_and_kept_apart(void **state) {
    prepare("command = sh s.sh\nvalue = .+", "");
    assert_contains(shell("echo echo 2 >s.sh; " RACE "; " RACE).out, "reused 2, measured 0");
    outcome result = shell("echo echo 3 >s.sh; " RACE);
    assert_contains(result.out, "reused 1, measured 1");
    rows stored = scratch_rows("out/m.csv");
    assert_int_equal(stored.count, 3);
    assert_lacks(scratch_read("out/report/summary.csv"), "\"feasible\",2,");
    assert_int_equal(shell("HARDBENCH_HOME=. $HB report out --all").code, 0);
    assert_contains(scratch_read("out/report/summary.csv"),
                    text_format("\"build=%s superseded=yes\",\"m\",\"feasible\",2,1,",
                                stored.items[1].solver_build));
    assert_contains(shell("echo echo 2 >s.sh; " RACE).out, "reused 2, measured 0");
    assert_lacks(scratch_read("out/report/summary.csv"), "\"feasible\",3,");
}

int external_tests(void) {
    GROUP(TEST(cliquer_is_raced_with_the_shipped_config),
          TEST(arguments_are_filled_in_and_meet_no_shell),
          TEST(the_instance_comes_in_the_form_asked_for), TEST(answers_are_checked),
          TEST(a_failure_keeps_its_output_and_is_tried_again),
          TEST(every_descendant_ends_at_the_limit), TEST(no_solver_outlives_a_killed_driver),
          TEST(the_memory_limit_counts_children),
          TEST(a_changed_solver_is_measured_anew_and_kept_apart));
}
