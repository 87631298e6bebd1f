/* A problem that a config defines. Here an instance is a number, and a solution is any multiple of
 * it, of which the least is best. */
#include "harness.h"
#include "support/files.h"

#define CHECKER "n=$(cat \"$1\") m=$(cat \"$2\")\n. ./rule\n"
#define RULE                                                                                       \
    "[ $((m % n)) = 0 ] || { echo \"$m is no multiple\"; exit 1; }\necho \"valid, $m units\"\n"

static void prepare(const char *problem_keys, const char *command, const char *experiment_keys) {
    scratch_write("in/six.txt", "6\n");
    scratch_write("in/ten.txt", "10\n");
    scratch_write("check", CHECKER);
    scratch_write("rule", RULE);
    scratch_write(
        "c.ini",
        text_format(
            "[problem multiple]\nobjective = minimise\ncheck = sh check {instance} {solution}\n%s\n"
            "[solver s]\ncommand = sh -c '%s' {instance} {solution}\n"
            "[experiment e]\ninstances = in\nrepetitions = 1\nwarmups = 0\n%s\n",
            problem_keys, command, experiment_keys));
}

static void the_checker_gives_the_value_or_the_reason(void **state) {
    prepare("value_name = units", "echo 12 >$1", "");
    const outcome result = shell(RACE);
    assert_int_equal(result.code, 1);
    assert_contains(result.errors, "s: wrong: the checker says: 12 is no multiple");
    assert_string_equal(
        scratch_cells("out/m.csv", "problem,instance,status,value,solution,verified,objective"),
        "multiple|six|feasible|12|12|yes|minimise multiple|ten|wrong|||no|minimise");
    assert_int_equal(shell("mkdir alone && cp out/m.csv alone && rm -r c.ini in check && "
                           "HARDBENCH_HOME=. $HB report alone")
                         .code,
                     0);
    assert_contains(scratch_read("alone/report/summary.md"), "| units |");
    assert_contains(scratch_read("alone/report/setup.tex"), "sh check");
}

static void a_failing_checker_is_not_the_solvers_fault(void **state) {
    static const char *const cases[][2] = {
        {"sleep 30", "the checker took more than its check_time_limit of 1 s"},
        {"python3 -c 'import time; x = b\"x\" * (1 << 27); time.sleep(30)'",
         "check_memory_limit of 50 MiB"},
        {"kill -SEGV $$", "the checker died"},
        {"no-such-program", "the checker could not be run"},
        {"echo 3 of 4", "must hold one number, the value, but is '3 of 4'"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        prepare(i ? "check_memory_limit = 50M" : "check_time_limit = 1", "echo 30 >$1", "");
        scratch_write("rule", cases[i][0]);
        assert_contains(shell("rm in/ten.txt; " RACE " --fresh").errors, cases[i][1]);
        assert_string_equal(scratch_cells("out/m.csv", "status"), "error");
    }
}

static void checking_is_outside_the_clock(void **state) {
    prepare("", "echo 30 >$1", "time_limit = 0.5");
    scratch_write("rule", "sleep 0.6\n" RULE);
    assert_int_equal(shell("rm in/ten.txt; " RACE).code, 0);
    const row run = scratch_rows("out/m.csv").items[0];
    assert_string_equal(run.status, "feasible");
    assert_true(text_to_number(run.verify_seconds) >= 0.6);
}

static void rows_follow_the_instances_content_and_the_checkers_files(void **state) {
    prepare("", "echo 30 >$1", "");
    assert_contains(shell(RACE).out, "reused 0, measured 2");
    assert_contains(shell("mv in/six.txt in/renamed && " RACE).out, "reused 2, measured 0");
    assert_contains(shell("echo 5 >in/renamed && " RACE).out, "reused 1, measured 1");
    assert_contains(shell("echo 'echo 31' >>rule && " RACE).out, "reused 0, measured 2");
    assert_contains(shell(RACE " --shard 1/2 --fresh --machine n").out, "measured 1");
    assert_int_equal(shell("cp out/m.csv old.csv && $HB compare old.csv out/m.csv").code, 0);
}

static void known_values_come_from_a_table_as_people_save_it(void **state) {
    static const char *const tables[] = {"instance,value,proven\nsix,30,\nten,40,yes\n",
                                         "\xEF\xBB\xBFMy "
                                         "results\r\n\r\nValue;Instance;Proven\r\n30,0;SIX.txt.gz;"
                                         "no\r\n;;\r\n40;in/ten.txt;TRUE\r\n7;other;\r\n"};
    for (size_t i = 0; i < COUNT(tables); i++) {
        prepare("known = in/best.csv", "echo 30 >$1", "target = known");
        scratch_write("in/best.csv", tables[i]);
        assert_contains(shell("rm -rf out; " RACE).errors,
                        "30 beats the catalogue's optimum of 40");
        assert_string_equal(scratch_cells("out/m.csv", "known,target,status"),
                            "30|30|feasible 40|40|wrong");
    }
    scratch_write("in/best.csv", "instance,value\nsix,6\n");
    assert_int_equal(
        shell("sed -i /^target/d c.ini; " RACE " --fresh && echo ten,10 >>in/best.csv && " RACE)
            .code,
        0);
    assert_string_equal(scratch_cells("out/m.csv", "known,status"), "6|feasible 10|feasible");
    assert_contains(shell("echo six,7 >>in/best.csv; " RACE).errors,
                    "best.csv:4: an earlier row gives six another value");
}

static void a_config_may_define_a_problem_that_the_library_has(void **state) {
    prepare("", "echo 30 >$1", "problem = sat");
    assert_int_equal(shell("sed -i 's/problem multiple/problem sat/' c.ini && " RACE).code, 0);
    assert_string_equal(scratch_cells("out/m.csv", "problem,value,objective"),
                        "sat|30|minimise sat|30|minimise");
}

static void a_faulty_section_is_refused_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {"/^objective/d", "c.ini:1: the problem needs a line 'objective"},
        {"s/minimise/best/", "c.ini:2: the problem needs a line 'objective"},
        {"3s/{solution}//", "c.ini:3: the problem needs a line such as"},
        {"3s/{instance}/{seed}/", "c.ini:3: unknown placeholder 'seed'"},
        {"s/= sh check/= nothing-here/", "c.ini:3: 'nothing-here' is neither"},
        {"4s/^/known = lost.csv/", "c.ini:4: there is no file 'lost.csv'"},
        {"5,6d", "multiple has no solver"},
        {"6s/$/\\nformat = dimacs/", "c.ini:7: multiple has no formats"},
        {"$s/^/problem = multipel/", "did you mean 'multiple'"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        prepare("", "true", "");
        const outcome result = shell(text_format("sed -i '%s' c.ini && " RACE, cases[i][0]));
        assert_int_equal(result.code, 2);
        assert_contains(result.errors, cases[i][1]);
    }
}

static void the_colouring_example_runs(void **state) {
    const outcome result = shell(
        "cp -r \"$ROOT\"/examples/colouring/* . && rm instances/queen1* instances/queen[789]* &&\n"
        "sed 's/^time_limit.*/time_limit = 30\\nrepetitions = 2/' colouring.ini >c.ini && " RACE);
    assert_int_equal(result.code, 0);
    assert_string_equal(
        scratch_cells("out/m.csv", "variant,value,verified"),
        "dsatur|9|yes tabucol|7|yes tabucol|7|yes dsatur|9|yes tabucol|7|yes tabucol|7|yes");
    assert_contains(
        shell("echo 1 1 | tr ' ' '\\n' >two; python3 check.py instances/*.col two").errors,
        "2 colours for 36 vertices");
    assert_contains(shell("yes 1 | head -36 >same; python3 check.py instances/*.col same").errors,
                    "have the same colour");
}

int defined_problem_tests(void) {
    GROUP(TEST(the_checker_gives_the_value_or_the_reason),
          TEST(a_failing_checker_is_not_the_solvers_fault), TEST(checking_is_outside_the_clock),
          TEST(rows_follow_the_instances_content_and_the_checkers_files),
          TEST(known_values_come_from_a_table_as_people_save_it),
          TEST(a_config_may_define_a_problem_that_the_library_has),
          TEST(a_faulty_section_is_refused_with_its_line), TEST(the_colouring_example_runs));
}
