#include "cover/dense.h"

#include "clique/engines.h"
#include "core/memory.h"

#include <stdlib.h>

static void mark_clique(const hb_incumbent *best, uint32_t vertices, bool *in_set) {
    memset(in_set, 0, vertices);
    for (uint32_t i = 0; i < best->size; i++)
        in_set[best->clique[i]] = true;
}

typedef struct translator {
    const hb_campaign *campaign;
    const hb_options *outer;
} translator;

static void report_as_cover(void *context, const hb_progress *progress) {
    const translator *from = context;
    const hb_campaign *campaign = from->campaign;
    const double n = campaign->whole.graph->vertices;
    const hb_progress cover = {
        progress->seconds,
        n - fmax(campaign->other_sizes + progress->value, hb_campaign_size(campaign)),
        n - fmin(campaign->other_bounds + progress->bound, hb_campaign_bound(campaign)),
        campaign->nodes + progress->nodes};
    from->outer->report(from->outer->report_context, &cover);
}

static bool hunt_piece(hb_campaign *campaign, const hb_graph *complement, hb_pursuit *pursue,
                       bool *in_set) {
    hb_best_set *piece = campaign->piece;
    hb_hunt hunt;
    bool hunted = hb_hunt_open(&hunt, complement, campaign->run);
    if (hunted) {
        hb_incumbent_limit(&hunt.best, piece->bound);
        hunted = hb_incumbent_settled(&hunt.best) || pursue(&hunt);
    }
    if (hunted) {
        mark_clique(&hunt.best, complement->vertices, in_set);
        hb_offer_set(piece, in_set, hunt.best.size);
        hb_offer_bound(piece, hunt.best.bound);
        campaign->nodes += hunt.nodes;
        campaign->used_gpu |= hunt.won_by_gpu;
    }
    hb_hunt_close(&hunt);
    return hunted;
}

bool hb_solve_dense_piece(hb_campaign *campaign, hb_pursuit *pursue) {
    hb_run *run = campaign->run;
    translator from = {campaign, run->options};
    hb_graph *complement = hb_graph_complement(campaign->piece->graph, &run->error);
    bool *in_set = hb_allocate(campaign->piece->graph->vertices, sizeof *in_set, &run->error);
    hb_loan loan;
    hb_run_lend(run, &loan, (double)campaign->goal - campaign->other_sizes, report_as_cover, &from);
    bool solved = complement && in_set && hunt_piece(campaign, complement, pursue, in_set);
    hb_run_reclaim(run, &loan);
    hb_graph_free(complement);
    free(in_set);
    return solved;
}

bool hb_solve_dense_branch(hb_campaign *campaign, hb_dense_request *request, hb_error *error) {
    hb_options options = *campaign->run->options;
    hb_options_set_progress(&options, NULL, NULL);
    hb_options_set_cancel(&options, request->halt.due, request->halt.context);
    hb_result ignored = {0};
    hb_run run = {
        .options = &options, .result = &ignored, .deadline = INFINITY, .target = NAN, .threads = 1};
    hb_graph *complement = hb_graph_complement(request->graph, error);
    if (!complement)
        return false;
    hb_hunt hunt;
    bool solved = hb_hunt_open_above(&hunt, complement, &run, request->floor) &&
                  (hb_incumbent_settled(&hunt.best) || hb_pursue_on_cpu(&hunt));
    request->size = solved && hunt.best.size > request->floor ? hunt.best.size : 0;
    if (request->size)
        mark_clique(&hunt.best, complement->vertices, request->in_set);
    if (!solved)
        *error = run.error;
    campaign->nodes += hunt.nodes;
    hb_hunt_close(&hunt);
    hb_graph_free(complement);
    return solved;
}
