/* Which runs solved their instance and how soon, and how near the others came.
 *
 * An exact solver's run has solved it once it has its proof, or meets a target. A heuristic's run
 * has solved it once it has the reference value. */
#ifndef BENCH_REPORT_QUALITY_H
#define BENCH_REPORT_QUALITY_H

#include "report/summary.h"

/* Fills in each summary's fields from `asks` to `reached`, and `counted`. */
void judge_attainment(experiment_results *gathered);

/* Equal for summaries whose values can be compared: its instance, as it was read. */
const char *contest_of(const summary *each);

/* False too for an external solver that printed only as it ended, or whose output was held back
 * until then. It may have had its answer long before. */
bool row_has_timeline(const row *run);

/* From the known value, in per cent, for a summary that asks the time to reach. */
sample_stats gap_to_known(const summary *each, objective_direction direction);

/* The same to its best bound, which is at least the gap to the optimum. */
sample_stats gap_to_bound(const summary *each, objective_direction direction);

/* By how many per cent a value is worse than the reference. NAN against a reference of 0. */
double gap_between(objective_direction direction, double value, double reference);

#endif
