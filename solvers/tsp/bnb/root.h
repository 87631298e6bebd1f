/* The graph and the first subproblem of a branch and bound, for the tour that a search has now. */
#ifndef HB_TSP_BNB_ROOT_H
#define HB_TSP_BNB_ROOT_H

#include "tsp/bnb/subproblem.h"
#include "tsp/search.h"

HB_BEGIN_C

typedef struct hb_bnb_root {
    hb_arena arena;
    hb_bnb_graph graph;
    int32_t *record;
    hb_cost
        aspiration; /* only tours that cost no more are wanted, even if the search's is longer */
    int64_t bound;  /* on its tours' weights; above the heaviest if it has none */
    /* A tour's cost, in the ascent's units, is at least offset + its weight * 2^weight_shift. */
    int price_shift, weight_shift;
    int64_t offset;
} hb_bnb_root;

/* If it `aspires`, it wants only tours in the better half of the gap. Also tightens the search's
 * bound. If that settles the search, or it should stop, there may be no graph. */
bool hb_bnb_root_open(hb_bnb_root *root, hb_tour_search *search, bool aspires);

/* Sets the graph's limits to those of the search's tour. */
void hb_bnb_root_aim(hb_bnb_root *root, const hb_tour_search *search);

/* No tour of that weight or more costs less than this. */
hb_cost hb_cost_of_weight(const hb_bnb_root *root, int64_t weight);

HB_END_C

#endif
