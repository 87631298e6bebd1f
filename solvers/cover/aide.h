/* The work that goes on beside the branching: a local search, and the search for a set that meets
 * the bound of a partition into cliques. */
#ifndef HB_COVER_AIDE_H
#define HB_COVER_AIDE_H

#include "cover/campaign.h"
#include "cover/swaps.h"
#include "cover/transversal.h"

/* The partition to try: the component's or, if its bound is as low, the whole graph's. Reductions
 * can blur the cliques that a graph was built from. */
typedef struct hb_brief {
    hb_partition cliques;
    hb_best_set *subject; /* NULL if no set is likely to meet the bound */
} hb_brief;

/* Also lowers the bounds. Close `cliques` whether or not this succeeds. */
bool hb_brief_prepare(hb_brief *brief, hb_campaign *campaign);

/* Whether the partition's question is still open. */
bool hb_brief_stands(const hb_brief *brief);

typedef struct hb_aide {
    hb_campaign *campaign;
    const hb_brief *brief;
    uint64_t seed;
    hb_swaps swaps;
    hb_transversal *transversal;
    hb_error error;
} hb_aide;

/* Each works for about a millisecond, and sets up what it needs the first time. */
void hb_aide_walk(hb_aide *aide);
void hb_aide_decide(hb_aide *aide);

void hb_aide_close(hb_aide *aide);

#endif
