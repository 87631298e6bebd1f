/* The best distinct rules of a search. Two rules are distinct if they differ on some row. */
#ifndef HB_RULE_SEARCH_POOL_H
#define HB_RULE_SEARCH_POOL_H

#include "rule_search/vectors.h"
#include "search/run.h"

HB_BEGIN_C

typedef struct hb_rated_rule {
    double rating;
    uint64_t rows; /* a hash of the rows that meet it */
    bool expanded; /* its neighbours have been tried */
    uint16_t conditions[HB_MAX_SLOTS];
} hb_rated_rule;

typedef struct hb_rule_pool {
    const hb_table *table;
    const hb_vectors *vectors;
    hb_rated_rule *rules; /* the best first, and among equals the first to be offered */
    uint32_t count, capacity;
} hb_rule_pool;

/* Adds the rule unless the pool has its like, or is full of rules that are at least as good. */
void hb_pool_offer(hb_rule_pool *pool, const uint16_t *conditions, double rating);

/* Offers every rule that differs from a member in one condition, until no member is left whose
 * neighbours are untried, or the run should stop. */
bool hb_pool_expand(hb_rule_pool *pool, hb_run *run);

HB_END_C

#endif
