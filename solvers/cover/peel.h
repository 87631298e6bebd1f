/* A first independent set. Vertices of low degree are reduced, and where there are none the one of
 * highest degree goes in the cover (Chang, Li and Zhang, 2017). */
#ifndef HB_COVER_PEEL_H
#define HB_COVER_PEEL_H

#include "core/halt.h"
#include "cover/best_set.h"

/* If it is halted, it takes the remaining vertices as they come, until it is abandoned too. */
bool hb_peel(hb_best_set *best, hb_halt halt, hb_halt abandon, hb_error *error);

#endif
