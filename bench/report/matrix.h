/* An experiment's summaries with an instance in each line and a solver in each column. */
#ifndef REPORT_MATRIX_H
#define REPORT_MATRIX_H

#include "report/summary.h"

/* Past this, neither a table nor a test of all pairs can be read. */
enum { MOST_COLUMNS = 24 };

typedef struct matrix_column {
    const summary *example;
    const char *options; /* those of its sweep that do not shape the instance */
} matrix_column;

typedef struct matrix {
    const experiment_results *gathered;
    /* Exact solvers that race heuristics are asked their time to reach too, so that all compare. */
    question asks;
    texts lines;                 /* each instance's name, with the swept options that shape it */
    LIST(matrix_column) columns; /* published ones last */
    const summary **cells;       /* by line; NULL if there are too many columns */
} matrix;

/* Skipped runs are left out, and so are other machines than this one, unless it is NULL. */
matrix matrix_of(const experiment_results *gathered, const char *machine);

/* Or NULL. */
static inline const summary *matrix_at(const matrix *table, size_t line, size_t column) {
    return table->cells[line * table->columns.count + column];
}

static inline const attainment *matrix_attainment(const matrix *table, const summary *each) {
    return table->asks == TIME_TO_REACH ? &each->reached : &each->solved;
}

/* "tabu (alpha=0.1)" */
const char *matrix_column_name(const matrix_column *column);

/* Of the values of the runs that count and have one. */
sample_stats summary_values(const summary *each);

/* How far its mean value is from the best known, in per cent of that, or of 1 if that is 0. It is
 * INFINITY unless every run that counts has a value. */
double summary_mean_gap(const summary *each, objective_direction direction);

#endif
