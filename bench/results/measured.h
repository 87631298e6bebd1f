/* The column `measured`: a row's outcome and figures as they were measured. A cross-check may
 * change the status, and a spreadsheet may round the figures, but neither touches this text. */
#ifndef BENCH_RESULTS_MEASURED_H
#define BENCH_RESULTS_MEASURED_H

#include "results/row.h"

/* Fills the column from the row's other cells. */
void measured_record(row *run);

/* Gives back the digits of each cell that has been rounded. A cell with another number stays. */
void measured_restore_figures(row *run);

/* Takes back what a cross-check said of the row. */
void measured_restore_status(row *run);

#endif
