/* What a paper takes from the report, and the page that shows it. */
#include "harness.h"
#include "support/files.h"

#define HEADER                                                                                     \
    "experiment,problem,machine,options,instance,variant,exact,seed,status,value,solve_seconds,"   \
    "timeline\n"

/* On instance i, `a` always reaches 100, `b` is i for each seed behind it, and `c` three times as
 * far, except on the first. All have 200 after 1 s, and their last value after 1 s more for each
 * seed. */
static void write_race(int instances) {
    texts lines = {0};
    for (int i = 1; i <= instances; i++)
        for (int solver = 0; solver < 3; solver++)
            for (int seed = 1; seed <= 2; seed++) {
                const int value = 100 + seed * (int[]){0, i, i > 1 ? 3 * i : 0}[solver];
                APPEND(lines,
                       text_format("e,tsp,m,time_limit=10,i%d,%c,no,%d,timeout,%d,10,1=200 %d=%d",
                                   i, 'a' + solver, seed, value, 1 + seed, value));
            }
    scratch_write("r/m.csv", text_format(HEADER "%s\n", text_join(lines, "\n")));
}

static const char *report_in_markdown(void) {
    assert_int_equal(shell("PATH=/nonexistent $HB report r").code, 0);
    return scratch_read("r/report/summary.md");
}

static void the_usual_table_marks_winners_and_sums_up(void **state) {
    write_race(8);
    scratch_write("r/published/p.csv",
                  "experiment,instance,variant,machine,mean_ms,source\ne,i2,old,VAX,1234,A book\n");
    const char *page = report_in_markdown(), *latex = scratch_read("r/report/e_table.tex");
    assert_contains(page, "| i2 | 100 | **100** | **100.0 \u00B1 0.0** | 0% | 2/2 | **2.50 s** | "
                          "102 | 103.0 \u00B1 1.4 | 3.00% | 0/2 | missed | 106 |");
    assert_contains(page, "| 8 wins | 8 wins | 0% | 16/16 | 8 wins | 0 wins | 0 wins | 6.75% | "
                          "0/16 | 0 wins | 1 win |");
    assert_contains(latex, "i2 & 100 & \\textbf{100} & \\textbf{100.0 $\\pm$ 0.0} & 0\\% & 2/2");
    assert_contains(latex, "old on VAX (published)");
    assert_contains(latex, "& 1.234 s");
    assert_contains(scratch_read("r/report/index.html"), "100.0 \u00B1 0.0</strong>");
}

static void a_verdict_needs_enough_instances(void **state) {
    write_race(8);
    const char *page = report_in_markdown();
    assert_contains(page, "By mean gap over 8 instances, a has the best mean rank.");
    assert_contains(page, "shows that a is better than b and c");
    assert_contains(page, "| mean gap | a | b | 8 | 0 | 1.00 | 0.0078 | 0.023 | better |");
    assert_contains(page, "| time to target | c | b | 1 | 0 | 1.00 | 1.0 | 1.0 | not shown |");
    write_race(5);
    page = report_in_markdown();
    assert_contains(page, "With 5 instances, this says little about others.");
    assert_lacks(page, "is better than");
    assert_lacks(page, "significantly");
}

static void anytime_figures_follow_the_timelines(void **state) {
    write_race(2);
    report_in_markdown();
    /* No answer for 1 s, and then a gap of a half for 1.5 s on average. */
    assert_contains(scratch_cells("r/report/scores.csv", "variant,primal_integral_seconds"),
                    "a|1.75 ");
    const char *shares = scratch_cells("r/report/e_targets.csv", "name,y");
    assert_contains(shares, "a|0 a|50");
    assert_contains(shares, "a|100 b|0");
    /* The gaps of b, which are 1%, 2%, 2% and 4%, meet 4, 3, 3 and 2 of the eight targets. */
    assert_contains(shares, "b|37.5 c|0");
    const char *gaps = scratch_cells("r/report/e_i2_gap.csv", "name,y,low,high");
    assert_contains(gaps, "b|3|2|4 c|100|100|100");
}

static void a_bound_stands_in_for_an_unknown_optimum(void **state) {
    scratch_write("r/m.csv",
                  "bound," HEADER "90,e,tsp,m,,i,a,no,1,feasible,101,1,\n100,e,tsp,m,,i,a,no,2,"
                  "feasible,101,1,\n,e,tsp,m,,i,b,no,1,feasible,110,1,\n");
    const char *page = report_in_markdown();
    assert_contains(page, "| i | 101 | 100 | **101** |");
    assert_contains(page, "\\< 10.0%");
    assert_string_equal(scratch_cells("r/report/summary.csv", "variant,gap_to_bound_percent"),
                        "a|1 b|10");
    assert_contains(
        shell("$HB solve tsp \"$ROOT/instances/tsp/europe.tsp\" --set generations=0").out,
        "% above the optimum");
}

static void a_variant_has_one_colour_and_a_lone_bar_is_not_drawn(void **state) {
    scratch_write("r/m.csv",
                  HEADER "e,clique,m,,g,a,yes,1,optimal,4,1,\ne,clique,m,,g,b,yes,1,optimal,4,2,\n"
                         "f,clique,m,,g,b,yes,1,optimal,4,1,\nf,clique,m,,g,c,yes,1,optimal,4,2,\n"
                         "g,clique,m,,g,c,yes,1,optimal,4,1,\n");
    report_in_markdown();
    assert_string_equal(scratch_cells("r/report/e_time.csv", "name,colour"), "a|1 b|2");
    assert_string_equal(scratch_cells("r/report/f_time.csv", "name,colour"), "b|2 c|3");
    assert_false(path_exists(scratch_path("r/report/g_time.csv")));
}

static void the_page_works_in_a_browser(void **state) {
    require_program("gnuplot");
    require_program("chromium");
    write_race(8);
    const outcome seen = shell(
        "$HB report r >/dev/null && cat r/report/index.html \"$ROOT/tests/page_probe.html\" "
        ">probed.html &&\n"
        "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
        "--window-size=1280,900 --dump-dom probed.html | grep '^probe: '");
    assert_string_equal(seen.out, "probe: headings Findings e Reading the figures Set-up\n"
                                  "probe: a figure on the first screen true\n"
                                  "probe: broken figures 0\n"
                                  "probe: broken links 0\n"
                                  "probe: too wide false\n"
                                  "probe: sorted i8");
}

/* Each block of code is saved under the last file name that the text before it gives. */
static void the_tutorial_ends_in_a_paper(void **state) {
    require_program("gnuplot");
    require_program("pdflatex");
    const outcome result =
        shell("awk -F'`' '/^```sh/ { name = \"steps.sh\" } /^```/ { inside = !inside; next }\n"
              "  inside { print >name } !inside { for (i = 2; i < NF; i += 2) if ($i ~ /\\./) name "
              "= $i }' "
              "\"$ROOT/docs/tutorial.md\" &&\n"
              "printf 'repetitions = 1\\nwarmups = 0\\n' >>cut.ini && sed -i 's/k=50000/k=5000/' "
              "metropolis.py &&\n"
              "mkdir bin && ln -s \"$HB\" bin/hardbench && PATH=$PWD/bin:$PATH sh -e steps.sh &&\n"
              "pdflatex -halt-on-error paper.tex");
    assert_int_equal(result.code, 0);
    assert_contains(scratch_read("results/cut/report/temperatures_table.tex"), "random240 & ");
    assert_contains(scratch_read("results/cut/report/temperatures_conclusions.tex"),
                    "is better than");
}

int paper_tests(void) {
    GROUP(TEST(the_usual_table_marks_winners_and_sums_up), TEST(a_verdict_needs_enough_instances),
          TEST(anytime_figures_follow_the_timelines),
          TEST(a_variant_has_one_colour_and_a_lone_bar_is_not_drawn),
          TEST(a_bound_stands_in_for_an_unknown_optimum), TEST(the_page_works_in_a_browser),
          TEST(the_tutorial_ends_in_a_paper));
}
