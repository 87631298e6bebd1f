#include "run/logs.h"

#include "support/files.h"

#include <sys/stat.h>
#include <unistd.h>

/* Of each stream: at first, and once the logs have grown to MAX_TOTAL_BYTES. */
enum { LONG_EXCERPT = 128 << 10, SHORT_EXCERPT = 1 << 10, MAX_TOTAL_BYTES = 100 << 20 };

static void open_folder(logs *kept, const work_dir *place) {
    kept->folder = kept_text(text_format("%s/logs", path_folder(place->results)));
    folder_create(kept->folder);
    const size_t mark = pool_mark();
    texts earlier = files_matching(kept->folder, "*.log");
    struct stat facts;
    EACH (path, earlier)
        kept->bytes[0] += stat(*path, &facts) == 0 ? (double)facts.st_size : 0;
    pool_release(mark);
}

static void copy_bytes(FILE *from, long start, long count, FILE *log) {
    char *bytes = pool_array((size_t)count, 1);
    if (fseek(from, start, SEEK_SET) == 0)
        fwrite(bytes, 1, fread(bytes, 1, (size_t)count, from), log);
}

static void copy_excerpt(const char *path, const char *title, long most, FILE *log) {
    FILE *from = fopen(path, "re");
    if (!from || fseek(from, 0, SEEK_END) != 0)
        fail_to("read", path);
    const long size = ftell(from), head = size <= most ? size : most / 4;
    if (size > 0) {
        fprintf(log, "%s[%s]\n", ftell(log) ? "\n" : "", title);
        copy_bytes(from, 0, head, log);
    }
    if (size > most) {
        fprintf(log, "\n[%ld bytes left out]\n", size - most);
        copy_bytes(from, size - (most - head), most - head, log);
    }
    fclose(from);
}

const char *logs_save(logs *kept, const work_dir *place, const row *run, bool provisional) {
    if (!kept->folder)
        open_folder(kept, place);
    /* Each try has a log of its own. */
    const char *path = text_format(
        "%s/%s_%s_%s_%s.log", kept->folder, text_slug(run->variant), text_slug(run->instance),
        run->seed, text_hash(text_format("%s %d %.9f", run->date, getpid(), hb_now()), 8));
    const size_t mark = pool_mark();
    const long most = kept->bytes[provisional] < MAX_TOTAL_BYTES ? LONG_EXCERPT : SHORT_EXCERPT;
    FILE *log = file_create(path);
    copy_excerpt(work_dir_path(place, WORK_OUTPUT), "standard output", most, log);
    copy_excerpt(work_dir_path(place, WORK_ERRORS), "standard error", most, log);
    kept->bytes[provisional] += (double)ftell(log);
    file_close(log, path);
    pool_release(mark);
    return path;
}
