/* What the program says of heuristics: gaps, hits, and the time to a target. */
#include "harness.h"
#include "support/files.h"

#define HEADER                                                                                     \
    "experiment,problem,instance,variant,chosen_variant,machine,options,status,value,known,"       \
    "target,solve_seconds,timeline\n"

static void gaps_hits_and_times_match_values_worked_out_by_hand(void **state) {
    scratch_write("r/m.csv", HEADER
                  "e,tsp,aimed,auto,cpu-eax,m,target=known,feasible,200,200,200,3,1=250 2=200\n"
                  "e,tsp,aimed,auto,cpu-eax,m,target=known,timeout,210,200,200,9,1=210\n"
                  "e,tsp,aimed,auto,cpu-eax,m,target=known,feasible,200,200,200,1,0.5=200\n"
                  "e,tsp,free,cpu-eax,cpu-eax,m,,feasible,200,200,,8,1=250 2=200 8=200\n"
                  "e,tsp,hard,cpu-2opt,cpu-2opt,m,,timeout,202,200,,9,\n"
                  "e,tsp,hard,cpu-2opt,cpu-2opt,m,,timeout,208,200,,9,\n"
                  "e,tsp,exact,held-karp,held-karp,m,,optimal,200,200,,1,\n"
                  "e,tsp,new,cpu-eax,cpu-eax,m,target=known,timeout,200,,,1,\n"
                  "f,clique,g,local-search,local-search,m,target=9,feasible,9,10,9,4,\n");
    outcome result = shell("PATH=/nonexistent $HB report r");
    assert_int_equal(result.code, 0);
    const char *page = scratch_read("r/report/summary.md"),
               *table = scratch_read("r/report/summary.csv");
    assert_contains(page, "| 0% | 2 of 3 | 2.00 s |");
    assert_contains(page, "| 0% | 1 of 1 | 2.00 s |");
    assert_contains(page, "| 2.50% | 0 of 2 | missed |");
    assert_contains(page, "| 10.0% | 1 of 1 | \\< 4.00 s |");
    assert_contains(page, "| optimal | 200 | 1 | 1.00 s | 1.00 s |  |  |  |\n");
    assert_contains(table, ",0,0,5,2,3,200,2,");
    assert_contains(table, ",2.5,1,4,0,2,,,");
    assert_contains(result.out, "auto stopped on reaching the catalogue's value");
    assert_contains(page, "the catalogue lacks new, which ran with no target");
}

static void a_known_target_comes_from_the_catalogue(void **state) {
    scratch_generate("gnp-30-0.5", 1);
    scratch_write("c.ini", "[experiment e]\nproblem = clique\ninstances = gnp*, h.clq\n"
                           "variants = local-search\nrepetitions = 2\nTarget = Known\n");
    outcome result =
        shell("$HB gen hamming6-4 > h.clq && PATH=/nonexistent $HB run c.ini --out r --machine m");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "local-search stopped on reaching the catalogue's value");
    assert_contains(result.out, "2 of 2");
    rows found = scratch_rows("r/m.csv");
    assert_int_equal(found.count, 4);
    EACH (run, found)
        assert_string_equal(run->target, same(run->instance, "h") ? "4" : "");
    const char *search = "$HB solve clique h.clq --variant local-search --threads 1";
    const char *nodes = shell(text_format("%s --target known | grep nodes", search)).out;
    assert_contains(shell(text_format("%s --target 4", search)).out, nodes);
    assert_lacks(shell(search).out, nodes);
    assert_contains(shell("$HB solve clique gnp* --target known").errors, "the catalogue lacks");
    assert_int_equal(shell("$HB solve clique h.clq --target unknown").code, 2);
}

static void heuristics_repeat_after_a_timeout_with_the_same_seeds(void **state) {
    scratch_generate("uniform-40", 1);
    scratch_write("c.ini", "[experiment e]\nproblem = tsp\ninstances = uniform*\nseed = 7\n"
                           "variants = cpu-eax, cpu-2opt\nrepetitions = 3\ntime_limit = 0.05\n");
    assert_int_equal(shell("PATH=/nonexistent $HB run c.ini --out r --machine m").code, 0);
    rows found = scratch_rows("r/m.csv");
    assert_int_equal(found.count, 6);
    EACH (run, found) {
        assert_string_equal(run->status, "timeout");
        assert_near(text_to_number(run->seed), 6 + text_to_number(run->repetition));
    }
}

static void the_gap_and_a_long_tour_are_drawn(void **state) {
    require_program("gnuplot");
    scratch_generate("uniform-3500", 1);
    scratch_write("c.ini",
                  "[experiment e]\nproblem = tsp\ninstances = uniform*\nvariants = cpu-eax\n"
                  "repetitions = 2\nwarmups = 0\npopulation = 2\ngenerations = 5\n");
    outcome result = shell("$HB run c.ini --out r --machine m");
    assert_string_equal(result.errors, "");
    assert_contains(scratch_read("r/report/e_uniform-3500_gap.svg"), "gap to the best found");
    assert_contains(scratch_read("r/report/e_uniform-3500_best.svg"), "a sketch through");
    const row *run = scratch_rows("r/m.csv").items;
    assert_in_range(text_to_points(run->drawing).count, 2500, 3001);
    points timeline = text_to_points(run->timeline);
    assert_near(timeline.items[timeline.count - 1].y, text_to_number(run->value));
    assert_true(timeline.items[timeline.count - 1].x <= text_to_number(run->solve_seconds) + 1e-6);
}

int quality_tests(void) {
    GROUP(TEST(gaps_hits_and_times_match_values_worked_out_by_hand),
          TEST(a_known_target_comes_from_the_catalogue),
          TEST(heuristics_repeat_after_a_timeout_with_the_same_seeds),
          TEST(the_gap_and_a_long_tour_are_drawn));
}
