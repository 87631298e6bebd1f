#include "report/document.h"

#include "report/comparison_tables.h"
#include "report/findings.h"
#include "report/notes.h"
#include "report/page.h"
#include "report/paper_table.h"
#include "report/setup.h"
#include "report/tables.h"
#include "support/files.h"

static const char *guide[] = {
    "Five runs can show a large difference, but not one of a few per cent. An interval is made of "
    "those few times alone, so it tends to be too narrow, and it says nothing of other instances, "
    "machines or days. If it includes 1, the runs do not show which is faster.",
    "Bars and points are medians. Whiskers and bands run from the least run to the greatest, and "
    "on "
    "a speed-up over its 95% interval. Spread is the standard deviation over the mean.",
    "\">\" marks a lower bound, which comes from a time limit. \"<\" marks an upper bound, such as "
    "the whole time of a run that has no timeline. \"~\" marks a mean of both kinds. A variant "
    "that "
    "timed out has no mean, and its speed-up no interval.",
    "An exact solver has solved an instance if most of its runs ended with a proof. A heuristic, "
    "or "
    "any solver with a target, has solved it if most runs reached the reference value: the target, "
    "else the known value, else the best that any run found. The two are ranked apart.",
    "PAR2 is the mean time to solve, with twice the limit for an unsolved instance. The geometric "
    "mean is shifted by 1 s, and takes the limit for those.",
    "A heuristic's gap is its median distance from the known value. Its hits are the runs that "
    "reached the reference value, and its time to target is when they first had it. The basis of "
    "its speed-up says what the two sides have in common.",
    "The primal integral adds up a run's gap, as a share, over the time limit. It is 0 for a "
    "solver that has the best value at once, and the limit for one that never answers.",
    "The tests treat the instances as a sample of others like them, and give each solver one value "
    "for each instance. A pair's effect size is 1 if one solver is better on every instance where "
    "they differ, and 0 if neither tends to be. Kendall's W is 1 if every instance ranks the "
    "solvers alike."};

static void save_table(output *report, const experiment_results *gathered, const char *name,
                       grid table) {
    if (table.count > 1)
        grid_save_csv(&table,
                      output_path(report, text_format("%s_%s", gathered->stem, name), "csv"),
                      CSV_GUARD);
}

static void write_paper_table(output *report, page *document, const experiment_results *gathered) {
    const size_t mark = pool_mark();
    const matrix results = matrix_of(gathered, NULL);
    page_table(document, "By instance", paper_table_caption(&results), paper_table_of(&results));
    if (!results.cells)
        output_omit(
            report,
            text_format("%s has more than %d series, which is too many for a table by instance",
                        gathered->name, MOST_COLUMNS));
    pool_release(mark);
}

static void write_tests(output *report, page *document, const experiment_results *gathered) {
    const size_t mark = pool_mark();
    const comparisons compared = comparisons_of(gathered);
    const texts conclusions = conclusions_of(compared);
    if (conclusions.count)
        page_heading(document, "Tests across instances");
    EACH (conclusion, conclusions)
        page_paragraph(document, *conclusion);
    page_table(document, "", "", (grouped_table){table_of_ranks(compared)});
    page_table(document, "", "", (grouped_table){table_of_pairs(compared)});
    save_table(report, gathered, "tests", table_of_tests(compared));
    save_table(report, gathered, "tested_values", table_of_tested_values(compared));
    pool_release(mark);
}

static void write_experiment(output *report, page *document, const experiment_results *gathered,
                             const size_t *figures) {
    const size_t mark = pool_mark();
    page_section(document, gathered->name);
    write_paper_table(report, document, gathered);
    write_tests(report, document, gathered);
    for (question asked = 0; asked < QUESTION_COUNT; asked++, pool_release(mark)) {
        const experiment_results part = results_asking(gathered, asked);
        page_table(document, heading_of_scores(asked), "",
                   (grouped_table){table_of_scores(&part, NULL)});
    }
    page_figures(document, figures[0], figures[1]);
    const grid means = table_of_means(gathered);
    save_table(report, gathered, "means", means);
    page_table(document, "Mean solve time in milliseconds", "", (grouped_table){means});
    pool_release(mark);
    page_table(document, "In detail", "", (grouped_table){table_of_results(gathered, NULL)});
    pool_release(mark);
    page_list(document, notes_on_results(gathered, NULL));
    pool_release(mark);
}

static void write_setup(page *document, results_list gathered, const document_facts *facts) {
    const texts commands = setup_commands(gathered, facts->folder);
    page_paragraph(document, facts->setup);
    page_table(document, "Machines", "", (grouped_table){table_of_machines(gathered)});
    page_paragraph(
        document,
        commands.count > 1
            ? "To measure it all again and make this report, from the folder in which it was made:"
            : "To make this report from the rows:");
    page_commands(document, commands);
    EACH (source, facts->sources)
        page_paragraph(
            document,
            text_format("Published figures enter no speed-up or test, and come from: %s", *source));
}

const char *document_write(output *report, results_list gathered, const document_facts *facts) {
    texts titles = {0};
    APPEND(titles, "Findings");
    EACH (each, gathered)
        APPEND(titles, each->name);
    APPEND(titles, "Reading the figures");
    APPEND(titles, "Set-up");
    page document = page_open(
        report, text_format("Results: %s", basename(path_absolute(facts->folder))), titles);
    page_section(&document, titles.items[0]);
    const size_t mark = pool_mark(), *figures = facts->first_figures;
    for (size_t i = 0; i < gathered.count; i++, pool_release(mark))
        page_finding(&document, gathered.items[i].name, i + 2,
                     findings_of(&gathered.items[i], comparisons_of(&gathered.items[i])),
                     output_main_figure(report, figures[i], figures[i + 1]));
    for (size_t i = 0; i < gathered.count; i++)
        write_experiment(report, &document, &gathered.items[i], figures + i);
    page_section(&document, titles.items[titles.count - 2]);
    page_list(&document, (texts){guide, COUNT(guide)});
    page_list(&document, report->omissions);
    page_section(&document, titles.items[titles.count - 1]);
    write_setup(&document, gathered, facts);
    page_close(&document);
    return basename(document.html_path);
}
