/* The tests across instances, as sentences and tables. */
#ifndef REPORT_COMPARISON_TABLES_H
#define REPORT_COMPARISON_TABLES_H

#include "report/comparison.h"
#include "support/grid.h"

/* What may be concluded from each comparison that was tested, or else why none was. */
texts conclusions_of(comparisons all);

/* For people: Friedman's mean ranks, and Wilcoxon's test of each pair. */
grid table_of_ranks(comparisons all);
grid table_of_pairs(comparisons all);

/* For programs: every test unrounded, and the values that it was given. */
grid table_of_tests(comparisons all);
grid table_of_tested_values(comparisons all);

/* "p = 0.016", or "p < 0.0001" */
const char *text_of_p_value(double p_value);

#endif
