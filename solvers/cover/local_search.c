/* Reductions, and then the search of swaps.h on every core. Each round cools every component once,
 * twice as slowly as the round before. It proves nothing, unless its cover happens to meet the
 * bound. */
#include "core/team.h"
#include "cover/campaign.h"
#include "cover/swaps.h"

enum {
    FIRST_MOVES_PER_VERTEX = 64,
    MOST_MOVES_PER_VERTEX = 1 << 16,
    MIN_MOVES_PER_THREAD = 1 << 16
};

static const hb_option options[] = {
    {"patience", HB_OPTION_INTEGER, NULL, 1, 1e15,
     "moves without a smaller cover before giving up; unset, it grows with the kernel, and has no "
     "end if there is both a target and a time limit"},
    {0},
};

typedef struct round {
    hb_campaign *campaign;
    uint64_t number, moves;
} round_plan;

static void cool(void *context, int member) {
    const round_plan *plan = context;
    hb_campaign *campaign = plan->campaign;
    const uint64_t seed =
        hb_scramble(campaign->run->seed + hb_scramble(plan->number)) + (uint64_t)member;
    hb_swaps search;
    hb_error error;
    if (!hb_swaps_open(&search, campaign->piece, seed, plan->moves, hb_campaign_halt(campaign),
                       &error))
        hb_campaign_fail(campaign, &error);
    while (search.moves < plan->moves && !hb_campaign_over(campaign)) {
        campaign->nodes += hb_swaps_walk(&search, campaign->piece);
        if (member == 0)
            hb_campaign_tend(campaign);
    }
    hb_swaps_close(&search);
}

static double choose_patience(const hb_campaign *campaign) {
    const hb_run *run = campaign->run;
    const double given = hb_option_value(run->options, &options[0]);
    if (!isnan(given))
        return given;
    if (!isnan(run->target) && isfinite(run->deadline))
        return INFINITY;
    return fmin(8192.0 * campaign->kernel.graph->vertices, 1e8);
}

static bool pursue(hb_campaign *campaign) {
    hb_run *run = campaign->run;
    const double patience = choose_patience(campaign);
    uint64_t per_vertex = FIRST_MOVES_PER_VERTEX, improved_at = 0, number = 0;
    for (bool worked = true; worked && (double)(campaign->nodes - improved_at) < patience;) {
        const uint32_t before = hb_campaign_size(campaign);
        worked = false;
        for (uint32_t i = 0; i < campaign->kernel.components.count; i++) {
            if (!hb_campaign_turn_to(campaign, i))
                continue;
            round_plan plan = {campaign, number++, per_vertex * campaign->piece->graph->vertices};
            const int threads = plan.moves < MIN_MOVES_PER_THREAD ? 1 : run->threads;
            hb_team team;
            if (!hb_team_start(&team, threads, cool, &plan, &run->error))
                return false;
            cool(&plan, 0);
            hb_team_join(&team);
            run->result->threads = HB_MAX(run->result->threads, threads);
            worked = true;
        }
        improved_at = hb_campaign_size(campaign) > before ? campaign->nodes : improved_at;
        per_vertex = HB_MIN(2 * per_vertex, MOST_MOVES_PER_VERTEX);
    }
    campaign->gave_up = true;
    return true;
}

static bool solve(const void *graph, hb_run *run) {
    return hb_campaign_solve(graph, run, pursue);
}

const hb_variant_descriptor hb_cover_local_search = {
    .info = {.name = "local-search",
             .summary =
                 "reductions, then annealed swaps on every core, for graphs too hard to prove",
             .flags = HB_VARIANT_THREADED},
    .options = options,
    .solve = solve,
};
