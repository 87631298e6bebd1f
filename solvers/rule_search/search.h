/* One run of the rule search, apart from the device. Generations go in batches, after each of which
 * a device reports. */
#ifndef HB_RULE_SEARCH_SEARCH_H
#define HB_RULE_SEARCH_SEARCH_H

#include "rule_search/breed.h"
#include "rule_search/pool.h"

HB_BEGIN_C

enum { HB_LONGEST_BATCH = 64 };
enum {
    HB_TRUE_POSITIVES,
    HB_FALSE_POSITIVES,
    HB_FALSE_NEGATIVES,
    HB_TUPLE_ROWS_PER_SECOND,
    HB_COMPILE_SECONDS
};

#define HB_NO_WINNER (~0ULL)

enum { HB_TUPLES_ON_A_GPU = 32768 };

typedef struct hb_batch_status {
    unsigned long long winner; /* generation * population + tuple, of the first to meet the goal */
    unsigned made;             /* the batch's generations that every tuple has been through */
    unsigned stop;
    unsigned long long records[HB_LONGEST_BATCH]; /* each generation's best new rating, or 0 */
} hb_batch_status;

/* Rises with the rating, and is never 0. */
HB_HOST_DEVICE unsigned long long hb_rating_rank(double rating) {
    unsigned long long bits;
    __builtin_memcpy(&bits, &rating, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

typedef struct hb_rule_search {
    hb_run *run;
    const hb_table *table;
    hb_vectors vectors;
    hb_tuple_population population; /* a device adds the arrays, but for `branches` */
    uint64_t branches[HB_MAX_NODES];
    uint64_t generations, made;
    unsigned long long record, winner;
    bool stopped;
    double last_batch_by; /* on hb_now's clock */
    /* The best that each tuple has been, laid out as in the population. A device fills these. */
    uint16_t *bests;
    double *best_ratings;
} hb_rule_search;

extern const hb_option hb_rules_options[];
extern const hb_metric hb_rules_metrics[];
extern const hb_variant_descriptor hb_rules_cpu_ga, hb_rules_cuda_ga;

hb_schedule hb_schedule_of(const hb_rule_search *search, uint64_t generation);

/* The length of the next batch, for a device that gets through that many lines of bits in one. */
unsigned hb_batch_length(const hb_rule_search *search, double lines);

void hb_take_batch(hb_rule_search *search, const hb_batch_status *status);

bool hb_rules_solve(const hb_table *table, hb_run *run, uint32_t usual_population,
                    bool (*evolve)(hb_rule_search *search));

HB_END_C

#endif
