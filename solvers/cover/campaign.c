#include "cover/campaign.h"

#include "core/memory.h"
#include "cover/by_degree.h"
#include "cover/partition.h"
#include "cover/peel.h"
#include "cover/swaps.h"

#include <stdlib.h>

/* A graph is dense if this share of its pairs are edges. Rules then seldom apply at high degrees,
 * and cost the most there. */
enum { DENSE_ONE_IN = 12, DENSE_HIGHEST_DEGREE_TRIED = 24, MOST_DENSE_VERTICES = 8192 };

enum { LARGE_SET_ONE_IN = 8 };

enum { SWAPS_PER_START_MOVE = 8 };

/* A limit is short if it allows less than this for each vertex and each end of an edge. Building
 * the kernel and a first set of it takes about a tenth of that, and cannot be cut short for an
 * answer. */
#define SHORT_SECONDS_PER_ITEM 1e-6
enum { FEWEST_ITEMS_FOR_FALLBACK = 1 << 19 };

/* From here on the fallback is worth its time under any limit, since it often meets its bound. */
enum { ITEMS_FOR_FALLBACK_ALWAYS = 1 << 24 };

enum { START_MOVES, DENSE_VERTICES };

const hb_option hb_cover_options[] = {
    [START_MOVES] = HB_START_MOVES_OPTION(HB_START_MOVES),
    [DENSE_VERTICES] = {"dense_vertices", HB_OPTION_INTEGER, "256", 0, MOST_DENSE_VERTICES,
                        "the clique search gets components of up to this many vertices, and dense "
                        "ones; 0 gives it none"},
    {0},
};

static bool is_dense(const hb_graph *graph) {
    const uint64_t n = graph->vertices;
    return n <= MOST_DENSE_VERTICES && (uint64_t)graph->edges * 2 * DENSE_ONE_IN >= n * n;
}

bool hb_suits_clique_search(const hb_campaign *campaign, const hb_graph *graph) {
    return campaign->dense_vertices &&
           (graph->vertices <= campaign->dense_vertices || is_dense(graph));
}

void hb_campaign_fail(hb_campaign *campaign, const hb_error *error) {
    if (!atomic_exchange(&campaign->failed, true))
        campaign->failure = *error;
    campaign->halted = true;
}

void hb_campaign_tend(hb_campaign *campaign) {
    const uint32_t n = campaign->whole.graph->vertices;
    hb_run_report(campaign->run, n - hb_campaign_size(campaign), n - hb_campaign_bound(campaign),
                  campaign->nodes);
    if (hb_run_should_stop(campaign->run))
        campaign->halted = true;
}

static bool is_halted_or_late(void *context) {
    const hb_campaign *campaign = context;
    return campaign->halted || hb_now() >= campaign->run->deadline;
}

hb_halt hb_campaign_halt(hb_campaign *campaign) {
    return (hb_halt){is_halted_or_late, campaign};
}

static bool should_abandon(void *context) {
    hb_campaign *campaign = context;
    return campaign->abandoned = campaign->fallback.in_set && hb_run_should_stop(campaign->run);
}

static bool prepare_fallback(hb_campaign *campaign, const hb_graph *graph) {
    hb_run *run = campaign->run;
    const double items = graph->vertices + 2.0 * graph->edges;
    if (items < FEWEST_ITEMS_FOR_FALLBACK ||
        (items < ITEMS_FOR_FALLBACK_ALWAYS &&
         run->deadline - hb_now() >= SHORT_SECONDS_PER_ITEM * items))
        return true;
    campaign->fallback.in_set = hb_allocate(graph->vertices, sizeof(bool), &run->error);
    return campaign->fallback.in_set && hb_set_by_degree(&campaign->fallback, run);
}

static void take_in_hand(hb_campaign *campaign, hb_best_set *piece) {
    campaign->other_sizes += campaign->piece->size - piece->size;
    campaign->other_bounds += campaign->piece->bound - piece->bound;
    campaign->piece = piece;
}

bool hb_campaign_turn_to(hb_campaign *campaign, uint32_t index) {
    take_in_hand(campaign, &campaign->pieces[index]);
    hb_campaign_tend(campaign);
    return !hb_campaign_over(campaign);
}

/* The other half of a time limit is kept for finding a good cover. */
static bool reductions_should_stop(void *context) {
    const hb_campaign *campaign = context;
    hb_run *run = campaign->run;
    return hb_run_should_stop(run) || hb_now() > (campaign->reducing_since + run->deadline) / 2;
}

/* In a dense graph the local rules need a low degree, and the relaxation a large independent set.
 * Without either, even copying the graph can take longer than solving it. */
static bool resists_reduction(const hb_graph *graph) {
    if (!is_dense(graph) || graph->has_loop)
        return false;
    bool blocked[MOST_DENSE_VERTICES] = {0};
    uint32_t greedy = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        if (hb_degree(graph, v) <= DENSE_HIGHEST_DEGREE_TRIED)
            return false;
        greedy += !blocked[v];
        if (!blocked[v])
            HB_EACH_LISTED (u, graph, v)
                blocked[*u] = true;
    }
    return greedy * LARGE_SET_ONE_IN < graph->vertices;
}

static bool reduce(hb_campaign *campaign, const hb_graph *graph) {
    hb_reducer *reducer = &campaign->kernel.reducer;
    hb_reducing how = {HB_ALL_RULES, true, {reductions_should_stop, campaign}};
    campaign->reducing_since = hb_now();
    if (resists_reduction(graph))
        return hb_kernel_unreduced(&campaign->kernel, graph, &campaign->run->error);
    if (!hb_reducer_open(reducer, graph, (hb_halt){should_abandon, campaign},
                         &campaign->run->error))
        return false;
    if (is_dense(graph))
        reducer->highest_degree_tried = DENSE_HIGHEST_DEGREE_TRIED;
    for (uint32_t v = 0; v < graph->vertices; v++)
        if (hb_is_looped(graph, v))
            hb_exclude(reducer, v);
    hb_wake_all(reducer);
    return hb_kernelise(&campaign->kernel, &how);
}

static bool open_pieces(hb_campaign *campaign) {
    const hb_kernel *kernel = &campaign->kernel;
    const hb_graph *graph = campaign->whole.graph;
    hb_error *error = &campaign->run->error;
    campaign->pieces = hb_allocate(kernel->components.count, sizeof *campaign->pieces, error);
    campaign->piece_sets = hb_allocate(kernel->graph->vertices, sizeof(bool), error);
    campaign->whole.in_set = hb_allocate(graph->vertices, sizeof(bool), error);
    if (!campaign->pieces || !campaign->piece_sets || !campaign->whole.in_set)
        return false;
    campaign->whole.bound = kernel->reducer.gained + kernel->bound;
    hb_offer_bound(&campaign->whole, campaign->fallback.bound);
    campaign->other_sizes = campaign->other_bounds = kernel->reducer.gained;
    for (uint32_t i = 0, used = 0; i < kernel->components.count; i++) {
        const hb_graph *own = &kernel->components.items[i].graph;
        campaign->pieces[i] =
            (hb_best_set){own, campaign->piece_sets + used, .bound = own->vertices};
        campaign->other_bounds += own->vertices;
        used += own->vertices;
    }
    return true;
}

static bool walk_briefly(hb_campaign *campaign) {
    hb_run *run = campaign->run;
    hb_best_set *piece = campaign->piece;
    const uint64_t moves = SWAPS_PER_START_MOVE * (uint64_t)piece->graph->vertices *
                           (uint64_t)hb_option_value(run->options, &hb_cover_options[START_MOVES]);
    hb_swaps search;
    bool ready = hb_swaps_open(&search, piece, run->seed, moves, (hb_halt){hb_run_is_over, run},
                               &run->error);
    for (; ready && search.moves < moves && !hb_campaign_over(campaign); hb_campaign_tend(campaign))
        hb_swaps_walk(&search, piece);
    hb_swaps_close(&search);
    return ready;
}

static bool survey_piece(hb_campaign *campaign) {
    hb_run *run = campaign->run;
    const hb_halt halt = {hb_run_is_over, run};
    hb_partition cliques = {0};
    bool surveyed =
        !campaign->guessing ||
        hb_peel(campaign->piece, halt, (hb_halt){should_abandon, campaign}, &run->error);
    if (surveyed && !should_abandon(campaign) &&
        (surveyed = hb_partition_open(&cliques, campaign->piece->graph, halt, &run->error)))
        hb_offer_bound(campaign->piece, cliques.count);
    hb_partition_close(&cliques);
    return surveyed;
}

/* Every component gets a set and a bound before any gets more time. */
static bool survey_pieces(hb_campaign *campaign) {
    const uint32_t count = campaign->kernel.components.count;
    /* An exact variant hands a lone dense one to the clique search, which does this better. */
    const bool may_skip = count == 1 && campaign->run->result->variant->flags & HB_VARIANT_EXACT;
    bool surveyed = true;
    for (uint32_t i = 0; surveyed && i < count && !should_abandon(campaign); i++) {
        const bool in_time = hb_campaign_turn_to(campaign, i);
        if (!in_time || !may_skip || !hb_suits_clique_search(campaign, campaign->piece->graph))
            surveyed = survey_piece(campaign);
    }
    for (uint32_t i = 0; surveyed && campaign->guessing && i < count && !campaign->halted; i++)
        if (hb_campaign_turn_to(campaign, i) &&
            !hb_suits_clique_search(campaign, campaign->piece->graph))
            surveyed = walk_briefly(campaign);
    return surveyed;
}

static bool answer(hb_campaign *campaign) {
    hb_kernel *kernel = &campaign->kernel;
    take_in_hand(campaign, &campaign->no_piece);
    campaign->run->result->nodes = campaign->nodes;
    const bool gave_up = campaign->gave_up && !campaign->halted;
    if (campaign->fallback.size > hb_campaign_size(campaign))
        return hb_cover_answer(campaign->run, campaign->whole.graph, campaign->fallback.in_set,
                               hb_campaign_bound(campaign), gave_up);
    for (uint32_t i = 0; i < kernel->components.count; i++)
        hb_kernel_enter(kernel, &kernel->components.items[i], campaign->pieces[i].in_set);
    hb_offer_set(&campaign->whole, hb_kernel_lift(kernel), campaign->other_sizes);
    return hb_cover_answer(campaign->run, campaign->whole.graph, campaign->whole.in_set,
                           hb_campaign_bound(campaign), gave_up);
}

bool hb_campaign_solve(const hb_graph *graph, hb_run *run, bool (*pursue)(hb_campaign *campaign)) {
    hb_campaign campaign = {
        .run = run,
        .whole.graph = graph,
        .fallback = {.graph = graph, .bound = graph->vertices},
        .piece = &campaign.no_piece,
        .goal = hb_cover_goal(run, graph),
        .dense_vertices =
            (uint32_t)hb_option_value(run->options, &hb_cover_options[DENSE_VERTICES]),
        .guessing = hb_option_value(run->options, &hb_cover_options[START_MOVES]) > 0};
    bool solved = prepare_fallback(&campaign, graph);
    const hb_best_set *fallback = &campaign.fallback;
    const bool enough =
        fallback->in_set && (hb_is_settled(fallback) || fallback->size >= campaign.goal);
    if (solved && !enough && !should_abandon(&campaign) && reduce(&campaign, graph))
        solved = open_pieces(&campaign) && survey_pieces(&campaign) && pursue(&campaign) &&
                 !campaign.failed && answer(&campaign);
    else
        solved = solved && (enough || campaign.abandoned) &&
                 hb_cover_answer(run, graph, fallback->in_set, fallback->bound, false);
    if (campaign.failed)
        run->error = campaign.failure;
    hb_kernel_close(&campaign.kernel);
    free(campaign.fallback.in_set);
    free(campaign.pieces);
    free(campaign.piece_sets);
    free(campaign.whole.in_set);
    return solved;
}
