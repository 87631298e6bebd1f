/* Summaries as tables. */
#ifndef BENCH_REPORT_TABLES_H
#define BENCH_REPORT_TABLES_H

#include "report/summary.h"
#include "support/grid.h"

/* A line for each summary, for people. Given a `source`, only that file's, without the machine. */
grid table_of_study(const study *gathered, const char *source);

/* The layout of the 2012 study: a line for each instance, and mean milliseconds across. */
grid table_of_means(const study *gathered);

/* Every summary of every study, unrounded, for programs. */
grid table_of_everything(studies gathered);

/* Each machine's hardware and build. */
grid table_of_machines(studies gathered);

/* Which runs had the known value as target, and why runs were skipped, each reason once. `source`
 * may be NULL, as above. */
texts notes_on_study(const study *gathered, const char *source);

/* "peak_memory_mib" gives "peak memory (MiB)". */
const char *metric_heading(const char *name);

#endif
