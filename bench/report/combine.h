#ifndef BENCH_REPORT_COMBINE_H
#define BENCH_REPORT_COMBINE_H

#include "report/merge.h"

/* Puts one row, with the option `parts`, in the place of the rows of each search's parts. Its time
 * is their sum, and it is optimal only if every part has ended and none holds better. */
sourced_rows combine_parts(sourced_rows all);

#endif
