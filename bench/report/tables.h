/* Summaries as tables. */
#ifndef BENCH_REPORT_TABLES_H
#define BENCH_REPORT_TABLES_H

#include "report/summary.h"
#include "support/grid.h"

/* A line for each summary, for people. Given a spotlight, only its own, without machine or memory.
 */
grid table_of_study(const study *gathered, const spotlight *focus);

/* The same, narrow enough to print. */
grid table_for_paper(const study *gathered);

/* Solved counts, PAR2 and shifted geometric means, for a study that asks one question. */
grid table_of_scores(const study *gathered, const spotlight *focus);
const char *heading_of_scores(question asked);

/* The layout of the 2012 study: a line for each instance, and mean milliseconds across. */
grid table_of_means(const study *gathered);

/* Every summary, and every score, of every study: unrounded, for programs. */
grid table_of_everything(studies gathered);
grid table_of_all_scores(studies gathered);

/* Each machine's hardware and build. */
grid table_of_machines(studies gathered);

/* "12.3 ms", or "> 10.0 s" for a timeout. */
const char *text_of_time(const summary *each);

/* "1.50 to 1.72" */
const char *text_of_interval(ratio found);

/* "peak_memory_mib" gives "peak memory (MiB)". */
const char *metric_heading(const char *name);

#endif
