/* Looks for a short tour by the genetic algorithm with edge assembly crossover, GA-EAX (Nagata and
 * Kobayashi, 2013). This file runs its rounds: each evolves a fresh population until it converges.
 * population.h lists the steps of a generation.
 *
 * Here all pairs breed at once, and children that seldom win are given up early. Costs and entropy
 * are whole numbers, so that a CPU and a GPU breed the same tours. */
#include "tsp/eax/eax.h"

#include "tsp/eax/stage.h"

#include <assert.h>

enum { MAX_CITIES = 1000000, USUAL_CHILDREN = 30, USUAL_PATIENCE = 1500 };

/* With a target but no time limit, this many rounds in a row may fail to better the tour. */
enum { MAX_IDLE_ROUNDS = 8 };

/* For a population that was not given. Restarts double it, within the limits. */
enum { MANY_NODES = 2000, MAX_CHOSEN_POPULATION = 2048, MAX_CHOSEN_NODES = 1 << 24 };

/* A round takes a core, or a multiprocessor, at most about this for each tour and pair of nodes. */
#define SECONDS_PER_TOUR_AND_PAIR 1e-8

const hb_option hb_eax_options[] = {
    {"population", HB_OPTION_INTEGER, NULL, 2, 100000,
     "tours; by default what suits the instance and device, and more at each restart"},
    {"generations", HB_OPTION_INTEGER, NULL, 0, 1e12, "stop after this many, over all restarts"},
    {"children", HB_OPTION_INTEGER, "30", 1, HB_MAX_CHILDREN,
     "children tried for each pair of tours"},
    {"restarts", HB_OPTION_INTEGER, NULL, 0, 1e12,
     "most fresh populations after the first; by default until the time limit or target, if any"},
    {"stage_patience", HB_OPTION_INTEGER, "1500", HB_MAX_CHILDREN, 1e9,
     "children of each pair without a better tour that end a stage", .hidden = true},
    {0},
};

enum { GENERATIONS, RESTARTS, POPULATION, MEAN_LENGTH };

const hb_metric hb_eax_metrics[] = {
    {"generations_bred", "over all restarts"},
    {"restarts_made", "fresh populations after the first"},
    {"population_tours", "the size of the last population"},
    {"population_mean_length", "the mean length of its tours at the end, rounded up"},
    {0},
};

static double option(const hb_eax *eax, int index) {
    return hb_option_value(eax->run->options, &hb_eax_options[index]);
}

void hb_eax_report(hb_eax *eax, const hb_population_state *state) {
    assert(!eax->has_seen || state->generation - eax->seen.generation <= HB_HISTORY);
    for (uint64_t generation = eax->has_seen ? eax->seen.generation + 1 : 0;
         generation <= state->generation; generation++)
        hb_incumbent_reach(&eax->best, (double)(eax->first_step + eax->generations + generation),
                           state->history[generation % HB_HISTORY]);
    hb_run_add_nodes(eax->run, state->children - (eax->has_seen ? eax->seen.children : 0));
    eax->seen = *state;
    eax->has_seen = true;
}

/* A tour's edge adds -x ln x to the entropy, where x is the share of tours that have it. The units
 * are whole, so that sums do not depend on their order. */
int64_t *hb_tabulate_entropy(uint32_t tours, hb_error *error) {
    int64_t *steps = hb_allocate((size_t)tours + 1, sizeof *steps, error), below = 0;
    for (uint32_t count = 1; steps && count <= tours; count++) {
        double share = (double)count / tours;
        steps[count] = llround(-share * log(share) * 0x1p30) - below;
        below += steps[count];
    }
    return steps;
}

hb_population hb_plan_population(const hb_costs *costs, uint32_t size, uint64_t seed) {
    return (hb_population){*costs,         size,
                           USUAL_CHILDREN, seed,
                           UINT64_MAX,     USUAL_PATIENCE / USUAL_CHILDREN,
                           INT64_MIN,      .workspace_bytes = hb_workspace_bytes(costs->count)};
}

static bool run_round(hb_eax *eax, const hb_eax_engine *engine, uint64_t round) {
    hb_run *run = eax->run;
    hb_population *population = &eax->population;
    hb_random_block drawn = hb_random_at(run->seed, 0, round);
    population->seed = (uint64_t)drawn.word[0] << 32 | drawn.word[1];
    population->last_generation =
        (uint64_t)fmin(option(eax, HB_EAX_GENERATIONS), 1e18) - eax->generations;
    population->entropy_steps = hb_tabulate_entropy(population->size, run->error);
    eax->has_seen = false;
    bool evolved = population->entropy_steps && engine->evolve(eax);
    free(population->entropy_steps);
    if (!evolved)
        return false;
    eax->generations += eax->seen.generation;
    /* Other variants evolve populations too. */
    if (hb_variant_descriptor_of(run->result.variant)->metrics != hb_eax_metrics)
        return true;
    double *metrics = run->result.metrics;
    metrics[GENERATIONS] = (double)eax->generations;
    metrics[RESTARTS] = (double)round;
    metrics[POPULATION] = population->size;
    metrics[MEAN_LENGTH] =
        (double)(hb_best_length(&eax->seen) + eax->seen.excess) / population->costs.scale;
    return true;
}

/* The most that fit in a fair amount of memory, and can converge in the time that is left. */
static double affordable_population(const hb_eax *eax, const hb_eax_engine *engine) {
    const double nodes = eax->population.costs.count;
    double seconds = (eax->run->stop.deadline - hb_now()) * engine->workers;
    return fmin(fmin(MAX_CHOSEN_POPULATION, MAX_CHOSEN_NODES / nodes),
                seconds / (SECONDS_PER_TOUR_AND_PAIR * nodes * nodes));
}

static uint32_t first_population(const hb_eax *eax, const hb_eax_engine *engine) {
    uint32_t usual =
        eax->population.costs.count < MANY_NODES ? engine->usual : engine->usual_for_many;
    return (uint32_t)fmax(fmin(usual, affordable_population(eax, engine)), engine->smallest);
}

static bool should_restart(const hb_eax *eax, uint64_t round, uint64_t idle_rounds) {
    if (hb_incumbent_settled(&eax->best) ||
        (double)eax->generations >= option(eax, HB_EAX_GENERATIONS))
        return false;
    if (!isnan(option(eax, HB_EAX_RESTARTS)))
        return (double)round < option(eax, HB_EAX_RESTARTS);
    return isfinite(eax->run->stop.deadline) ||
           (!isnan(eax->run->target) && idle_rounds < MAX_IDLE_ROUNDS);
}

bool hb_eax_search(hb_tour_search *search, const hb_eax_engine *engine) {
    hb_run *run = search->run;
    if (search->cities->count > MAX_CITIES)
        return HB_FAIL(run->error, HB_ERROR_UNAVAILABLE,
                       "%u cities are more than this variant's limit of %d", search->cities->count,
                       MAX_CITIES);
    hb_eax eax = {run, hb_plan_population(&search->costs, 0, 0),
                  HB_NEW(&run->arena, uint32_t, search->costs.count),
                  .best = hb_tour_incumbent(&search->costs, run), .first_step = search->steps};
    if (!eax.fittest)
        return false;
    hb_population *population = &eax.population;
    const double size = option(&eax, HB_EAX_POPULATION);
    population->size = isnan(size) ? first_population(&eax, engine) : (uint32_t)size;
    population->pair_children = (uint32_t)option(&eax, HB_EAX_CHILDREN);
    population->patience = (uint32_t)option(&eax, HB_EAX_PATIENCE) / population->pair_children;
    for (uint64_t round = 0, improved = 0; !hb_tour_search_is_over(search); round++) {
        const hb_cost before = eax.best.value;
        population->target = hb_incumbent_enough(&search->best);
        /* A restart that does not fit in memory leaves the tour that there is. */
        if (!run_round(&eax, engine, round))
            return search->ended = round && run->error->code == HB_ERROR_UNAVAILABLE &&
                                   eax.best.value == before;
        search->steps = eax.first_step + eax.generations;
        if (eax.best.value < before) {
            hb_offer_tour(search, eax.fittest);
            improved = round;
        }
        search->ended = !hb_run_should_stop(run) &&
                        (search->most_rounds ? round + 1 == search->most_rounds
                                             : !should_restart(&eax, round, round - improved));
        if (search->ended)
            break;
        if (!hb_tour_search_pause(search))
            return false;
        if (isnan(size) && 2 * population->size <= affordable_population(&eax, engine))
            population->size *= 2;
    }
    return true;
}
