/* One search for a smallest cover: the graph's kernel, the best set and bound of each of its
 * components, and the clock. The components are taken one at a time. */
#ifndef HB_COVER_CAMPAIGN_H
#define HB_COVER_CAMPAIGN_H

#include "clique/hunt.h"
#include "cover/best_set.h"
#include "cover/cover.h"
#include "cover/kernel.h"

extern const hb_option hb_cover_options[];

typedef struct hb_campaign {
    hb_run *run;
    hb_kernel kernel;
    hb_best_set whole;   /* what is known of the graph itself, apart from its kernel */
    hb_best_set *pieces; /* for each component */
    hb_best_set *piece;  /* the one in hand */
    uint32_t other_sizes, other_bounds; /* of all but that, with what the reductions gained */
    uint32_t goal, dense_vertices;
    bool guessing; /* whether heuristics may run */
    bool gave_up, used_gpu, whole_was_partitioned;
    hb_best_set no_piece;
    hb_best_set fallback;  /* has room for a set only if the graph is large for its limit */
    double reducing_since; /* on hb_now's clock */
    bool abandoned; /* a step has dropped its work, because time is up and there is that set */
    bool *piece_sets;
    atomic_uint_least64_t nodes;
    atomic_bool halted, failed;
    hb_error failure;
} hb_campaign;

/* Reduces the graph, gives each component a first set and bound, and has `pursue` improve them. */
bool hb_campaign_solve(const hb_graph *graph, hb_run *run, bool (*pursue)(hb_campaign *campaign));

/* Takes a component in hand. Returns whether it is worth any work. */
bool hb_campaign_turn_to(hb_campaign *campaign, uint32_t index);

static inline uint32_t hb_campaign_size(const hb_campaign *campaign) {
    uint32_t whole = campaign->whole.size, summed = campaign->other_sizes + campaign->piece->size;
    return HB_MAX(whole, summed);
}

static inline uint32_t hb_campaign_bound(const hb_campaign *campaign) {
    uint32_t whole = campaign->whole.bound,
             summed = campaign->other_bounds + campaign->piece->bound;
    return HB_MIN(whole, summed);
}

/* Whether work on the component in hand can end. */
static inline bool hb_campaign_over(const hb_campaign *campaign) {
    const uint32_t bound = hb_campaign_bound(campaign);
    return campaign->halted || hb_is_settled(campaign->piece) ||
           hb_campaign_size(campaign) >= HB_MIN(bound, campaign->goal);
}

/* The run's first thread calls this often. It watches the clock, and reports progress. */
void hb_campaign_tend(hb_campaign *campaign);

/* Due once it is halted or time is up. Any thread may ask it. */
hb_halt hb_campaign_halt(hb_campaign *campaign);

/* Halts it. Any thread may call this, and the first error stands. */
void hb_campaign_fail(hb_campaign *campaign, const hb_error *error);

/* Whether a connected graph is better searched as a clique of its complement. */
bool hb_suits_clique_search(const hb_campaign *campaign, const hb_graph *graph);

#endif
