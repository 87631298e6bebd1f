/* Results files: FOLDER/MACHINE.csv, and FOLDER/MACHINE.shard-I-of-N.csv. */
#ifndef BENCH_RESULTS_STORE_H
#define BENCH_RESULTS_STORE_H

#include "results/row.h"
#include "support/lock.h"

#include <sys/types.h>

/* A file that is open for more rows. Whenever the process ends, it holds whole rows and at most the
 * start of one more, which loading drops. If another program saves the file meanwhile, that version
 * moves to FOLDER/previous/, and the file is written again from `held`. */
typedef struct store {
    const char *path;
    lock guard;
    rows held;    /* kept, in the sense of kept.h */
    bool changed; /* some of `held` differ from the file */
    off_t size;   /* these two are the file's as it was last written here */
    unsigned long crc;
} store;

typedef struct results_file {
    const char *path;
    rows loaded;
} results_file;

typedef LIST(results_file) results_files;

const char *store_path(const char *folder, const char *machine, hb_share shard);

/* Whether it is the name of a machine whose results come with the project. */
static inline bool store_is_reference(const char *machine) {
    return text_starts(machine, "reference-");
}

/* The path of a hidden file that belongs to the results file. */
const char *store_companion(const char *path, const char *extension);

/* The path without its shard: the same for all the files of one machine. */
const char *store_family(const char *path);

/* The machine's files other than `path`. */
texts store_relatives(const char *path);

/* Ends the program if another process has it open. If `fresh`, it starts empty, and the earlier
 * rows move to FOLDER/previous/. */
store store_open(const char *path, bool fresh);

/* Returns false if the file is in use, gone or unreadable. */
bool store_open_if_free(store *results, const char *path);

/* The row is in the file when this returns. */
void store_append(store *results, row run);

/* Replaces the file in one step, if it has `changed`. */
void store_save(store *results);

void store_close(store *results);

/* Complains and returns false if the file is not one of results. */
bool store_load(const char *path, rows *loaded);

#endif
