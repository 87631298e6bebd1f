#include "run/dependency.h"

#include "support/files.h"
#include "support/kept.h"

#include <fts.h>
#include <sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* File systems date files coarsely, so one that is this new may change again under the same
 * date. */
enum { SETTLING_SECONDS = 2 };

dependency *dependency_new(const external_solver *external, const char *kind_and_name,
                           const char *results_folder, const char *nonce) {
    dependency *on = kept_resize(NULL, sizeof *on);
    const size_t length = strcspn(kind_and_name, " ");
    *on = (dependency){.kind = kept_text(text_trimmed(kind_and_name, length)),
                       .name = kept_text(kind_and_name + length + (kind_and_name[length] != '\0')),
                       .external = external,
                       .results_folder = results_folder,
                       .nonce = nonce};
    return on;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Leaves out hidden files, Python's caches and the results. */
static void add_tree(texts *files, const char *root, const char *results_folder) {
    struct stat results = {0};
    (void)stat(results_folder, &results);
    FTS *tree = fts_open((char *[]){text_format("%s", root), NULL}, FTS_LOGICAL, by_name);
    if (!tree)
        fail_to("read", root);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        const bool is_results = entry->fts_info == FTS_D &&
                                entry->fts_statp->st_ino == results.st_ino &&
                                entry->fts_statp->st_dev == results.st_dev;
        if (entry->fts_level &&
            (is_results || *entry->fts_name == '.' || same(entry->fts_name, "__pycache__")))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            APPEND(*files, text_format("%s", entry->fts_path));
    }
    fts_close(tree);
}

static texts files_of(const dependency *on) {
    const char *folder = on->external->folder;
    texts files = {0};
    if (same(on->kind, DEPENDS_ON_FILE))
        APPEND(files, *on->name == '/' ? on->name : text_format("%s/%s", folder, on->name));
    const char *program =
        same(on->kind, DEPENDS_ON_PROGRAM) ? path_of_program(on->name, folder) : NULL;
    if (program)
        APPEND(files, program);
    texts roots = same(on->kind, DEPENDS_ON_PATTERN) ? solver_watched_paths(on->external, on->name)
                                                     : (texts){0};
    EACH (root, roots)
        add_tree(&files, *root, on->results_folder);
    return files;
}

/* What the state holds beside the files' contents. */
static const char *text_of(const dependency *on, texts files) {
    if (same(on->kind, DEPENDS_ON_VARIABLE))
        return getenv(on->name) ? getenv(on->name) : "";
    if (same(on->kind, DEPENDS_ON_SECTION))
        return on->external->section;
    if (same(on->kind, DEPENDS_ON_FOLDER))
        return on->external->folder;
    if (same(on->kind, DEPENDS_ON_RUN))
        return on->nonce;
    /* Two virtual environments have one interpreter, and other packages. */
    if (same(on->kind, DEPENDS_ON_PROGRAM) && files.count && !strchr(on->name, '/'))
        return path_absolute(path_folder(files.items[0]));
    /* Where a link to a folder leads. */
    if (same(on->kind, DEPENDS_ON_FILE) && files.count && path_is_folder(files.items[0]))
        return path_link_target(files.items[0]);
    return "";
}

static void look(dependency *on) {
    const texts files = files_of(on);
    texts signatures = {0}, contents = {0};
    bool settled = true;
    APPEND(signatures, text_of(on, files));
    APPEND(contents, signatures.items[0]);
    EACH (path, files) {
        const char *signature = file_signature(*path);
        APPEND(signatures, text_format("%s %s", signature, *path));
        /* A signature starts with the date of the last change. */
        settled &= strtoll(signature, NULL, 10) + SETTLING_SECONDS < time(NULL);
    }
    const char *signature = text_hash(text_join(signatures, "\n"), STATE_DIGITS);
    if (same(signature, on->signature))
        return;
    EACH (path, files) {
        char hash[SHA256_DIGEST_STRING_LENGTH];
        const bool read = !same(file_signature(*path), "-") && SHA256File(*path, hash);
        APPEND(contents, text_format("%s %s", read ? hash : "-", basename(*path)));
    }
    snprintf(on->signature, sizeof on->signature, "%s", settled ? signature : "");
    snprintf(on->state, sizeof on->state, "%s", text_hash(text_join(contents, "\n"), STATE_DIGITS));
}

const char *dependency_state(dependency *on, size_t epoch) {
    if (on->epoch != epoch) {
        const size_t mark = pool_mark();
        look(on);
        pool_release(mark);
        on->epoch = epoch;
    }
    return on->state;
}
