/* Results files. */
#ifndef BENCH_RESULTS_STORE_H
#define BENCH_RESULTS_STORE_H

#include "results/row.h"

typedef struct store {
    const char *path;
    FILE *file;
    rows written;
} store;

/* Starts FOLDER/MACHINE.csv. An earlier file of that name moves to FOLDER/previous/. */
store store_create(const char *folder, const char *machine);

/* The row is in the file when this returns. */
void store_append(store *results, row run);

/* Replaces the file in one step, after rows of `written` have changed. */
void store_rewrite(store *results);

void store_close(store *results);

/* Complains and returns false if the file is not one of results. */
bool store_load(const char *path, rows *loaded);

#endif
