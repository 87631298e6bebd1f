/* Finds a good tour quickly: a greedy one, improved by chained Lin-Kernighan (chained.c).  Threads
 * each take a region of the tour. What no region can mend is then tried in the whole, on one
 * thread. */
#include "tsp/lk/lk.h"

#include "base/random.h"
#include "tsp/greedy.h"
#include "tsp/lk/chained.h"
#include "tsp/regions/pass.h"

/* A smaller region is mostly border, and a larger one falls out of the cache. */
enum { LEAST_REGION = 1000, LARGEST_REGION = 120000 };

#define KICKS_PER_NODE_AND_PASS 0.03

/* With no limit, it makes a kick for each node, and at least this many. */
enum { FEWEST_USUAL_KICKS = 1000 };

static const hb_option options[] = {
    {"kicks", HB_OPTION_INTEGER, NULL, 0, 1e15,
     "stop after about this many; by default at the time limit, or after one for each city"},
    {0},
};

typedef struct pass_task {
    hb_lk_task task;
    double kicks_per_node;
} pass_task;

static bool improve_region(const void *context, hb_region *region, hb_run *run, uint64_t seed) {
    const pass_task *given = context;
    hb_lk_task task = given->task;
    task.seed = seed;
    task.kicks = (uint64_t)ceil(given->kicks_per_node * region->costs.count);
    return hb_chain_lin_kernighan(&region->costs, region->order, task, run, run->error);
}

static bool improve_whole(hb_tour_search *search, hb_lk_task task) {
    task.seed = hb_scramble(search->run->seed) + ++search->steps;
    task.enough =
        search->best.value - HB_MAX(hb_incumbent_enough(&search->best), -((hb_cost)1 << 62));
    if (!hb_chain_lin_kernighan(&search->costs, search->order, task, search->run,
                                search->run->error))
        return false;
    hb_offer_tour(search, search->order);
    return true;
}

/* 0 if the tour is improved as a whole. */
static uint32_t region_size(const hb_tour_search *search) {
    const uint32_t count = search->costs.count, threads = (uint32_t)search->run->threads;
    const uint32_t rounds = (count - 1) / (threads * LARGEST_REGION) + 1,
                   size = HB_MAX(count / (threads * rounds), LEAST_REGION);
    return search->costs.table || count < 2 * size ? 0 : size;
}

bool hb_descend_from_greedy(hb_tour_search *search) {
    if (!hb_offer_greedy_tour(search))
        return false;
    const pass_task all = {{.descends = HB_FROM_ALL_NODES, .enough = INT64_MAX}};
    if (!region_size(search))
        return hb_tour_search_is_over(search) || improve_whole(search, all.task);
    return hb_solve_each_region(search, region_size(search), improve_region, &all) &&
           (hb_tour_search_is_over(search) ||
            improve_whole(search, (hb_lk_task){.descends = HB_FROM_LONG_EDGES}));
}

bool hb_kick_tour(hb_tour_search *search, double kicks_per_node) {
    const double kicks = kicks_per_node * search->costs.count;
    if (!region_size(search))
        return improve_whole(search, (hb_lk_task){.kicks = (uint64_t)ceil(kicks)});
    const pass_task each = {{.enough = INT64_MAX}, kicks_per_node};
    return hb_solve_each_region(search, region_size(search), improve_region, &each) &&
           (hb_tour_search_is_over(search) ||
            improve_whole(search,
                          (hb_lk_task){.kicks = (uint64_t)(kicks / 4 / search->run->threads)}));
}

static bool chain_until_done(hb_tour_search *search) {
    hb_run *run = search->run;
    const double given = hb_option_value(run->options, options), count = search->costs.count;
    double left = !isnan(given)                  ? given
                  : isfinite(run->stop.deadline) ? INFINITY
                                                 : fmax(count, FEWEST_USUAL_KICKS);
    if (!hb_descend_from_greedy(search))
        return false;
    while (left > 0 && !hb_tour_search_is_over(search)) {
        const double kicks =
            fmin(left, fmax(KICKS_PER_NODE_AND_PASS * count, FEWEST_USUAL_KICKS / 10.0));
        if (!hb_kick_tour(search, kicks / count))
            return false;
        left -= kicks;
    }
    search->ended = !hb_run_should_stop(run);
    return true;
}

static bool solve(const void *cities, hb_run *run) {
    return hb_solve_by_tour_method(cities, run, chain_until_done);
}

const hb_variant_descriptor hb_tsp_cpu_lk = {
    .info = {.name = "cpu-lk",
             .summary = "chained Lin-Kernighan from a greedy tour, on every core",
             .flags = HB_VARIANT_THREADED,
             .step_name = "pass"},
    .options = options,
    .solve = solve,
};
