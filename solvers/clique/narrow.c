/* The heuristics see the whole graph first, so every part starts from an equally good clique. */
#include "clique/narrow.h"

static const hb_option part = HB_PART_OPTION, start_bound = HB_START_BOUND_OPTION;

bool hb_is_narrowed(const hb_run *run) {
    return !isnan(hb_option_value(run->options, &part)) ||
           !isnan(hb_option_value(run->options, &start_bound));
}

bool hb_hunt_narrowly(hb_hunt *hunt, const hb_graph *graph, hb_pursuit *pursue) {
    hb_run *run = hunt->run;
    hb_incumbent *best = &hunt->best;
    const double chosen = hb_option_value(run->options, &part);
    const hb_share share = hb_share_of(chosen);
    const uint32_t in_hand = best->size, whole_bound = best->bound;
    if (!hb_incumbent_settled(best)) {
        /* The engines now take the incumbent for larger than it is, until they find one that is. */
        double least = fmax(hb_option_value(run->options, &start_bound), in_hand + 1);
        best->size = (uint32_t)fmin(least, hb_incumbent_enough(best)) - 1;
    }
    const uint32_t floor = best->size;
    if (share.count > 1 && !hb_incumbent_settled(best)) {
        /* The colouring is of the matrix that is about to go. */
        hb_colouring_close(&hunt->colouring);
        hunt->colouring = (hb_colouring){0};
        hunt->may_reorder = hunt->by_colour = false;
        if (!hb_parts_keep_share(&hunt->parts, graph, share, (hb_halt){hb_run_is_over, run},
                                 &run->error))
            return false;
    }
    if (!pursue(hunt))
        return false;
    hb_result *result = run->result;
    const uint32_t size = best->size > floor ? best->size : in_hand;
    result->nodes = hunt->nodes;
    result->bound = share.count > 1 ? whole_bound : best->bound;
    result->part_bound = isnan(chosen) ? NAN : (double)best->bound;
    if (!hb_clique_answer(run, best->clique, size, size == result->bound))
        return false;
    if (result->status == HB_STATUS_TIMEOUT && best->size == best->bound)
        result->status = HB_STATUS_FEASIBLE;
    return true;
}
