/* The rule search (breed.h) on every core. Groups never meet, so each thread takes some through a
 * whole batch, in arrays of its own. */
#include "rule_search/evaluator.h"
#include "rule_search/search.h"

enum { FEWEST_TUPLES = 128, RATINGS_BETWEEN_LOOKS = 1 << 16 };
#define LINES_PER_BATCH 4e6

typedef struct share {
    _Alignas(128) hb_tuple_population population;
    hb_batch_status status;
    size_t unwatched;
} share;

typedef struct shared_state {
    hb_rule_search *search;
    hb_evaluator evaluator;
    hb_threads workers;
    share *shares;
    unsigned length; /* of the batch */
    hb_schedule schedules[HB_LONGEST_BATCH];
} shared_state;

static bool rate_children(const shared_state *shared, share *own) {
    const hb_tuple_population *population = &own->population;
    for (uint32_t block = 0; block < shared->search->vectors.blocks; block++) {
        hb_rate_block(&shared->evaluator, block, population->children, population->hits,
                      population->size, population->size);
        if ((own->unwatched += population->size) < RATINGS_BETWEEN_LOOKS)
            continue;
        own->unwatched = 0;
        if (hb_run_should_stop(shared->search->run))
            return false;
    }
    return true;
}

static void make_batch(const shared_state *shared, share *own) {
    const hb_tuple_population *population = &own->population;
    hb_batch_status *status = &own->status;
    *status = (hb_batch_status){.winner = HB_NO_WINNER};
    for (; status->made < shared->length && status->winner == HB_NO_WINNER; status->made++) {
        const hb_schedule schedule = shared->schedules[status->made];
        for (uint32_t tuple = 0; tuple < population->size; tuple++)
            hb_breed_tuple(population, schedule, tuple);
        if ((status->stop = !rate_children(shared, own)))
            return;
        for (uint32_t tuple = population->size; tuple--;) {
            if (!hb_select_tuple(population, schedule, tuple))
                continue;
            status->records[status->made] = HB_MAX(status->records[status->made],
                                                   hb_rating_rank(population->best_ratings[tuple]));
            if (population->best_ratings[tuple] >= population->goal)
                status->winner = schedule.generation * shared->search->population.size +
                                 population->first + tuple;
        }
    }
}

static void plan_batch(shared_state *shared) {
    shared->length = hb_batch_length(shared->search, LINES_PER_BATCH);
    for (unsigned i = 0; i < shared->length; i++)
        shared->schedules[i] = hb_schedule_of(shared->search, shared->search->made + i);
}

static void gather_status(shared_state *shared) {
    hb_batch_status status = shared->shares[0].status;
    for (int thread = 1; thread < shared->workers.size; thread++) {
        const hb_batch_status *more = &shared->shares[thread].status;
        status.winner = HB_MIN(status.winner, more->winner);
        status.made = HB_MIN(status.made, more->made);
        status.stop |= more->stop;
        for (unsigned i = 0; i < shared->length; i++)
            status.records[i] = HB_MAX(status.records[i], more->records[i]);
    }
    hb_take_batch(shared->search, &status);
    plan_batch(shared);
}

static void work(void *context, int thread) {
    shared_state *shared = context;
    while (shared->length) {
        make_batch(shared, &shared->shares[thread]);
        hb_threads_barrier(&shared->workers);
        if (thread == 0)
            gather_status(shared);
        hb_threads_barrier(&shared->workers);
    }
}

static bool open_share(share *own, const hb_tuple_population *whole, uint32_t first, uint32_t end,
                       hb_arena *arena) {
    enum { SPARE = 64 }; /* keeps other threads' memory off the last cache line */
    hb_tuple_population *population = &own->population;
    *own = (share){*whole};
    population->first = first;
    const size_t count = population->size = end - first, genes = count * population->slots;
    population->parents = HB_NEW(arena, uint16_t, 3 * genes + SPARE);
    population->ratings = HB_NEW(arena, double, 2 * count + SPARE);
    population->hits = HB_NEW(arena, uint32_t, 2 * count + SPARE);
    if (arena->failed)
        return false;
    population->children = population->parents + genes;
    population->bests = population->children + genes;
    population->best_ratings = population->ratings + count;
    for (size_t tuple = 0; tuple < count; tuple++)
        population->best_ratings[tuple] = -INFINITY;
    return true;
}

static void copy_bests(hb_rule_search *search, const hb_tuple_population *part) {
    memcpy(search->best_ratings + part->first, part->best_ratings, part->size * sizeof(double));
    for (size_t slot = 0; slot < part->slots; slot++)
        memcpy(search->bests + slot * search->population.size + part->first,
               part->bests + slot * part->size, part->size * sizeof(uint16_t));
}

static bool evolve(hb_rule_search *search) {
    hb_run *run = search->run;
    const uint64_t size = search->population.size,
                   groups = (size + HB_GROUP_SIZE - 1) / HB_GROUP_SIZE;
    const uint64_t threads = HB_MIN((uint64_t)run->threads, groups);
    shared_state shared = {
        .search = search,
        .shares =
            hb_arena_adopt(&run->arena, aligned_alloc(_Alignof(share), threads * sizeof(share)))};
    if (!shared.shares)
        return HB_FAIL(run->error, HB_ERROR_UNAVAILABLE, "out of memory");
    hb_evaluator_open(&shared.evaluator, &search->table->expression, &search->vectors);
    hb_run_use_threads(run, (int)threads);
    for (uint64_t i = 0; i < threads; i++)
        if (!open_share(&shared.shares[i], &search->population,
                        (uint32_t)(groups * i / threads * HB_GROUP_SIZE),
                        (uint32_t)HB_MIN(groups * (i + 1) / threads * HB_GROUP_SIZE, size),
                        &run->arena))
            return false;
    plan_batch(&shared);
    if (!hb_threads_run(&shared.workers, (int)threads, work, &shared, run->error))
        return false;
    for (uint64_t i = 0; i < threads; i++)
        copy_bests(search, &shared.shares[i].population);
    return true;
}

static bool solve(const void *table, hb_run *run) {
    return hb_rules_solve(table, run, HB_MAX(FEWEST_TUPLES, HB_GROUP_SIZE * (uint32_t)run->threads),
                          evolve);
}

const hb_variant_descriptor hb_rules_cpu_ga = {
    .info = {.name = "cpu-ga",
             .summary =
                 "evolves tuples of conditions, rated with vector instructions on every core",
             .flags = HB_VARIANT_THREADED | HB_VARIANT_BASELINE,
             .step_name = "generation"},
    .options = hb_rules_options,
    .metrics = hb_rules_metrics,
    .solve = solve,
};
