#ifndef BENCH_REPORT_LABELS_H
#define BENCH_REPORT_LABELS_H

#include "report/summary.h"

/* Lengthens the names of machines, instances and sweeps until they tell the experiment's summaries
 * apart. */
void label_summaries(experiment_results *gathered);

/* Gives each summary what depends on the whole report: its colour, and whether it names its
 * machine. */
void label_report(results_list gathered);

#endif
