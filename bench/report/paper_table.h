/* The table that a paper has: a line for each instance, and a group of columns for each solver. */
#ifndef REPORT_PAPER_TABLE_H
#define REPORT_PAPER_TABLE_H

#include "report/grouped_table.h"
#include "report/matrix.h"

/* It has no lines if the matrix has too many columns. */
grouped_table paper_table_of(const matrix *results);

const char *paper_table_caption(const matrix *results);

#endif
