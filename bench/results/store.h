/* Results files: FOLDER/MACHINE.csv, and FOLDER/MACHINE.shard-I-of-N.csv. */
#ifndef BENCH_RESULTS_STORE_H
#define BENCH_RESULTS_STORE_H

#include "results/row.h"

/* A file that is open for more rows. Whenever the process ends, it holds whole rows and at most the
 * start of one more, which loading drops. */
typedef struct store {
    const char *path;
    int file, lock;
    rows held;
    bool changed; /* some of `held` differ from the file */
} store;

const char *store_path(const char *folder, const char *machine, hb_share shard);

/* The path without its shard: the same for all the files of one machine. */
const char *store_family(const char *path);

/* The machine's files other than `path`. */
texts store_relatives(const char *path);

/* Ends the program if another process has it open. If `fresh`, it starts empty, and the earlier
 * rows move to FOLDER/previous/. */
store store_open(const char *path, bool fresh);

/* The row is in the file when this returns. */
void store_append(store *results, row run);

/* Replaces the file in one step, if it has `changed`. */
void store_save(store *results);

void store_close(store *results);

/* Complains and returns false if the file is not one of results. */
bool store_load(const char *path, rows *loaded);

#endif
