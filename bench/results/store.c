#include "results/store.h"

#include "support/files.h"

#include <math.h>

/* The results that come with the project are named so. */
#define REFERENCE_PREFIX "reference-"

static void set_aside(const char *path, const char *folder, const char *machine) {
    folder_create(text_format("%s/previous", folder));
    const char *kept;
    int number = 1;
    do
        kept = text_format("%s/previous/%s-%d.csv", folder, machine, number++);
    while (path_exists(kept));
    if (rename(path, kept) != 0)
        fail_to("move aside", path);
    printf("The earlier results of this machine are now in %s\n", kept);
}

static FILE *start_file(const char *path) {
    FILE *file = file_create(path);
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        fprintf(file, "%s%c", row_columns[c].name, c + 1 < ROW_COLUMN_COUNT ? ',' : '\n');
    file_flush(file, path);
    return file;
}

store store_create(const char *folder, const char *machine) {
    const char *path = text_format("%s/%s.csv", folder, machine);
    if (path_exists(path)) {
        if (strncmp(machine, REFERENCE_PREFIX, strlen(REFERENCE_PREFIX)) == 0)
            fail(EXIT_BAD_INPUT, "%s: these are reference results; choose another machine name",
                 path);
        set_aside(path, folder, machine);
    }
    folder_create(folder);
    return (store){.path = path, .file = start_file(path)};
}

void store_append(store *results, row run) {
    run.format = text_of_number(RESULTS_FORMAT);
    APPEND(results->written, run);
    record_write(results->file, run.cells, ROW_COLUMN_COUNT, CSV_GUARD);
    file_flush(results->file, results->path);
}

void store_rewrite(store *results) {
    const char *draft = text_format("%s.new", results->path);
    FILE *file = start_file(draft);
    EACH (run, results->written)
        record_write(file, run->cells, ROW_COLUMN_COUNT, CSV_GUARD);
    file_flush(file, draft);
    if (rename(draft, results->path) != 0)
        fail_to("replace", results->path);
    store_close(results);
    results->file = file;
}

void store_close(store *results) {
    file_close(results->file, results->path);
}

static const char *fault_in(const row *run) {
    if (text_to_number(run->format) > RESULTS_FORMAT)
        return text_format("results format %s needs a newer hardbench", run->format);
    if (row_answered(run))
        return text_to_number(run->solve_seconds) >= 0 ? NULL
                                                       : "solve_seconds is missing or negative";
    for (hb_status status = 0; hb_status_name(status); status++)
        if (row_is(run, status))
            return NULL;
    return text_format("unknown status '%.40s'", text_on_one_line(run->status));
}

bool store_load(const char *path, rows *loaded) {
    *loaded = (rows){0};
    records read;
    if (!records_read(path, row_columns, ROW_COLUMN_COUNT, &read))
        return false;
    EACH (line, read) {
        row run;
        memcpy(run.cells, line->fields, sizeof run.cells);
        const char *fault = fault_in(&run);
        if (fault) {
            complain("%s:%zu: %s", path, line->line, fault);
            return false;
        }
        APPEND(*loaded, run);
    }
    return true;
}
