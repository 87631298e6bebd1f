/* One run of the rule search, apart from the device. Generations go in batches, after each of which
 * a device reports. */
#ifndef HB_RULES_SEARCH_H
#define HB_RULES_SEARCH_H

#include "core/run.h"
#include "rules/breed.h"
#include "rules/vectors.h"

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

typedef struct hb_bulletin {
    unsigned long long winner; /* generation * population + tuple, of the first to meet the goal */
    unsigned made;             /* the batch's generations that every tuple has been through */
    unsigned stop;
    unsigned long long records[HB_LONGEST_BATCH]; /* each generation's best new rating, or 0 */
} hb_bulletin;

/* Rises with the rating, and is never 0. */
HB_HOST_DEVICE unsigned long long hb_rating_rank(double rating) {
    unsigned long long bits;
    __builtin_memcpy(&bits, &rating, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

typedef struct hb_search {
    hb_run *run;
    const hb_table *table;
    hb_vectors vectors;
    hb_flock flock; /* a device adds the arrays, but for `branches` */
    uint64_t branches[HB_MAX_NODES];
    uint64_t generations, made;
    unsigned long long record, winner;
    bool stopped;
    uint16_t best[HB_MAX_SLOTS]; /* which a device copies in at the end */
} hb_search;

extern const hb_option hb_rules_options[];
extern const hb_metric hb_rules_metrics[];
extern const hb_variant_descriptor hb_rules_cpu_ga, hb_rules_cuda_ga;

hb_season hb_season_of(const hb_search *search, uint64_t generation);

/* The length of the next batch, for a device that gets through that many lines of bits in one. */
unsigned hb_search_batch(const hb_search *search, double lines);

bool hb_search_hear(hb_search *search, const hb_bulletin *news);

/* The flock's tuple whose best is the answer; past its end if the winner is in another flock. */
uint32_t hb_search_choose(const hb_search *search, const hb_flock *flock,
                          const double *best_ratings);

bool hb_rules_solve(const hb_table *table, hb_run *run, uint32_t usual_population,
                    bool (*evolve)(hb_search *search));

HB_END_C

#endif
