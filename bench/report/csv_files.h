/* Every summary, and every score, of every experiment: unrounded, for programs. */
#ifndef REPORT_CSV_FILES_H
#define REPORT_CSV_FILES_H

#include "report/summary.h"
#include "support/grid.h"

void save_every_summary(results_list gathered, const char *path);
grid table_of_all_scores(results_list gathered);

#endif
