#include "tsp/two_opt/two_opt.h"

#include "tsp/tour.h"

/* A single step then takes a core seconds. */
enum { MAX_CITIES = 100000 };

#define MAX_USUAL_CLIMBS 1e6

const hb_option hb_two_opt_options[] = {
    {"restarts", HB_OPTION_INTEGER, NULL, 0, 1e12,
     "climbs after the first; by default until the time limit, or else what suits the device"},
    {0},
};

enum { MOVES_PER_SECOND, CLIMBS };

const hb_metric hb_two_opt_metrics[] = {
    {"moves_per_second", "moves weighed, (n - 1)(n - 2) / 2 a step, over the solve time"},
    {"climbs_finished", "random tours taken to a local optimum"},
    {0},
};

static uint64_t moves_per_step(const hb_costs *costs) {
    return (uint64_t)(costs->count - 1) * (costs->count - 2) / 2;
}

/* A climb that meets the target ends the search, but stays out of the trace: the answer is the
 * first such climb by number, and may be longer. */
void hb_two_opt_reach(hb_two_opt *search, uint64_t finished, hb_cost length) {
    if (length <= search->climbing.target)
        hb_incumbent_cut_off(&search->best, length);
    else if (!hb_incumbent_settled(&search->best))
        hb_incumbent_reach(&search->best, (double)finished, length);
}

bool hb_two_opt_report(hb_two_opt *search, hb_cost best) {
    if (best != INT64_MAX)
        hb_two_opt_reach(search, search->finished, best);
    return hb_run_poll(search->run, search->steps * moves_per_step(&search->climbing.costs));
}

/* Rounding moves each of a move's two new edges within a range of 1. Single precision adds errors
 * that grow with the distances. */
static void prepare_estimates(hb_climbing *climbing) {
    const hb_costs *costs = &climbing->costs;
    double reach = 0;
    if (costs->flat)
        climbing->origin = costs->points[0];
    for (uint32_t i = 0; costs->flat && i < costs->count; i++)
        reach = fmax(reach, fabs(costs->points[i].x - climbing->origin.x) +
                                fabs(costs->points[i].y - climbing->origin.y));
    for (size_t i = 0; costs->table && i < (size_t)costs->count * costs->count; i++)
        reach = HB_MAX(reach, fabs((double)costs->table[i]));
    climbing->slack =
        costs->flat || costs->table ? (float)(2.001 * costs->flat + reach * 0x1p-17) : INFINITY;
}

/* A climb takes about as many steps as there are cities. */
static uint64_t count_climbs(const hb_two_opt *search, double usual_moves) {
    const hb_costs *costs = &search->climbing.costs;
    double restarts = hb_option_value(search->run->options, &hb_two_opt_options[0]);
    if (!isnan(restarts))
        return (uint64_t)restarts + 1;
    if (isfinite(search->run->stop.deadline))
        return INT64_MAX;
    return (uint64_t)ceil(
        fmin(usual_moves / (double)moves_per_step(costs) / costs->count, MAX_USUAL_CLIMBS));
}

static bool search_costs(hb_two_opt *search, const hb_cities *cities, double usual_moves,
                         bool (*climb)(hb_two_opt *search), uint32_t *tour) {
    hb_run *run = search->run;
    hb_climbing *climbing = &search->climbing;
    if (climbing->costs.directed)
        return HB_FAIL(run->error, HB_ERROR_UNAVAILABLE,
                       "2-opt reverses stretches of a tour, so it needs symmetric distances");
    climbing->climbs = count_climbs(search, usual_moves);
    if (hb_run_should_stop(run))
        return true;
    prepare_estimates(climbing);
    search->best = hb_tour_incumbent(&climbing->costs, run);
    climbing->target = search->best.goal;
    search->nodes = HB_NEW(&run->arena, uint32_t, climbing->costs.count);
    if (!search->nodes || !climb(search))
        return false;
    if (search->length <= climbing->target)
        hb_run_record(run, (double)search->finished,
                      HB_MAPPED(search->best.to_run, value_offset, search->length), NAN);
    hb_costs_translate(&climbing->costs, cities, search->nodes, tour);
    run->result.metrics[MOVES_PER_SECOND] = round((double)run->result.nodes / hb_run_seconds(run));
    run->result.metrics[CLIMBS] = (double)search->finished;
    return true;
}

bool hb_two_opt_solve(const hb_cities *cities, hb_run *run, double usual_moves,
                      bool (*climb)(hb_two_opt *search)) {
    if (hb_too_few_to_search(cities))
        return hb_answer_without_search(cities, run, HB_STATUS_FEASIBLE);
    hb_two_opt search = {.run = run, .climbing.seed = run->seed};
    uint32_t *tour = hb_first_tour(cities, MAX_CITIES, &run->arena);
    return tour && hb_require_unconstrained(cities, run->error) &&
           hb_costs_open(&search.climbing.costs, cities, run) &&
           search_costs(&search, cities, usual_moves, climb, tour) &&
           hb_answer_with_tour(cities, run, tour,
                               search.nodes && (search.finished == search.climbing.climbs ||
                                                hb_incumbent_settled(&search.best))
                                   ? HB_STATUS_FEASIBLE
                                   : HB_STATUS_TIMEOUT);
}
