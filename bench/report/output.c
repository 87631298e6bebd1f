#include "report/output.h"

#include "hardbench.h"
#include "support/files.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define MANIFEST ".generated"

output output_open(const char *folder) {
    folder_create(folder);
    /* An absolute path cannot begin with the '<' or '|' that gnuplot takes for a command. */
    output report = {.folder = path_absolute(folder)};
    report.lock = file_lock(text_format("%s/.lock", report.folder), true);
    const char *manifest = text_format("%s/" MANIFEST, report.folder);
    texts old = {0};
    if (path_exists(manifest) && file_lines(manifest, &old))
        EACH (name, old) {
            const char *path = text_format("%s/%s", report.folder, basename(*name));
            if (**name && unlink(path) != 0 && errno != ENOENT)
                fail_to("remove", path);
        }
    report.manifest = file_create(manifest);
    return report;
}

void output_close(output *report) {
    file_close(report->manifest, text_format("%s/" MANIFEST, report->folder));
    close(report->lock);
}

const char *output_path(output *report, const char *name) {
    fprintf(report->manifest, "%s\n", name);
    return text_format("%s/%s", report->folder, name);
}

/* gnuplot cuts a field at these even inside quotes, but reads them back from octal escapes. */
static const char *as_gnuplot_data(const char *text) {
    enum { ESCAPE_SIZE = sizeof "\\000" };
    char *safe = pool_array(strlen(text) + 1, ESCAPE_SIZE), *end = safe;
    for (const char *letter = text_on_one_line(text); *letter; letter++)
        end += snprintf(end, ESCAPE_SIZE, strchr("\"\\,", *letter) ? "\\%03o" : "%c", *letter);
    return safe;
}

static void await_next(output *report) {
    figure *oldest = &report->figures.items[report->awaited++];
    int ending = 0;
    oldest->drawn = waitpid(oldest->gnuplot, &ending, 0) > 0 && ending == 0;
    if (!oldest->drawn)
        complain("%s/%s.csv: gnuplot could not draw this", report->folder, oldest->name);
    report->failed |= !oldest->drawn;
}

size_t output_await_figures(output *report) {
    while (report->awaited < report->figures.count)
        await_next(report);
    size_t drawn = 0;
    EACH (each, report->figures)
        drawn += each->drawn;
    return drawn;
}

static void draw(output *report, const char *script, const char *name, const char *data) {
    const char *program = path_of_shipped(text_format("plots/%s.gp", script));
    if (!program) {
        report->undrawn =
            "the plots/ folder was not found; set HARDBENCH_HOME to the folder that holds it";
        return;
    }
    output_path(report, text_format("%s.svg", name));
    output_path(report, text_format("%s.png", name));
    output_path(report, text_format("%s.pdf", name));
    const char *words[] = {"gnuplot", "-d", "-c", program, data, NULL};
    if (report->figures.count - report->awaited >= (size_t)hb_usable_cores())
        await_next(report);
    pid_t child;
    int code = posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ);
    if (code)
        report->undrawn = text_format("cannot start gnuplot: %s. Install it, then run "
                                      "'make plots' or 'hardbench report'",
                                      strerror(code));
    else
        APPEND(report->figures, (figure){.name = name, .gnuplot = child});
}

void output_figure(output *report, const char *script, const char *name, const grid *data) {
    if (data->count < 2)
        return;
    EACH (line, *data)
        EACH (cell, *line)
            *cell = as_gnuplot_data(*cell);
    const char *path = output_path(report, text_format("%s.csv", name));
    grid_save_csv(data, path, ' ');
    if (!report->undrawn)
        draw(report, script, name, path);
}
