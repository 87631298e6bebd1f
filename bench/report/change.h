/* Whether two measurements of one thing differ by more than noise. */
#ifndef BENCH_REPORT_CHANGE_H
#define BENCH_REPORT_CHANGE_H

#include "report/summary.h"

#define CHANGED_ANSWER "changed exact answer"

typedef struct change {
    const char *verdict; /* NULL if nothing has changed */
    bool is_regression;
    const char *before, *after, *factor; /* the figures that show it */
} change;

/* `threshold` is the least share by which a time must differ. */
change change_between(const summary *before, const summary *after, const hb_problem *problem,
                      double threshold);

#endif
