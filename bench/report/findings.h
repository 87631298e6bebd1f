#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "report/comparison.h"

/* An experiment's outcome in a few sentences: on each machine, the best solver against the next. */
texts findings_of(const experiment_results *gathered, comparisons all);

#endif
