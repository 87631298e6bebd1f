/* Results files as one list of runs: shards joined, and the parts of a search combined. */
#ifndef BENCH_REPORT_MERGE_H
#define BENCH_REPORT_MERGE_H

#include "results/store.h"

typedef struct sourced_row {
    const row *run;
    const char *source; /* its file's path, without any shard */
} sourced_row;

typedef LIST(sourced_row) sourced_rows;

/* Where two files of one machine hold the same run, the later stands, and a note says so. */
sourced_rows merge_files(results_files files, bool with_superseded);

#endif
