#include "results/store.h"

#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* The results that come with the project are named so. */
#define REFERENCE_PREFIX "reference-"
#define SHARD_MARK ".shard-"

const char *store_path(const char *folder, const char *machine, hb_share shard) {
    return shard.count > 1 ? text_format("%s/%s" SHARD_MARK "%u-of-%u.csv", folder, machine,
                                         shard.index, shard.count)
                           : text_format("%s/%s.csv", folder, machine);
}

const char *store_family(const char *path) {
    for (const char *mark = path; (mark = strstr(mark, SHARD_MARK)); mark++)
        if (fnmatch(SHARD_MARK "+([0-9])-of-+([0-9]).csv", mark, FNM_EXTMATCH) == 0)
            return text_format("%.*s.csv", (int)(mark - path), path);
    return path;
}

texts store_relatives(const char *path) {
    texts all = files_matching(path_folder(path), "*.csv"), relatives = {0};
    EACH (other, all)
        if (!same(basename(*other), basename(path)) &&
            same(basename(store_family(*other)), basename(store_family(path))))
            APPEND(relatives, *other);
    return relatives;
}

static const char *header(void) {
    texts names = {0};
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        APPEND(names, row_columns[c].name);
    return text_join(names, ",");
}

/* Of a line as it is written here, where every text is in quotes and the last is not empty. */
static bool is_cut_short(const char *line) {
    size_t fields = 1;
    bool quoted = false;
    for (const char *at = line; *at; at++) {
        quoted ^= *at == '"';
        fields += *at == ',' && !quoted;
    }
    return quoted || fields < ROW_COLUMN_COUNT || line[strlen(line) - 1] == ',';
}

static bool ends_its_line(const char *path) {
    FILE *file = fopen(path, "re");
    bool ended = file && fseek(file, -1, SEEK_END) == 0 && fgetc(file) == '\n';
    if (file)
        fclose(file);
    return ended;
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

/* Says in `native` whether the file has just this build's columns. */
static bool load(const char *path, rows *loaded, bool *native) {
    *loaded = (rows){0};
    texts lines;
    records read;
    /* Asked first, since a run may be adding to the file. */
    bool ended = ends_its_line(path);
    if (!file_lines(path, &lines))
        return false;
    *native = !lines.count || same(lines.items[0], header());
    if (*native && lines.count > 1 && !ended && is_cut_short(lines.items[lines.count - 1]))
        complain("%s:%zu: note: a run was stopped while writing this row, which is left out", path,
                 lines.count--);
    if (!lines.count)
        return true;
    if (!records_parse(path, lines, row_columns, ROW_COLUMN_COUNT, &read))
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

bool store_load(const char *path, rows *loaded) {
    return load(path, loaded, &(bool){false});
}

static const char *hidden_beside(const char *path, const char *extension) {
    return text_format("%s/.%s.%s", path_folder(path), basename(path), extension);
}

static int lock_results(const char *path) {
    int lock = file_lock(hidden_beside(path, "lock"), false);
    if (lock < 0)
        fail(EXIT_FAILED,
             "%s: another run is writing this file; wait for it, or choose another "
             "--machine or --out",
             path);
    return lock;
}

/* Returns a free name in the folder previous/. */
static const char *place_aside(const char *path) {
    const char *folder = text_format("%s/previous", path_folder(path)), *kept;
    folder_create(folder);
    int number = 1;
    do
        kept = text_format("%s/%s-%d.csv", folder, path_stem(path), number++);
    while (path_exists(kept));
    return kept;
}

static void set_aside(const char *path) {
    const char *kept = place_aside(path);
    if (rename(path, kept) != 0)
        fail_to("move aside", path);
    printf("The earlier rows of %s are now in %s\n", basename(path), kept);
}

static void start_afresh(const char *path) {
    if (path_exists(path))
        set_aside(path);
    /* A shard leaves the others' files alone, since they may be running. */
    texts shards = same(path, store_family(path)) ? store_relatives(path) : (texts){0};
    EACH (shard, shards) {
        int lock = lock_results(*shard);
        set_aside(*shard);
        close(lock);
    }
}

static void open_for_appending(store *results) {
    results->file = open(results->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (results->file < 0)
        fail_to("write", results->path);
}

static void write_row(FILE *file, row run) {
    size_t mark = pool_mark();
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        run.cells[c] = text_on_one_line(run.cells[c]);
    record_write(file, run.cells, ROW_COLUMN_COUNT, CSV_GUARD);
    pool_release(mark);
}

/* The file as it was also gets the name `copy`, unless that is NULL. */
static void rewrite(store *results, const char *copy) {
    const char *draft = hidden_beside(results->path, "new");
    FILE *file = file_create(draft);
    fprintf(file, "%s\n", header());
    EACH (run, results->held)
        write_row(file, *run);
    if (fflush(file) != 0 || ferror(file) || fsync(fileno(file)) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        fail_to("write", results->path);
    }
    file_close(file, draft);
    if ((copy && rename(results->path, copy) != 0) || rename(draft, results->path) != 0)
        fail_to("replace", results->path);
    results->changed = false;
}

store store_open(const char *path, bool fresh) {
    if (path_exists(path) && text_starts(basename(path), REFERENCE_PREFIX))
        fail(EXIT_BAD_INPUT, "%s: these are reference results; choose another machine name", path);
    folder_create(path_folder(path));
    store results = {.path = path, .lock = lock_results(path)};
    bool native = true;
    if (fresh)
        start_afresh(path);
    else if (path_exists(path) && !load(path, &results.held, &native))
        fail(EXIT_BAD_INPUT, "Mend that, or pass --fresh to set the file aside and start anew.");
    const char *copy = native ? NULL : place_aside(path);
    if (!native || !ends_its_line(path))
        rewrite(&results, copy);
    if (copy)
        printf("%s now has this version's columns; it is kept as it was in %s\n", path, copy);
    open_for_appending(&results);
    return results;
}

void store_save(store *results) {
    if (!results->changed)
        return;
    rewrite(results, NULL);
    close(results->file);
    open_for_appending(results);
}

void store_append(store *results, row run) {
    store_save(results);
    char *line = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&line, &length);
    if (!memory)
        fail_to("write", results->path);
    write_row(memory, run);
    file_close(memory, results->path);
    off_t before = lseek(results->file, 0, SEEK_END);
    for (size_t done = 0; done < length;) {
        ssize_t written = write(results->file, line + done, length - done);
        if (written <= 0) {
            const char *cause = strerror(errno);
            bool whole = ftruncate(results->file, before) == 0;
            free(line);
            fail(EXIT_FAILED, "%s: cannot write: %s. Its %s are safe%s; run again to go on.",
                 results->path, cause, text_counted(results->held.count, "row"),
                 whole ? "" : ", and the start of one more will be dropped");
        }
        done += (size_t)written;
    }
    free(line);
    APPEND(results->held, run);
}

void store_close(store *results) {
    store_save(results);
    if (fsync(results->file) != 0 || close(results->file) != 0)
        fail_to("write", results->path);
    close(results->lock);
}
