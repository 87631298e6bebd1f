#include "report/output.h"

#include "hardbench.h"
#include "support/files.h"
#include "support/kept.h"

#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A line for each file: its name and, once the report is whole, a tab and its CRC. */
#define MANIFEST ".generated"

/* Added to a name that someone else's file has. */
#define SECOND_NAME "_hardbench"

static const char *manifest_path(const output *report) {
    return text_format("%s/" MANIFEST, report->folder);
}

/* A PDF holds the date, and two reports of the same rows should not differ in anything else. */
static const char *crc_of(const char *path) {
    return fnmatch("*.pdf", path, 0) == 0 ? "" : text_format("%08lx", file_crc(path));
}

static bool is_newer(const char *path, const char *other) {
    struct stat one, two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_mtime > two.st_mtime;
}

static void remove_generated(const output *report, const char *line) {
    const texts fields = text_split(line, "\t");
    if (!fields.count)
        return;
    const char *path = text_format("%s/%s", report->folder, basename(fields.items[0]));
    if (fields.count > 1 ? path_exists(path) && !same(crc_of(path), fields.items[1])
                         : is_newer(path, manifest_path(report)))
        printf("Note: %s was changed after the last report, and is kept as %s\n", basename(path),
               file_move_aside(path, text_format("%s/previous", report->folder)));
    else if (unlink(path) != 0 && errno != ENOENT)
        fail_to("remove", path);
}

output output_open(const char *folder) {
    folder_create(folder);
    /* An absolute path cannot begin with the '<' or '|' that gnuplot takes for a command. */
    output report = {.folder = path_absolute(folder)};
    lock_take(&report.guard, text_format("%s/.lock", report.folder), INFINITY);
    texts old = text_split(file_glimpse(manifest_path(&report)), "\r\n");
    EACH (line, old)
        remove_generated(&report, *line);
    report.manifest = file_create(manifest_path(&report));
    return report;
}

void output_close(output *report) {
    file_close(report->manifest, manifest_path(report));
    texts names = text_split(file_glimpse(manifest_path(report)), "\n"), lines = {0};
    EACH (name, names)
        APPEND(lines,
               text_format("%s\t%s\n", *name, crc_of(text_format("%s/%s", report->folder, *name))));
    file_replace(manifest_path(report), text_join(lines, ""));
    lock_release(&report->guard);
}

static const char *free_name(const output *report, const char *name, texts extensions) {
    struct stat facts;
    EACH (extension, extensions) {
        const char *path = text_format("%s/%s.%s", report->folder, name, *extension);
        if (lstat(path, &facts) != 0)
            continue;
        printf("Note: %s is not the report's, and is left as it is.\n", path);
        return text_format("%s" SECOND_NAME, name);
    }
    return name;
}

/* Enters the files of one name in the manifest, before any of them exists. */
static const char *claim(output *report, const char *name, texts extensions) {
    for (const char *tried = NULL; tried != name;)
        name = free_name(report, tried = name, extensions);
    EACH (extension, extensions)
        fprintf(report->manifest, "%s.%s\n", name, *extension);
    file_flush(report->manifest, manifest_path(report));
    return name;
}

const char *output_path(output *report, const char *name, const char *extension) {
    return text_format("%s/%s.%s", report->folder, claim(report, name, (texts){&extension, 1}),
                       extension);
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

void output_omit(output *report, const char *reason) {
    APPEND_KEPT(report->omissions, kept_text(reason));
}

const figure *output_main_figure(const output *report, size_t first, size_t end) {
    const figure *found = NULL;
    for (const figure *each = report->figures.items + first; first < end; first++, each++)
        if (each->drawn && (!found || each->prominence > found->prominence))
            found = each;
    return found;
}

static void draw(output *report, const char *script, figure drawn, const char *data) {
    const char *program = path_of_shipped(text_format("plots/%s.gp", script));
    if (!program) {
        report->undrawn =
            "the plots/ folder was not found; set HARDBENCH_HOME to the folder that holds it";
        return;
    }
    const char *words[] = {"gnuplot", "-d", "-c", program, data, NULL};
    if (report->figures.count - report->awaited >= (size_t)hb_usable_cores())
        await_next(report);

    int code = posix_spawnp(&drawn.gnuplot, words[0], NULL, NULL, (char *const *)words, environ);
    if (code)
        report->undrawn = kept_text(text_format(
            "cannot start gnuplot: %s. Install it, then run 'make plots' or 'hardbench report'",
            strerror(code)));
    else
        APPEND_KEPT(report->figures, drawn);
}

void output_figure(output *report, const char *script, const char *name, int prominence,
                   const grid *data) {
    if (data->count < 2)
        return;
    EACH (line, *data)
        EACH (cell, *line)
            *cell = as_gnuplot_data(*cell);
    name = claim(report, name, (texts){(const char *[]){"csv", "svg", "png", "pdf"}, 4});
    const char *path = text_format("%s/%s.csv", report->folder, name);
    grid_save_csv(data, path, ' ');
    if (!report->undrawn)
        draw(report, script, (figure){kept_text(name), prominence}, path);
}
