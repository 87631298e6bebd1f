/* How good a run's answer was at each moment. */
#ifndef REPORT_TIMELINE_H
#define REPORT_TIMELINE_H

#include "report/summary.h"

/* Ends with the run's answer, which a row with no timeline is known to have had only at its end.
 * Empty if it has no answer. */
points timeline_of_run(const row *run);

/* The last value up to `x`, or the first of all. */
double timeline_at(points timeline, double x);

/* Berthold's (2013) primal integral up to the time limit, in seconds, as a mean over the runs. It
 * is 0 for a solver that has the best value at once, and the limit for one that never answers. */
double primal_integral(const summary *each, objective_direction direction);

#endif
