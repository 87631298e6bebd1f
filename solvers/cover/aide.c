#include "cover/aide.h"

/* A partition is tried if the local search comes this close to its bound. */
enum { PROMISING_ONE_IN = 25 };

/* Improving the whole graph's partition is not worth it if it starts this far behind. */
enum { HOPELESS_ONE_IN = 50 };

enum { MOST_IDLE_ROUNDS = 12, MOST_BRIEFED_EDGES = 1 << 20, COOLING_MOVES_PER_VERTEX = 256 };

/* A first partition of more than `hopeless` cliques is left as it is. */
static bool partition_well(hb_campaign *campaign, hb_partition *cliques, hb_best_set *subject,
                           uint32_t hopeless) {
    if (subject->graph->edges > MOST_BRIEFED_EDGES)
        return true;
    if (!hb_partition_open(cliques, subject->graph, (hb_halt){0}, &campaign->run->error))
        return false;
    for (int idle = 0;; hb_campaign_tend(campaign)) {
        const uint32_t before = cliques->count;
        hb_offer_bound(subject, before);
        if (idle == MOST_IDLE_ROUNDS || before > hopeless || hb_campaign_over(campaign))
            return true;
        hb_partition_improve(cliques);
        idle = cliques->count < before ? 0 : idle + 1;
    }
}

bool hb_brief_prepare(hb_brief *brief, hb_campaign *campaign) {
    *brief = (hb_brief){0};
    hb_partition of_whole = {0};
    bool prepared = partition_well(campaign, &brief->cliques, campaign->piece, UINT32_MAX);
    const uint32_t summed = campaign->other_bounds + campaign->piece->bound;
    if (prepared && !campaign->whole_was_partitioned)
        prepared = partition_well(campaign, &of_whole, &campaign->whole,
                                  summed + summed / HOPELESS_ONE_IN);
    campaign->whole_was_partitioned = true;
    const bool whole = of_whole.graph && of_whole.count <= summed;
    hb_partition_close(whole ? &brief->cliques : &of_whole);
    brief->cliques = whole ? of_whole : brief->cliques;
    const uint32_t gap =
        brief->cliques.count - (whole ? hb_campaign_size(campaign) : campaign->piece->size);
    if (prepared && brief->cliques.graph && gap <= campaign->piece->bound / PROMISING_ONE_IN + 1)
        brief->subject = whole ? &campaign->whole : campaign->piece;
    return prepared;
}

bool hb_brief_stands(const hb_brief *brief) {
    return brief->subject && brief->subject->bound >= brief->cliques.count;
}

void hb_aide_walk(hb_aide *aide) {
    hb_best_set *piece = aide->campaign->piece;
    if (aide->swaps.graph ||
        hb_swaps_open(&aide->swaps, piece, aide->seed,
                      (uint64_t)COOLING_MOVES_PER_VERTEX * piece->graph->vertices,
                      hb_campaign_halt(aide->campaign), &aide->error))
        hb_swaps_walk(&aide->swaps, piece);
    else
        hb_campaign_fail(aide->campaign, &aide->error);
}

void hb_aide_decide(hb_aide *aide) {
    if (!aide->transversal)
        aide->transversal = hb_transversal_new(&aide->brief->cliques, aide->seed, &aide->error);
    if (!aide->transversal || !hb_transversal_advance(aide->transversal, aide->brief->subject))
        hb_campaign_fail(aide->campaign, &aide->error);
}

void hb_aide_close(hb_aide *aide) {
    hb_swaps_close(&aide->swaps);
    hb_transversal_free(aide->transversal);
}
