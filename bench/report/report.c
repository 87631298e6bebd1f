#include "report/report.h"

#include "report/figures.h"
#include "report/published.h"
#include "report/tables.h"
#include "results/store.h"
#include "support/files.h"

#define CSV_FILES "*.[cC][sS][vV]"

static void show_on_terminal(const study *gathered, const char *featured) {
    grid table = table_of_study(gathered, featured);
    texts notes = notes_on_study(gathered, featured);
    if (table.count > 1 || notes.count)
        printf("\n%s\n", text_on_one_line(gathered->name));
    if (table.count > 1)
        grid_print(&table, stdout);
    EACH (note, notes)
        printf("  %s\n", text_on_one_line(*note));
}

static void write_study(output *report, const study *gathered, FILE *page) {
    fprintf(page, "\n## %s\n\n", markdown_escaped(gathered->name));
    grid means = table_of_means(gathered), details = table_of_study(gathered, NULL);
    if (details.count > 1) {
        grid_save_csv(&means, output_path(report, text_format("%s_means.csv", gathered->stem)),
                      CSV_GUARD);
        fputs("Mean solve time in milliseconds:\n\n", page);
        grid_print_markdown(&means, page);
        fputs("\nIn detail:\n\n", page);
        grid_print_markdown(&details, page);
        fputc('\n', page);
    }
    texts notes = notes_on_study(gathered, NULL);
    EACH (note, notes)
        fprintf(page, "- %s\n", markdown_escaped(*note));
    size_t drawn = report->figures.count;
    draw_bars(report, gathered);
    draw_curves(report, gathered);
    for (; drawn < report->figures.count; drawn++)
        fprintf(page, "\n![%s](%s.png)\n", report->figures.items[drawn],
                report->figures.items[drawn]);
}

static void write_page(output *report, studies gathered, texts sources) {
    const char *path = output_path(report, "summary.md");
    FILE *page = file_create(path);
    fputs(
        "# Results\n\nBars and points are medians; whiskers and bands run from the least to the "
        "greatest run. Spread is the standard deviation over the mean. A speed-up divides medians "
        "from one machine. \">\" marks a bound that comes from a time limit. A heuristic's gap is "
        "its median distance from the known value; its hits and median time to target count the "
        "runs that met their target, or without one the known value.\n\n",
        page);
    grid machines = table_of_machines(gathered);
    grid_print_markdown(&machines, page);
    EACH (source, sources)
        fprintf(page, "\nPublished figures are means, enter no speed-up, and come from: %s\n",
                markdown_escaped(*source));
    EACH (each, gathered)
        write_study(report, each, page);
    file_close(page, path);
}

int report_write(const char *folder, const char *featured) {
    results_files files = {0};
    texts paths = files_matching(folder, CSV_FILES), sources = {0};
    bool all_read = true;
    EACH (path, paths) {
        results_file file = {
            .path = featured && same(basename(*path), basename(featured)) ? featured : *path};
        if (store_load(*path, &file.loaded))
            APPEND(files, file);
        else
            all_read = false;
    }
    studies gathered = studies_gather(files);
    if (!gathered.count)
        fail(EXIT_BAD_INPUT, "%s: %s", folder,
             path_is_folder(folder) ? "no CSV file in this folder holds results" : "not a folder");
    paths = files_matching(folder, "published/" CSV_FILES);
    EACH (path, paths)
        all_read = published_add(*path, gathered, &sources) && all_read;
    EACH (each, gathered)
        show_on_terminal(each, featured);
    file_flush(stdout, "standard output");

    const char *place =
        text_format("%s%sreport", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    output report = output_open(place);
    grid everything = table_of_everything(gathered);
    grid_save_csv(&everything, output_path(&report, "summary.csv"), CSV_GUARD);
    write_page(&report, gathered, sources);
    output_close(&report);
    if (featured)
        printf("\nRows: %s", featured);
    printf("\nReport: %s/summary.md, with %zu figures as SVG, PNG and PDF\n", place,
           report.figures.count);
    if (report.undrawn)
        printf("Figures were not drawn: %s.\n", report.undrawn);
    if (!all_read)
        complain("hardbench: the report leaves out the files named above");
    return !all_read ? EXIT_BAD_INPUT : report.failed ? EXIT_FAILED : EXIT_ANSWERED;
}
