/* An independent set from the vertices' degrees alone, for a limit that may allow nothing better.
 */
#ifndef HB_COVER_BY_DEGREE_H
#define HB_COVER_BY_DEGREE_H

#include "core/run.h"
#include "cover/best_set.h"

/* Improves the set and the bound as far as the run's clock allows. The set has no vertex with a
 * self-loop. */
bool hb_set_by_degree(hb_best_set *best, hb_run *run);

#endif
