/* Gives the Held-Karp bound a share of a search's time, in the search's pauses and at its end. */
#ifndef HB_TSP_BOUND_SHARE_H
#define HB_TSP_BOUND_SHARE_H

#include "tsp/bound/ascent.h"

typedef struct hb_bound_share {
    hb_ascent ascent;
    double spent; /* seconds */
} hb_bound_share;

/* The search must have a measured tour, and a child run. The deadline of that run is kept earlier
 * than its parent's by what the bound is still owed. */
void hb_share_with_bound(hb_bound_share *share, hb_tour_search *search);

/* For a small instance: lets the bound converge now, whatever its share. */
bool hb_finish_bound(hb_tour_search *search);

/* Spends what is owed, unless the search has failed, and releases the share. */
bool hb_end_bound_share(hb_bound_share *share, hb_tour_search *search, bool fine);

#endif
