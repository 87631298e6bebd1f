/* Summaries as tables. */
#ifndef BENCH_REPORT_TABLES_H
#define BENCH_REPORT_TABLES_H

#include "report/summary.h"
#include "support/grid.h"

/* A line for each summary, for people. Given a filter, only its own, without machine or memory. */
grid table_of_results(const experiment_results *gathered, const report_filter *filter);

/* The same, narrow enough to print. */
grid table_of_times(const experiment_results *gathered);

/* Solved counts, PAR2 and shifted geometric means, for an experiment that asks one question. */
grid table_of_scores(const experiment_results *gathered, const report_filter *filter);
const char *heading_of_scores(question asked);

/* The layout of the 2012 study: a line for each instance, and mean milliseconds across. */
grid table_of_means(const experiment_results *gathered);

/* Each machine's hardware and build. */
grid table_of_machines(results_list gathered);

/* "12.3 ms", or "> 10.0 s" for a timeout. */
const char *text_of_time(const summary *each);

/* A row's value with at most seven digits, unless it is whole. */
const char *text_of_value(const char *value);
const char *text_of_best(const summary *each);

/* "1.25%"; "" unless it is finite. */
const char *text_of_gap(double gap);

/* "12.3 ms", "< 12.3 ms" or "missed" */
const char *text_of_attainment(const attainment *solved);

/* "1.50 to 1.72" */
const char *text_of_interval(ratio found);

/* "peak_memory_mib" gives "peak memory (MiB)". */
const char *metric_heading(const char *name);

#endif
