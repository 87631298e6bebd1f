/* Who counts as having solved what, and what is compared with what. */
#include "harness.h"
#include "support/files.h"

#define SCORES "out/report/scores.csv"
#define SUMMARY "out/report/summary.csv"

/* Each line is "instance,variant,exact,seed,status,value,nodes,solve_seconds,timeline". */
static outcome report_of(const char *lines) {
    texts full = {0}, given = text_split(lines, "\n");
    APPEND(full, "experiment,problem,machine,baseline,options,instance,variant,exact,seed,status,"
                 "value,nodes,solve_seconds,timeline");
    EACH (line, given)
        APPEND(full, text_format("e,tsp,m,a,time_limit=10,%s", *line));
    scratch_write("out/m.csv", text_join(full, "\n"));
    outcome result = shell("PATH=/nonexistent $HB report out");
    assert_int_equal(result.code, 0);
    return result;
}

static void prepare(const char *keys) {
    scratch_write("a.clq", "p edge 5 6\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 5\ne 1 5\n");
    scratch_write("c.ini", text_format("[defaults]\nproblem = clique\nwarmups = 0\n"
                                       "[experiment e]\ninstances = *.clq\n%s\n",
                                       keys));
}

static void a_heuristic_is_ranked_by_when_it_had_the_best_value(void **state) {
    report_of("i,a,no,1,feasible,700,5,0.001,0.001=700\n"
              "i,b,no,1,timeout,100,9,10,1=300 2=100 10=100\n"
              "i,c,no,1,timeout,100,,10,\n"
              "i,d,yes,1,optimal,100,9,0.5,\n"
              "j,a,no,1,feasible,50,5,0.001,0.001=50\n"
              "j,b,no,1,timeout,50,9,10,4=50\n"
              "j,c,no,1,timeout,60,,10,\n"
              "j,d,yes,1,timeout,50,9,10,");
    assert_string_equal(scratch_cells(SCORES, "variant,ranking,solved,par2_seconds,upper_bounds"),
                        "a|reach|1|10.0005|0 b|reach|2|3|0 c|reach|1|15|1 d|prove|1|10.25|0");
    assert_contains(scratch_cells(SUMMARY, "variant,seconds_to_target,seconds_to_target_at_most"),
                    "b|2| c||10");
    assert_contains(scratch_read("out/report/summary.md"),
                    "| 1 of 2 | 0 | \\< 15.0 s | \\~ 10.0 s");
    assert_lacks(scratch_read("out/report/e_reach_time.csv"), "\"d\"");
}

static void a_cactus_needs_five_instances(void **state) {
    const char *runs = "";
    for (int i = 1; i <= 5; i++) {
        runs = text_format("%si%d,b,no,1,timeout,50,9,10,%d=50\ni%d,c,no,1,timeout,50,,10,\ni%d,d,"
                           "yes,1,optimal,50,9,0.%d,\n",
                           runs, i, i, i, i, i);
        report_of(runs);
        assert_int_equal(path_exists(scratch_path("out/report/e_reach_cactus.csv")), i == 5);
    }
    assert_lacks(scratch_read("out/report/e_cactus.csv"), "\"b\"");
    assert_lacks(scratch_read("out/report/e_reach_cactus.csv"), "\"d\"");
    assert_contains(scratch_read("out/report/e_reach_profile.csv"), "times are upper bounds");
}

static void a_speedup_needs_equal_quality_or_equal_work(void **state) {
    const char *const cases[][2] = {
        {"i,a,no,1,feasible,9,50,8,\ni,b,no,1,feasible,9,50,2,\ni,c,no,1,feasible,5,1,1,",
         "b|4|||equal work c||||"},
        {"i,a,no,1,timeout,5,50,10,6=5\ni,b,no,1,timeout,5,70,10,2=5", "b|3|||time to target"},
        {"i,a,no,1,feasible,5,50,8,\ni,b,no,1,feasible,5,70,4,", "b|2|||whole runs, equal quality"},
        {"i,a,no,1,timeout,6,50,10,1=6\ni,b,no,1,timeout,5,70,10,2=5", "b||5||time to target"},
        {"i,a,no,1,feasible,5,50,9,2=5\ni,b,no,1,timeout,6,70,10,1=6", "b|||0.2|time to target"},
        {"i,a,no,1,feasible,5,50,9,2=5\ni,b,no,1,feasible,30,50,0.1,0.1=30", "b||||"},
        {"i,a,yes,1,optimal,5,50,9,\ni,b,no,1,feasible,5,50,1,1=5", "b||||"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        report_of(cases[i][0]);
        assert_string_equal(
            scratch_cells(SUMMARY,
                          "variant,speedup,speedup_at_least,speedup_at_most,speedup_basis"),
            text_format("a|||| %s", cases[i][1]));
    }
}

static void our_own_heuristics_are_ranked_by_their_tours(void **state) {
    scratch_generate("uniform-30", 1);
    scratch_generate("uniform-31", 1);
    scratch_write("c.ini", "[experiment e]\nproblem = tsp\ninstances = uniform*\nwarmups = 0\n"
                           "variants = cpu-ga, cpu-eax\nrepetitions = 1\ngenerations = 30\n");
    assert_int_equal(shell(RUN).code, 0);
    assert_string_equal(scratch_cells(SCORES, "variant,solved"), "cpu-ga|0 cpu-eax|2");
}

static const char *sleeper(const char *name, const char *seeds, const char *exact) {
    return text_format("[solver %s]\nexact = %s\nvalue = .+\ncommand = sh -c 'case %s in *{seed}*) "
                       "sleep 9; esac; echo 3'\n",
                       name, exact, seeds);
}

static void the_majority_of_all_seeds_decides(void **state) {
    prepare(text_format("variants = four, two, none, guess\ntime_limit = 0.4\n%s%s%s%s",
                        sleeper("four", "1", "yes"), sleeper("two", "345", "yes"),
                        sleeper("none", "12345", "yes"), sleeper("guess", "1", "no")));
    assert_int_equal(shell(RACE).code, 0);
    assert_string_equal(scratch_cells(SCORES, "variant,solved"), "four|1 two|0 none|0 guess|1");
    assert_string_equal(scratch_cells(SUMMARY, "status,timeouts"),
                        "optimal|1 timeout|3 timeout|3 feasible|1");
}

static void a_solver_that_takes_no_target_is_judged_by_it(void **state) {
    prepare("variants = low, high\nrepetitions = 1\ntarget = 2\n[solver low]\ncommand = echo 1\n"
            "value = .+\n[solver high]\ncommand = echo 2\nvalue = .+\n[solver best]\n"
            "command = echo 3\nvalue = .+");
    assert_int_equal(shell(RACE).code, 0);
    assert_string_equal(scratch_cells(SCORES, "variant,solved"), "low|0 high|1 best|1");
}

static void edited_and_removed_instances_leave_the_scores(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 1");
    assert_int_equal(shell("$HB gen complete-6 >b.clq; $HB gen complete-7 >c.clq; " RUN "\n"
                           "$HB gen complete-8 >b.clq; rm c.clq; " RUN)
                         .code,
                     0);
    assert_string_equal(scratch_cells(SUMMARY, "instance,value"), "a|3 b|8");
    assert_int_equal(shell("PATH=/nonexistent $HB report out").code, 0);
    assert_string_equal(scratch_cells(SCORES, "instances,solved"), "2|2");
    assert_int_equal(shell("PATH=/nonexistent $HB report out --all").code, 0);
    assert_string_equal(scratch_cells(SUMMARY, "value"), "3 6 7 8");
    assert_contains(shell("$HB gen complete-7 >c.clq; " RUN).out, "reused 3, measured 0");
    assert_string_equal(scratch_cells(SUMMARY, "instance,value"), "a|3 c|7 b|8");
}

static void two_configs_share_a_folder_and_its_commands_work(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 1");
    assert_int_equal(
        shell(RUN "\nsed s/cpu-seq/cpu-bnb/ c.ini >\"d's.ini\"\nmkdir elsewhere; cd elsewhere\n"
                  "PATH=/nonexistent $HB run \"../d's.ini\" --out ../out --machine m")
            .code,
        0);
    assert_string_equal(scratch_cells(SUMMARY, "variant"), "cpu-seq cpu-bnb");
    outcome result = shell("cd elsewhere; sed -n 's/^    //p' ../out/report/summary.md >again\n"
                           "PATH=/nonexistent /bin/sh -e again");
    assert_int_equal(result.code, 0);
    assert_lacks(result.out, "reused 1");
    assert_string_equal(scratch_cells(SUMMARY, "variant"), "cpu-seq cpu-bnb");

    result = shell(
        "rm -r out; " RUN " --machine reference-x >/dev/null\n"
        "sed -n 's/^    //p' out/report/summary.md >again; PATH=/nonexistent /bin/sh -e again");
    assert_int_equal(result.code, 0);
    assert_int_equal(files_matching(scratch_path("out"), "*.csv").count, 2);
}

static void running_again_erases_no_crash(void **state) {
    scratch_write("s.sh",
                  "echo >>calls\ncase $(wc -l <calls) in 1|3|4) kill -SEGV $$; esac\necho 3");
    prepare("variants = s\n[solver s]\ncommand = sh s.sh\nvalue = .+");
    outcome result = shell(RACE "; " RACE "; " RACE);
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "failed in 3 of 8 runs; the last was on a: died: Segmentation");
    assert_string_equal(scratch_cells(SCORES, "solved,failed_runs"), "0|3");
    assert_int_equal(files_matching(scratch_path("out"), "logs/*").count, 3);
}

int ranking_tests(void) {
    GROUP(TEST(a_heuristic_is_ranked_by_when_it_had_the_best_value),
          TEST(a_cactus_needs_five_instances), TEST(a_speedup_needs_equal_quality_or_equal_work),
          TEST(our_own_heuristics_are_ranked_by_their_tours),
          TEST(the_majority_of_all_seeds_decides),
          TEST(a_solver_that_takes_no_target_is_judged_by_it),
          TEST(edited_and_removed_instances_leave_the_scores),
          TEST(two_configs_share_a_folder_and_its_commands_work),
          TEST(running_again_erases_no_crash));
}
