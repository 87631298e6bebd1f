/* The best independent set of a graph so far, and the best bound. Any thread may improve either. */
#ifndef HB_COVER_BEST_SET_H
#define HB_COVER_BEST_SET_H

#include "graph/graph.h"

#include <stdatomic.h>
#include <string.h>

typedef struct hb_best_set {
    const hb_graph *graph;
    bool *in_set;
    atomic_uint size, bound;
    atomic_bool busy;
} hb_best_set;

static inline bool hb_is_settled(const hb_best_set *best) {
    return best->size >= best->bound;
}

/* It is held only for a copy. */
static inline void hb_lock_best(hb_best_set *best) {
    while (atomic_exchange(&best->busy, true))
        continue;
}

static inline void hb_copy_best(hb_best_set *best, bool *in_set) {
    hb_lock_best(best);
    memcpy(in_set, best->in_set, best->graph->vertices);
    best->busy = false;
}

static inline void hb_offer_set(hb_best_set *best, const bool *in_set, uint32_t size) {
    if (size <= best->size)
        return;
    hb_lock_best(best);
    if (size > best->size) {
        memcpy(best->in_set, in_set, best->graph->vertices);
        best->size = size;
    }
    best->busy = false;
}

static inline void hb_offer_bound(hb_best_set *best, uint32_t bound) {
    unsigned held = best->bound;
    while (bound < held && !atomic_compare_exchange_weak(&best->bound, &held, bound))
        continue;
}

#endif
