/* Decides whether an independent set can have a vertex in every clique of a partition, and so meet
 * its bound. That is a satisfiability problem, and graphs that encode one hang on it. The search is
 * conflict-driven clause learning, with the graph's edges as its clauses of two. */
#ifndef HB_COVER_TRANSVERSAL_H
#define HB_COVER_TRANSVERSAL_H

#include "cover/best_set.h"
#include "cover/partition.h"

typedef struct hb_transversal hb_transversal;

/* A looped vertex is never taken. */
hb_transversal *hb_transversal_new(const hb_partition *partition, uint64_t seed, hb_error *error);
void hb_transversal_free(hb_transversal *search);

/* Goes on for about a millisecond. Once decided, it gives `best` the set, or a bound below the
 * partition's. Fails only for want of memory. */
bool hb_transversal_advance(hb_transversal *search, hb_best_set *best);

#endif
