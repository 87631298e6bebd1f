/* Mean times and metrics from the literature. They are shown beside ours and enter no speed-up. */
#ifndef BENCH_REPORT_PUBLISHED_H
#define BENCH_REPORT_PUBLISHED_H

#include "report/summary.h"

/* Adds the file's figures to the experiments and instances that it names, and its citations to
 * `sources`. Complains and returns false if it cannot be read. */
bool published_add(const char *path, results_list gathered, texts *sources);

#endif
