/* An external solver's timelines, from what it printed and when. */
#ifndef RUN_EXTERNAL_TIMELINE_H
#define RUN_EXTERNAL_TIMELINE_H

#include "run/attempt.h"

/* For a row that has its answer. What was printed beyond that answer was never backed by a
 * solution, and is left out. */
void external_add_timelines(const attempt *one, row *run);

#endif
