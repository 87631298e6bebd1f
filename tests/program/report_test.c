#include "harness.h"
#include "support/files.h"

#define HEADER "experiment,problem,instance,baseline,variant,machine,status,value,solve_seconds\n"

static void the_reference_results_give_every_figure(void **state) {
    require_program("gnuplot");
    outcome result = shell("mkdir r && cp -r \"$ROOT\"/results/thesis/reference-*.csv "
                           "\"$ROOT/results/thesis/published\" r && $HB report r");
    assert_string_equal(result.errors, "");
    assert_int_equal(result.code, 0);
    const char *const figures[] = {"clique_time",
                                   "clique_speedup",
                                   "memory_peak-memory-mib_by-vertices",
                                   "ga_europe_convergence",
                                   "ga_matrix-20_time-per-generation-ms_by-population",
                                   "ga_europe_best"};
    for (size_t i = 0; i < COUNT(figures); i++)
        assert_int_equal(
            shell(text_format("cd r/report; f=%s; test -s $f.svg -a -s $f.png -a -s $f.pdf",
                              figures[i]))
                .code,
            0);
    assert_contains(scratch_read("r/report/clique_time.svg"), "cuda-ops on GT 640 (published)");
    assert_contains(scratch_read("r/report/clique_time.svg"), "684.24");
    assert_lacks(scratch_read("r/report/clique_speedup.svg"), "published");
    assert_contains(scratch_read("r/report/ga_europe_convergence.svg"), "cpu-ga = cuda-ga");
    assert_contains(scratch_read("r/report/memory_peak-memory-mib_by-vertices.csv"),
                    "the study's estimate (published)");
}

static void variants_with_different_defaults_have_a_speedup(void **state) {
    scratch_write("r/a.csv",
                  "options," HEADER
                  "moves=8,e,clique,g,a,a,m,optimal,4,6\nmoves=2,e,clique,g,a,b,m,optimal,4,2\n");
    assert_int_equal(shell("PATH=/nonexistent $HB report r").code, 0);
    assert_string_equal(scratch_cells("r/report/summary.csv", "variant,speedup"), "a| b|3");
}

static void tables_need_no_gnuplot_and_join_machines(void **state) {
    scratch_write(
        "r/a.csv", HEADER
        "e,clique,g,slow,slow,one,optimal,4,0.004\ne,clique,g,slow,slow,one,optimal,4,0.002\n"
        "e,clique,g,slow,fast,one,optimal,4,0.001\n");
    scratch_write("r/b.csv", HEADER "e,clique,g,slow,slow,two,timeout,3,10\n");
    scratch_write("r/report/mine.txt", "kept");
    outcome result = shell("PATH=/nonexistent $HB report r && PATH=/nonexistent $HB report r");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "make plots");
    const char *page = scratch_read("r/report/summary.md"),
               *table = scratch_read("r/report/summary.csv");
    assert_contains(page, "| g | slow | one | optimal | 4 | 2 | 3.00 ms | 3.00 ms | 47% |  |");
    assert_contains(page, "| 3.00x |");
    assert_contains(page, "| g | 4 | 3.00 | 1.00 | > 10000 |");
    assert_contains(table, "\"optimal\",4,2,0.003,0.003,0.002,0.004,0.00141421356,");
    assert_contains(table, "\"timeout\",3,0,,,,,,10,");
    assert_string_equal(scratch_read("r/report/mine.txt"), "kept");
}

static void a_broken_file_is_named_and_the_rest_reported(void **state) {
    const char *const cases[][2] = {
        {HEADER "e,clique,g,v,v,m,optimal,4,1\ne,clique,g,v", "bad.csv:3: this row has 4 fields"},
        {HEADER "e,clique,g,v,v,m,optimal,4,soon\n", "bad.csv:2: solve_seconds must be a number"},
        {HEADER "e,clique,g,v,v,m,fine,4,1\n", "bad.csv:2: unknown status 'fine'"},
        {HEADER "e,clique,\"g,v,v,m,optimal,4,1\n", "bad.csv:2: a quote"},
        {"format," HEADER "2,e,clique,g,v,v,m,optimal,4,1\n",
         "bad.csv:2: results format 2 needs a newer"},
        {"a,b\n1,2\n", "bad.csv:1: expected a header"}};
    scratch_write("r/good.csv", HEADER "e,clique,sound,v,v,m,optimal,4,1\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_write("r/bad.csv", cases[i][0]);
        outcome result = shell("PATH=/nonexistent $HB report r");
        assert_int_equal(result.code, 2);
        assert_contains(result.errors, cases[i][1]);
        assert_contains(result.out, "sound");
    }
}

static void names_stay_text_everywhere(void **state) {
    require_program("gnuplot");
    scratch_write("g/=a_b^c, \"d\" <e>&\\n `touch ran`.clq", "p edge 2 1\ne 1 2\n");
    scratch_write("c.ini", "[experiment `touch ran` @N|*x*]\nproblem = clique\ninstances = "
                           "g\nvariants = cpu-seq, cpu-bnb\nrepetitions = 1\n");
    outcome result = shell(
        "$HB run c.ini --out '|touch ran' --machine '+1 $(touch ran)' && mv '|touch ran' out");
    assert_string_equal(result.errors, "");
    assert_int_equal(result.code, 0);
    assert_false(path_exists(scratch_path("ran")));
    const char *drawing = scratch_read("out/report/touch-ran-n-x_time.svg");
    assert_contains(drawing, "=a_b^c, \"d\" &lt;e>&amp;\\n `touch ran`");
    assert_contains(drawing, "`touch ran` @N|*x*");
    assert_contains(scratch_read("out/report/summary.md"), "## \\`touch ran\\` @N\\|\\*x\\*");
    assert_contains(scratch_read("out/+1 $(touch ran).csv"), ",\"'=a_b^c, \"\"d\"\"");
    assert_string_equal(scratch_rows("out/+1 $(touch ran).csv").items[0].machine,
                        "+1 $(touch ran)");
}

#define AWKWARD "=a_b \"\"q\"\" <b>'s</b> 50% `x` $y$ {z} \\n & #1 ~^ [\u03B1] \u00E9 --"

static void write_awkward_results(void) {
    texts lines = {0};
    for (int i = 0; i < 120; i++)
        APPEND(lines, text_format("\"%s\",clique,\"%s%d\",slow,%s,\"%s\",optimal,4,%d", AWKWARD,
                                  i < 6 ? "(" AWKWARD : "[g", i / 6,
                                  i % 2 ? "slow" : "\"" AWKWARD "\"", AWKWARD, i + 1));
    scratch_write("r/a.csv", text_format(HEADER "%s\n", text_join(lines, "\n")));
}

static void the_page_holds_everything_and_names_stay_text(void **state) {
    require_program("gnuplot");
    write_awkward_results();
    outcome result = shell("$HB report r");
    assert_string_equal(result.errors, "");
    const char *html = scratch_read("r/report/index.html");
    assert_contains(html, "=a_b &#34;q&#34; &#60;b&#62;&#39;s&#60;/b&#62; 50% `x`");
    assert_lacks(html, "<b>");
    const char *const parts[] = {"_cactus.pdf", "_profile.pdf", "_scatter_",
                                 "hardbench-checked report r</pre>", "3 timed runs"};
    for (size_t i = 0; i < COUNT(parts); i++)
        assert_contains(html, parts[i]);
    for (const char *link = html; (link = strstr(link, " src=\"")); link++)
        assert_true(text_starts(link, " src=\"data:"));
    assert_contains(scratch_read("r/report/scores.csv"), "\n\"'=a_b");
}

static void the_latex_compiles(void **state) {
    require_program("pdflatex");
    write_awkward_results();
    outcome result = shell("PATH=/nonexistent $HB report r >/dev/null && cd r/report &&\n"
                           "pdflatex -halt-on-error report.tex && cat *_times.tex");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "\\toprule");
    assert_contains(result.out, "=a\\_b \\texttt{\\char34}q\\texttt{\\char34} \\textless{}b");
}

static void thread_scaling_is_drawn_against_the_fewest(void **state) {
    require_program("gnuplot");
    scratch_write(
        "r/a.csv",
        "sweep," HEADER
        "threads=1,e,clique,g,v,v,m,optimal,4,12\nthreads=4,e,clique,g,v,v,m,optimal,4,4\n");
    assert_int_equal(shell("$HB report r && test -s r/report/e_scaling.svg").code, 0);
    assert_contains(scratch_read("r/report/e_scaling.csv"), "\"g: v\",1,4,3,3,3,");
}

static void a_swept_option_gets_time_speedup_and_quality(void **state) {
    scratch_write("r/a.csv",
                  "sweep,exact," HEADER
                  "n=1,no,e,clique,g,a,a,m,feasible,4,6\nn=1,no,e,clique,g,a,b,m,feasible,4,3\n"
                  "n=8,no,e,clique,g,a,a,m,feasible,5,20\nn=8,no,e,clique,g,a,b,m,feasible,5,4\n");
    assert_int_equal(shell("PATH=/nonexistent $HB report r").code, 0);
    assert_contains(scratch_read("r/report/e_g_time_by-n.csv"), ",8,20,20,20,");
    assert_contains(scratch_read("r/report/e_g_speedup_by-n.csv"), ",8,5,5,5,");
    assert_contains(scratch_read("r/report/e_g_quality_by-n.csv"), ",1,20,20,20,");
}

static void a_sweep_of_two_options_is_drawn_as_lines(void **state) {
    require_program("gnuplot");
    assert_int_equal(
        shell("mkdir r && cp \"$ROOT\"/results/islands/reference-*.csv r && $HB report r").code, 0);
    const char *figure = "r/report/sat_cnf-100-600_speedup_by-islands.svg";
    /* A path through all four points, for each size of island. */
    assert_string_equal(
        shell(text_format("grep -cE \"rgb.230.*M[0-9.,]+( L[0-9.,]+){3} *'\" %s", figure)).out,
        "2");
    assert_contains(scratch_read(figure), ">1056<");
}

int report_tests(void) {
    GROUP(TEST(the_reference_results_give_every_figure),
          TEST(tables_need_no_gnuplot_and_join_machines),
          TEST(a_broken_file_is_named_and_the_rest_reported), TEST(names_stay_text_everywhere),
          TEST(the_page_holds_everything_and_names_stay_text), TEST(the_latex_compiles),
          TEST(variants_with_different_defaults_have_a_speedup),
          TEST(a_swept_option_gets_time_speedup_and_quality),
          TEST(a_sweep_of_two_options_is_drawn_as_lines),
          TEST(thread_scaling_is_drawn_against_the_fewest));
}
