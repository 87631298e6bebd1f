#include "clique/hunt.h"

#include "clique/narrow.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_START_VERTICES = 2048 };

static const hb_option start_moves = HB_START_MOVES_OPTION(HB_START_MOVES),
                       colour_order = HB_COLOUR_ORDER_OPTION;

/* The first parts are those of the innermost core, where a sparse graph has its large cliques. */
static bool walk_first_parts(hb_hunt *hunt, uint64_t moves_per_vertex) {
    hb_run *run = hunt->run;
    const hb_parts *parts = &hunt->parts;
    hb_part_loader loader;
    hb_tabu tabu = {0};
    bool ready = hb_part_loader_open(&loader, parts, &run->error) &&
                 hb_tabu_open(&tabu, parts->largest, run->seed, &run->error);
    uint32_t vertices_left = MOST_START_VERTICES;
    for (uint32_t i = 0; ready && vertices_left && i < parts->count; i++) {
        if (!hb_part_may_beat(parts, i, hunt->best.size))
            continue;
        uint32_t vertices = HB_MIN(hb_part_size(parts, i), vertices_left);
        vertices_left -= vertices;
        hb_tabu_start(&tabu, hb_part_load(&loader, i), NULL);
        for (uint64_t moves = moves_per_vertex * vertices;
             moves && !hb_incumbent_settled(&hunt->best) && !hb_run_should_stop(run);)
            moves -= hb_tabu_improve(&tabu, HB_MIN(moves, hb_tabu_slice(&tabu)), &hunt->best);
    }
    hb_tabu_close(&tabu);
    hb_part_loader_close(&loader);
    return ready;
}

static bool take_colour_order(hb_hunt *hunt) {
    hb_dense *whole = &hunt->parts.whole;
    hunt->by_colour = true;
    hunt->reorder_due = false;
    hunt->greedy_colours = hunt->colouring.classes;
    return hb_colouring_impose(&hunt->colouring, whole, &hunt->run->error);
}

/* Trimming may have dropped members of the incumbent, but of no larger clique. */
static void limit_by_colouring(hb_hunt *hunt) {
    uint32_t size = hb_incumbent_size(&hunt->best);
    hb_incumbent_limit(&hunt->best, HB_MAX(hunt->colouring.classes, size));
}

static bool start_colouring(hb_hunt *hunt) {
    hb_run *run = hunt->run;
    const hb_dense *whole = &hunt->parts.whole;
    double wanted = hb_option_value(run->options, &colour_order);
    hunt->may_reorder = isnan(wanted);
    if (hunt->parts.core || whole->vertices > HB_MOST_SORTED_BY_COLOUR ||
        hb_incumbent_settled(&hunt->best) || !(hunt->guessing || wanted == 1))
        return true;
    hunt->greedy_colours = hb_dense_colours(whole);
    if (!hb_colouring_open(&hunt->colouring, whole, run->seed, &run->error))
        return false;
    if (wanted != 1)
        return true;
    while (!hb_colouring_advance(&hunt->colouring, UINT16_MAX))
        if (hb_run_should_stop(run))
            return true;
    limit_by_colouring(hunt);
    return take_colour_order(hunt);
}

static bool open_hunt(hb_hunt *hunt, const hb_graph *graph, hb_run *run, uint64_t moves,
                      uint32_t floor) {
    *hunt = (hb_hunt){.run = run,
                      .best = {.goal = hb_clique_goal(run), .lock = PTHREAD_MUTEX_INITIALIZER},
                      .guessing = moves > 0};
    if (!hb_parts_cut(&hunt->parts, graph, hunt->guessing, &hunt->best,
                      (hb_halt){hb_run_is_over, run}, &run->error))
        return false;
    hunt->best.size = HB_MAX(hunt->best.size, floor);
    if (hunt->parts.unfinished)
        return true;
    if (hunt->guessing && !hb_incumbent_settled(&hunt->best) && !walk_first_parts(hunt, moves))
        return false;
    return hb_parts_trim(&hunt->parts, hunt->best.size, &run->error) && start_colouring(hunt);
}

bool hb_hunt_open(hb_hunt *hunt, const hb_graph *graph, hb_run *run) {
    return open_hunt(hunt, graph, run, (uint64_t)hb_option_value(run->options, &start_moves), 0);
}

bool hb_hunt_open_above(hb_hunt *hunt, const hb_graph *graph, hb_run *run, uint32_t floor) {
    return open_hunt(hunt, graph, run, 0, floor);
}

void hb_hunt_close(hb_hunt *hunt) {
    hb_colouring_close(&hunt->colouring);
    hb_parts_release(&hunt->parts);
    free(hunt->best.clique);
}

/* Colour order beats degeneracy order only where its classes nearly match the clique. */
static bool worth_reordering(const hb_hunt *hunt, uint32_t size) {
    uint32_t classes = hunt->colouring.classes;
    if (!hunt->may_reorder || classes <= size || classes >= hunt->greedy_colours)
        return false;
    return hunt->by_colour || 5 * (classes - size) <= 2 * (hunt->greedy_colours - size);
}

static bool pause_due(hb_hunt *hunt) {
    if (!hunt->wants_pause || hb_now() < hunt->pause_at)
        return false;
    bool wanted = hunt->wants_pause(hunt->run);
    hunt->wants_pause = NULL;
    return wanted;
}

void hb_hunt_tend(hb_hunt *hunt, uint64_t moves) {
    /* The first reason for halting must stand. */
    if (__atomic_load_n(&hunt->halted, __ATOMIC_RELAXED))
        return;
    hb_run *run = hunt->run;
    hb_colouring *colouring = &hunt->colouring;
    uint32_t size = hb_incumbent_size(&hunt->best);
    if (colouring->order && !colouring->finished) {
        hb_colouring_advance(colouring, moves);
        limit_by_colouring(hunt);
    }
    hunt->reorder_due = worth_reordering(hunt, size);
    hb_run_report(run, size, hb_incumbent_bound(&hunt->best),
                  __atomic_load_n(&hunt->nodes, __ATOMIC_RELAXED));
    if (hunt->reorder_due || hb_run_should_stop(run) || pause_due(hunt))
        hb_hunt_halt(hunt);
}

bool hb_hunt_pursue(hb_hunt *hunt, hb_engine *engine) {
    if (hunt->parts.unfinished)
        return true;
    for (;;) {
        hunt->halted = false;
        hunt->pursuits++;
        if (!engine(hunt))
            return false;
        if (!hunt->reorder_due || hb_incumbent_settled(&hunt->best))
            return true;
        if (!take_colour_order(hunt))
            return false;
    }
}

bool hb_hunt_answer(hb_hunt *hunt) {
    const hb_incumbent *best = &hunt->best;
    hunt->run->result->nodes = hunt->nodes;
    hunt->run->result->bound = best->bound;
    return hb_clique_answer(hunt->run, best->clique, best->size, best->size == best->bound);
}

bool hb_hunt_solve(const hb_graph *graph, hb_run *run, hb_pursuit *pursue) {
    hb_hunt hunt;
    bool solved = hb_hunt_open(&hunt, graph, run) &&
                  (hb_is_narrowed(run) ? hb_hunt_narrowly(&hunt, graph, pursue)
                                       : pursue(&hunt) && hb_hunt_answer(&hunt));
    hb_hunt_close(&hunt);
    return solved;
}
