#include "results/store.h"

#include "results/measured.h"
#include "support/files.h"
#include "support/kept.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define SHARD_MARK ".shard-"

/* Another shard may have a file for a moment, to mark its superseded rows. */
#define SHARD_PATIENCE_SECONDS 20.0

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

/* Of a line as any version writes it, where every text is in quotes and the last is not empty. */
static bool is_cut_short(const char *line, const char *names) {
    if (fnmatch("format,experiment,*,verified", names, 0) != 0)
        return false;
    size_t fields = 1;
    bool quoted = false;
    for (const char *at = line; *at; at++) {
        quoted ^= *at == '"';
        fields += *at == ',' && !quoted;
    }
    return quoted || fields < text_split(names, ",").count || line[strlen(line) - 1] == ',';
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
    if (*run->objective && !row_direction(run))
        return text_format("objective must be minimise or maximise, not '%.40s'",
                           text_on_one_line(run->objective));
    if (row_answered(run))
        return text_to_number(run->solve_seconds) >= 0 ? NULL
                                                       : "solve_seconds is missing or negative";
    for (hb_status status = 0; hb_status_name(status); status++)
        if (row_is(run, status))
            return NULL;
    return text_format("unknown status '%.40s'", text_on_one_line(run->status));
}

/* Says in `native` whether the file has just this build's columns. */
static bool load_rows(const char *path, rows *loaded, bool *native) {
    texts lines;
    records read;
    /* Asked first, since a run may be adding to the file. */
    bool ended = ends_its_line(path);
    if (!file_lines(path, &lines))
        return false;
    *native = !lines.count || same(lines.items[0], header());
    if (lines.count > 1 && !ended && is_cut_short(lines.items[lines.count - 1], lines.items[0]))
        complain("%s:%zu: note: a run was stopped while writing this row, which is left out", path,
                 lines.count--);
    if (!lines.count)
        return true;
    if (!records_parse(path, lines, row_columns, ROW_COLUMN_COUNT, &read))
        return false;
    static_assert(sizeof(row) == ROW_COLUMN_COUNT * sizeof(const char *), "a row is its fields");
    EACH (line, read) {
        row *run = (row *)line->fields;
        const char *fault = fault_in(run);
        if (fault) {
            complain("%s:%zu: %s", path, line->line, fault);
            return false;
        }
        measured_restore_figures(run);
    }
    *loaded = (rows){read.count ? (row *)read.items->fields : NULL, read.count};
    kept_free(read.items);
    return true;
}

static bool load(const char *path, rows *loaded, bool *native) {
    const size_t mark = pool_mark();
    *loaded = (rows){0};
    const bool sound = load_rows(path, loaded, native);
    pool_release(mark);
    return sound;
}

bool store_load(const char *path, rows *loaded) {
    return load(path, loaded, &(bool){false});
}

const char *store_companion(const char *path, const char *extension) {
    return text_format("%s/.%s.%s", path_folder(path), basename(path), extension);
}

static lock lock_results(const char *path) {
    lock guard;
    if (!lock_take(&guard, store_companion(path, "lock"),
                   same(path, store_family(path)) ? 0 : SHARD_PATIENCE_SECONDS))
        fail(EXIT_FAILED,
             "%s: another run is writing this file; wait for it, or choose another "
             "--machine or --out",
             path);
    return guard;
}

static void require_lock(const store *results) {
    if (lock_is_lost(&results->guard))
        fail(EXIT_FAILED, "%s: a run on another node has taken this file over", results->path);
}

static const char *set_aside(const char *path) {
    return file_move_aside(path, text_format("%s/previous", path_folder(path)));
}

static void start_afresh(const char *path) {
    if (path_exists(path))
        printf("The earlier rows of %s are now in %s\n", basename(path), set_aside(path));
    /* A shard leaves the others' files alone, since they may be running. */
    texts shards = same(path, store_family(path)) ? store_relatives(path) : (texts){0};
    EACH (shard, shards) {
        const lock guard = lock_results(*shard);
        printf("The earlier rows of %s are now in %s\n", basename(*shard), set_aside(*shard));
        lock_release(&guard);
    }
}

static void write_row(FILE *file, row run) {
    size_t mark = pool_mark();
    record_write(file, row_as_stored(run).cells, ROW_COLUMN_COUNT, CSV_GUARD);
    pool_release(mark);
}

static off_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_size : 0;
}

static bool is_as_written(const store *results) {
    return size_of(results->path) == results->size && file_crc(results->path) == results->crc;
}

static void rewrite(store *results, bool keep_old) {
    require_lock(results);
    const char *path = results->path, *draft = store_companion(path, "new");
    FILE *file = file_create(draft);
    fprintf(file, "%s\n", header());
    EACH (run, results->held)
        write_row(file, *run);
    if (fflush(file) != 0 || ferror(file) || fsync(fileno(file)) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        fail_to("write", path);
    }
    file_close(file, draft);
    if (keep_old)
        printf("%s now has this version's columns; it is kept as it was in %s\n", path,
               set_aside(path));
    else if (path_exists(path) && !is_as_written(results))
        printf("Another program saved %s during the run; that version is kept in %s\n", path,
               set_aside(path));
    results->size = size_of(draft);
    results->crc = file_crc(draft);
    results->changed = false;
    if (rename(draft, path) != 0)
        fail_to("replace", path);
}

static bool take_over(store *results) {
    const char *path = results->path;
    bool native = true;
    results->size = size_of(path);
    results->crc = file_crc(path);
    if (path_exists(path) && !load(path, &results->held, &native))
        return false;
    if (!native || !ends_its_line(path))
        rewrite(results, !native);
    return true;
}

store store_open(const char *path, bool fresh) {
    if (path_exists(path) && store_is_reference(basename(path)))
        fail(EXIT_BAD_INPUT, "%s: these are reference results; choose another machine name", path);
    folder_create(path_folder(path));
    store results = {.path = path, .guard = lock_results(path)};
    if (fresh)
        start_afresh(path);
    if (!take_over(&results))
        fail(EXIT_BAD_INPUT, "Mend that, or pass --fresh to set the file aside and start anew.");
    return results;
}

bool store_open_if_free(store *results, const char *path) {
    *results = (store){.path = path};
    if (!lock_take_if_free(&results->guard, store_companion(path, "lock")))
        return false;
    if (path_exists(path) && take_over(results))
        return true;
    lock_release(&results->guard);
    return false;
}

void store_save(store *results) {
    if (results->changed)
        rewrite(results, false);
}

/* Opened for each row, because an editor puts a new file in the place of the one that it read. */
static int open_for_appending(store *results) {
    require_lock(results);
    if (size_of(results->path) != results->size)
        rewrite(results, false);
    const int file = open(results->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        fail_to("write", results->path);
    return file;
}

static void append_bytes(store *results, const char *bytes, size_t length) {
    const int file = open_for_appending(results);
    if (!file_write_all(file, bytes, length)) {
        const char *cause = strerror(errno);
        bool whole = ftruncate(file, results->size) == 0;
        fail(EXIT_FAILED, "%s: cannot write: %s. Its %s are safe%s; run again to go on.",
             results->path, cause, text_counted(results->held.count, "row"),
             whole ? "" : ", and the start of one more will be dropped");
    }

    if (close(file) != 0)
        fail_to("write", results->path);
    results->size += (off_t)length;
    results->crc = crc32_z(results->crc, (const unsigned char *)bytes, length);
}

void store_append(store *results, row run) {
    const size_t mark = pool_mark();
    char *line = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&line, &length);
    if (!memory)
        fail_to("write", results->path);
    write_row(memory, run);
    file_close(memory, results->path);
    append_bytes(results, pool_adopt(line, free), length);
    APPEND_KEPT(results->held, row_kept(row_as_stored(run)));
    pool_release(mark);
}

void store_close(store *results) {
    if (results->changed || !is_as_written(results))
        rewrite(results, false);
    const int file = open_for_appending(results);
    if (fsync(file) != 0 || close(file) != 0)
        fail_to("write", results->path);
    lock_release(&results->guard);
}
