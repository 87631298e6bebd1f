#ifndef REPORT_COLOURS_H
#define REPORT_COLOURS_H

#include "report/summary.h"

/* Places in the palette of plots/style.gp. Black, behind its end, is no variant's. */
enum { PALETTE_SIZE = 8, BLACK = PALETTE_SIZE };

/* Gives each variant one colour for the whole report. With more variants than colours, those that
 * share one are in different experiments if that can be. */
void choose_colours(results_list gathered);

#endif
