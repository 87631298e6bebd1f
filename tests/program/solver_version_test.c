/* A changed external solver is never served its old rows, and an unchanged one is. */
#include "harness.h"

static void prepare(const char *solver_keys, const char *experiment_keys) {
    scratch_write("a.clq", "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n");
    scratch_write("c.ini", text_format("[defaults]\nproblem = clique\nrepetitions = 1\n"
                                       "[solver s]\nvalue = size=(.*)\n%s\n"
                                       "[experiment e]\ninstances = *.clq\nvariants = s\n%s\n",
                                       solver_keys, experiment_keys));
}

static const char *reported(const char *columns) {
    return scratch_cells("out/report/summary.csv", columns);
}

/* `before` must make the solver print 2, and `change` 3. */
static void assert_change_is_seen(const char *before, const char *change) {
    const outcome first = shell(text_format("rm -rf out; %s\n" RACE "; " RACE, before));
    assert_int_equal(first.code, 0);
    assert_string_equal(reported("value,runs"), "2|1");
    /* Where the system allows no trace, it says so and measures again. */
    assert_contains(first.out, strstr(first.out, "cannot be traced here") ? "keeps 1 row"
                                                                          : "reused 1, measured 0");
    assert_contains(shell(text_format("%s\n" RACE, change)).out, "reused 0, measured 1");
    assert_string_equal(reported("value,runs"), "3|1");
}

static void a_script_is_found_however_it_is_started(void **state) {
    const char *const commands[] = {"./s.sh {instance}", "sh -c './s.sh | tail -n 1'",
                                    "timeout 9 sh s.sh", "sh -c 'cd out && . ../s.sh'",
                                    "sh -c 'ln -sf s.sh link; date >>notes; sh link'"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        prepare(text_format("command = %s", commands[i]), "");
        assert_change_is_seen("printf '#!/bin/sh\\necho size=2' >s.sh; chmod +x s.sh",
                              "printf '#!/bin/sh\\necho size=3' >s.sh");
    }
}

static void an_imported_module_is_found(void **state) {
    require_program("/usr/bin/python3");
    const char *const commands[] = {"venv/bin/python plain.py", "venv/bin/python -m plain",
                                    "/usr/bin/python3 main.py {instance}"};
    shell("mkdir -p venv/bin; ln -s /usr/bin/python3 venv/bin/python; echo import plain >main.py");
    for (size_t i = 0; i < COUNT(commands); i++) {
        prepare(text_format("command = %s", commands[i]), "");
        assert_change_is_seen("echo 'print(\"size=2\")' >plain.py",
                              "echo 'print(\"size=3\") ' >plain.py");
    }
}

static void so_is_a_change_of_surroundings(void **state) {
    shell("for v in 2 3; do mkdir $v; printf '#!/bin/sh\\necho size=%s' $v >$v/s; chmod +x $v/s; "
          "done");
    prepare("command = sh -c 's | cat'", "");
    assert_change_is_seen("PATH=$PWD/2:$PATH", "PATH=$PWD/3:$PWD/2:$PATH");
    prepare("command = sh -c 'cd current && ./s'", "");
    assert_change_is_seen("ln -s 2 current", "ln -sfn 3 current");
    prepare("command = sh -c 'echo size=$SIZE'", "");
    assert_change_is_seen("export SIZE=2", "export SIZE=3");
    prepare("command = sh -c 'cat settings || echo size=2'", "");
    assert_change_is_seen("", "echo size=3 >settings");
    prepare("command = sh -c 'grep size {instance}'", "");
    assert_change_is_seen("echo c size=2 >>a.clq", "sed -i s/size=2/size=3/ a.clq");
}

static void watch_names_the_files(void **state) {
    scratch_write("src/deep/size", "size=2\n");
    prepare("command = sh -c 'cat src/deep/* other'\nwatch = src, *.ini", "");
    assert_change_is_seen(": >other", "echo size=3 >src/deep/z");
    assert_contains(shell("echo >other; " RACE).out, "reused 1, measured 0");
    prepare("command = true\nwatch = scr", "");
    assert_contains(shell(RACE).errors, "c.ini:7: 'scr' matches no file");
}

static void a_rebuild_in_mid_run_replaces_every_row(void **state) {
    scratch_write("b.clq", "p edge 4 3\ne 1 2\ne 2 3\ne 1 3\n");
    scratch_write("s.sh", "echo >>calls\n[ $(wc -l <calls) = $AT ] && { : >ready; "
                          "read go <wait; }\ncat size\n");
    for (int call = 1; call <= 7; call += 3) {
        prepare(call == 4 ? "command = sh s.sh\nwatch = size" : "command = sh s.sh",
                "repetitions = 3");
        outcome result = shell(text_format(
            "rm -rf out calls ready wait; mkfifo wait; echo size=2 >size; AT=%d " RACE " & run=$!\n"
            "until [ -f ready ]; do sleep 0.01; done; echo size=3 >size; echo >wait; wait $run",
            call));
        assert_int_equal(result.code, 0);
        if (strstr(result.out, "cannot be traced here"))
            skip();
        assert_string_equal(reported("instance,value,runs,hits"), "a|3|3|3 b|3|3|3");
    }
}

static void a_solver_that_cannot_be_seen_into_is_measured_again(void **state) {
    require_program("bash");
    /* Connecting a datagram socket sends nothing, and needs no server. */
    prepare("command = bash -c 'true 3<>/dev/udp/127.0.0.1/9; echo size=2'", "");
    outcome result = shell(RACE " >/dev/null; " RACE);
    assert_contains(result.out, "cannot tell when s changes");
    assert_contains(result.out, "reused 0, measured 1");
    assert_string_equal(reported("value,runs"), "2|1");

    prepare("command = sh -c 'cat clock; sleep 0.05; echo size=2'", "");
    result =
        shell("while :; do date +%N >clock; sleep 0.01; done & writer=$!\n" RACE "; kill $writer");
    assert_contains(result.out, "or keep changing");
    assert_string_equal(reported("value,runs"), "2|1");

    prepare("command = echo size=2", "");
    assert_contains(shell(RACE " >/dev/null; rm -r out/.solvers; " RACE).out, "measured 1");
}

int solver_version_tests(void) {
    GROUP(TEST(a_script_is_found_however_it_is_started), TEST(an_imported_module_is_found),
          TEST(so_is_a_change_of_surroundings), TEST(watch_names_the_files),
          TEST(a_rebuild_in_mid_run_replaces_every_row),
          TEST(a_solver_that_cannot_be_seen_into_is_measured_again));
}
