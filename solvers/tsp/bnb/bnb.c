/* Proves a tour the shortest by branch and bound on 1-trees (Held and Karp, 1971). branch.h works
 * on one subproblem. This file keeps the open ones on a stack, and gives the top ones to the
 * workers in batches, so that the search goes deep and its course does not depend on their number
 * or speed. */
#include "tsp/bnb/bnb.h"

#include "tsp/eax/eax.h"
#include "tsp/lk/lk.h"
#include "tsp/tour.h"

#include <assert.h>

/* Once the records run short, batches shrink to this share of those that are left. */
enum { SPARE_ONE_IN = 64 };

/* A tour that leaves less than this share of the root's gap makes a new root worth its cost. */
enum { RESTART_ONE_IN = 4 };

enum { ITERATIONS, START_ROUNDS };

const hb_option hb_tsp_bnb_options[] = {
    [ITERATIONS] = {"iterations", HB_OPTION_INTEGER, "30", 1, 10000,
                    "1-trees in each subproblem's ascent", .hidden = true},

    [START_ROUNDS] = {"start_rounds", HB_OPTION_INTEGER, "1", 0, 1000,
                      "populations of cpu-eax that look for a tour first", .hidden = true},
    {0},
};

typedef struct open_subproblem {
    uint32_t record;
    int64_t bound;
} open_subproblem;

struct hb_bnb {
    hb_tour_search *search;
    hb_bnb_root root;
    double deadline;
    uint64_t subproblems; /* that it may still take */
    bool restarts;
    open_subproblem *open;
    uint32_t *spares;
    uint32_t open_count, spare_count, used; /* the last counts the records that have ever been */
};

static uint32_t option_of(const hb_run *run, int index) {
    return (uint32_t)hb_option_value(run->options, &hb_tsp_bnb_options[index]);
}

static bool take_tour(hb_bnb *state, const hb_bnb_workers *workers, uint32_t number) {
    const hb_bnb_graph *graph = &state->root.graph;
    hb_links links[HB_BNB_MOST_NODES];
    uint32_t order[HB_BNB_MOST_NODES];
    if (!workers->fetch(workers->context, graph, number, state->root.record))
        return false;
    const uint8_t *states = hb_record_at(graph, state->root.record, 0).states;
    hb_clear_links(links, graph->nodes);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (states[i] == HB_EDGE_IN) {
            hb_add_link(&links[graph->edges[i].a], graph->edges[i].b);
            hb_add_link(&links[graph->edges[i].b], graph->edges[i].a);
        }
    if (!hb_tour_of_links(links, graph->nodes, order))
        return HB_FAIL(state->search->run->error, HB_ERROR_FAILED, "a 1-tree was taken for a tour");
    hb_offer_tour(state->search, order);
    hb_bnb_root_aim(&state->root, state->search);
    return true;
}

static uint32_t fill_batch(hb_bnb *state, const hb_bnb_workers *workers, hb_bnb_job *jobs) {
    const uint32_t left = state->spare_count + workers->capacity - state->used,
                   count = HB_MIN(HB_MIN(workers->batch, state->open_count),
                                  (left + SPARE_ONE_IN - 1) / SPARE_ONE_IN);
    state->open_count -= count;
    for (uint32_t i = 0; i < count; i++) {
        const open_subproblem own = state->open[state->open_count + i];
        jobs[i] = (hb_bnb_job){
            own.record, state->spare_count ? state->spares[--state->spare_count] : state->used++,
            HB_NARROWED, own.bound};
    }
    return count;
}

static void keep_if(hb_bnb *state, bool is_open, uint32_t record, int64_t bound) {
    if (is_open && bound <= state->root.graph.heaviest)
        state->open[state->open_count++] = (open_subproblem){record, bound};
    else
        state->spares[state->spare_count++] = record;
}

static bool take_batch(hb_bnb *state, const hb_bnb_workers *workers, const hb_bnb_job *jobs,
                       uint32_t count) {
    for (const hb_bnb_job *job = jobs; job < jobs + count; job++) {
        if (job->outcome == HB_FOUND_TOUR && job->bound <= state->root.graph.heaviest &&
            !take_tour(state, workers, job->spare))
            return false;
        keep_if(state, job->outcome != HB_PRUNED, job->record, job->bound);
        keep_if(state, job->outcome == HB_BRANCHED, job->spare, job->bound);
    }
    hb_run_add_nodes(state->search->run, count);
    state->subproblems -= HB_MIN(state->subproblems, count);
    return true;
}

static void tighten_bound(const hb_bnb *state) {
    hb_cost bound = HB_MIN(state->search->best.value - 1, state->root.aspiration) + 1;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < state->open_count; i++)
        least = HB_MIN(least, state->open[i].bound);
    if (least <= state->root.graph.heaviest)
        bound = HB_MIN(bound, hb_cost_of_weight(&state->root, least));
    hb_tighten_tour_bound(state->search, bound);
}

static bool may_go_on(const hb_bnb *state) {
    return state->subproblems && hb_now() < state->deadline &&
           !hb_tour_search_is_over(state->search);
}

bool hb_explore(hb_bnb *state, const hb_bnb_workers *workers) {
    enum { BATCHES_BETWEEN_BOUNDS = 16 };
    hb_bnb_root *root = &state->root;
    const hb_incumbent *best = &state->search->best;
    const hb_cost first_bound = best->bound, first_gap = best->value - first_bound;
    hb_bnb_job *jobs = HB_NEW(&root->arena, hb_bnb_job, workers->batch);
    state->open = HB_NEW(&root->arena, open_subproblem, workers->capacity);
    if (!(state->spares = HB_NEW(&root->arena, uint32_t, workers->capacity)))
        return false;
    state->open[0] = (open_subproblem){0, root->bound};
    state->open_count = state->used = 1;
    state->spare_count = 0;
    for (uint32_t batches = 1, count;
         !state->restarts && may_go_on(state) && (count = fill_batch(state, workers, jobs));
         batches++) {
        if (!workers->work(workers->context, &root->graph, jobs, count) ||
            !take_batch(state, workers, jobs, count))
            return false;
        state->restarts = best->value - first_bound < first_gap / RESTART_ONE_IN;
        if (batches % BATCHES_BETWEEN_BOUNDS == 0)
            tighten_bound(state);
    }
    tighten_bound(state);
    return true;
}

bool hb_branch_and_bound(hb_tour_search *search, hb_bnb_engine *engine, double deadline,
                         uint64_t subproblems) {
    assert(search->costs.count <= HB_BNB_MOST_NODES && hb_has_measured_tour(search));
    hb_bnb state = {search, .deadline = deadline, .subproblems = subproblems, .restarts = true};
    bool fine = true;
    /* The better half of the gap is searched first, for a small share of the whole work. That
     * raises the bound, or finds a much better tour, such as one without a forbidden road. */
    for (bool aspires = true; fine && state.restarts && may_go_on(&state);) {
        hb_bnb_graph *graph = &state.root.graph;
        state.restarts = false;
        state.open_count = 0;
        fine = hb_bnb_root_open(&state.root, search, aspires);
        graph->iterations = option_of(search->run, ITERATIONS);
        if (fine && graph->nodes && state.root.bound > graph->heaviest)
            tighten_bound(&state);
        else if (fine && graph->nodes)
            fine = engine(&state, &state.root, search->run);
        hb_arena_release(&state.root.arena);
        if (aspires && !state.restarts && !state.open_count) {
            aspires = false;
            state.restarts = true;
        }
    }
    return fine;
}

static bool find_and_prove(hb_tour_search *search, hb_bnb_engine *engine) {
    search->most_rounds = option_of(search->run, START_ROUNDS);
    if (!hb_descend_from_greedy(search) ||
        (search->most_rounds && (!hb_cpu_eax_method(search) || !hb_kick_tour(search, 1))))
        return false;
    search->ended = false;
    hb_run_poll(search->run, 0);
    return hb_branch_and_bound(search, engine, INFINITY, UINT64_MAX);
}

bool hb_tsp_bnb_solve(const hb_cities *cities, hb_run *run, hb_bnb_engine *engine) {
    if (hb_too_few_to_search(cities))
        return hb_answer_without_search(cities, run, HB_STATUS_OPTIMAL);
    hb_tour_search search = {0};
    if (cities->count <= HB_BNB_MOST_NODES && !hb_tour_search_open(&search, cities, run))
        return false;
    if (!search.run || search.costs.count > HB_BNB_MOST_NODES)
        return HB_FAIL(run->error, HB_ERROR_UNAVAILABLE,
                       "%u cities are more than this variant's limit of %d, or half as many if "
                       "distances are asymmetric",
                       cities->count, HB_BNB_MOST_NODES - 2 * cities->open);
    return (hb_tour_search_is_over(&search) || find_and_prove(&search, engine)) &&
           hb_tour_search_answer(&search);
}
