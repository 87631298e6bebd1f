/* The threads share out each generation's children, and meet when it is done. */
#include "island/on_cpu.h"

#include "core/avx2.h"
#include "core/memory.h"
#include "core/team.h"

#include <stdlib.h>
#include <string.h>

/* Children that a thread takes at a time if they are cheap, and words that keep threads apart. */
enum { BATCH = 32, PADDING = 32 };

typedef struct crew {
    _Alignas(64) atomic_uint next;
    char apart[60]; /* every batch changes `next`, and every child reads the rest */
    hb_evolution *state;
    hb_develop *develop;
    const void *problem;
    hb_team team;
    uint32_t *scratch, batch;
    uint64_t generation;
    bool more, failed;
} crew;

typedef struct hand {
    crew *all;
    int member;
} hand;

static bool time_is_up(void *context) {
    const hand *own = context;
    hb_evolution *state = own->all->state;
    if (own->member ? hb_now() >= state->run->deadline : hb_run_should_stop(state->run))
        __atomic_store_n(&state->tidings.stop, 1, __ATOMIC_RELAXED);
    return __atomic_load_n(&state->tidings.stop, __ATOMIC_RELAXED);
}

static void announce(hb_tidings *tidings, unsigned long long birth) {
    unsigned long long seen = HB_NOT_FOUND;
    while (birth < seen && !__atomic_compare_exchange_n(&tidings->found, &seen, birth, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

static void record_best(long long *best, long long fitness) {
    long long seen = HB_UNBORN;
    while (fitness > seen && !__atomic_compare_exchange_n(best, &seen, fitness, true,
                                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

HB_INLINE void make_children(crew *all, const hb_nursery *nursery) {
    const hb_archipelago *world = &all->state->world;
    const uint64_t generation = all->generation, step = generation - all->state->first;
    int64_t best = HB_UNBORN;
    for (uint32_t first; (first = atomic_fetch_add(&all->next, all->batch)) < world->population;) {
        const uint64_t birth = hb_birth_number(world, generation, first);
        /* There must be one child to answer with. */
        if (birth && hb_is_needless(world, nursery, birth))
            break;
        uint32_t island = first / world->size, index = first % world->size;
        for (uint32_t i = 0; i < all->batch && first + i < world->population; i++) {
            int64_t fitness = hb_make_child(world, nursery, all->develop, all->problem, generation,
                                            step == 0, island, index);
            best = HB_MAX(best, fitness);
            if (fitness >= world->goal) {
                announce(world->tidings, birth + i);
                break;
            }
            if (++index == world->size)
                island++, index = 0;
        }
    }
    record_best(&world->tidings->best[step], best);
}

HB_BOTH_WAYS(void, make_children, (crew * all, const hb_nursery *nursery),
             make_children(all, nursery))

static void end_generation(crew *all) {
    hb_evolution *state = all->state;
    const bool cut_short = state->tidings.found != HB_NOT_FOUND || state->tidings.stop;
    atomic_store(&all->next, 0);
    if (all->generation++ < state->last && !cut_short)
        return;
    for (uint32_t island = 0; !cut_short && island < state->world.islands; island++)
        hb_send_emigrant(&state->world, state->last, island);
    all->failed = !hb_evolution_advance(state, &all->more);
}

static void work(void *context, int member) {
    crew *all = context;
    const hb_archipelago *world = &all->state->world;
    uint32_t *scratch =
        all->scratch + (size_t)member * (world->hot_words + world->cold_words + PADDING);
    hand own = {all, member};
    const hb_nursery nursery = {scratch, scratch + world->hot_words, {time_is_up, &own}};
    while (all->more && !all->failed) {
        HB_BEST_WAY(make_children)(all, &nursery);
        hb_team_barrier(&all->team);
        if (member == 0)
            end_generation(all);
        hb_team_barrier(&all->team);
    }
}

bool hb_evolve_on_cpu(hb_evolution *state, hb_develop *develop, const void *problem) {
    hb_archipelago *world = &state->world;
    hb_error *error = &state->run->error;
    /* A problem that needs scratch space does much with each child. */
    crew all = {.state = state,
                .develop = develop,
                .problem = problem,
                .more = true,
                .batch = world->hot_words || world->words > 1024 ? 1 : BATCH};
    const int threads =
        (int)HB_MIN((uint32_t)state->run->threads, (world->population - 1) / all.batch + 1);
    state->run->result->threads = threads;
    world->tidings = &state->tidings;
    world->genomes =
        hb_allocate(hb_place_count(world) * world->words, sizeof *world->genomes, error);
    world->worths = hb_allocate(hb_place_count(world), sizeof *world->worths, error);
    all.scratch = hb_allocate((size_t)threads * (world->hot_words + world->cold_words + PADDING),
                              sizeof *all.scratch, error);
    bool ready = world->genomes && world->worths && all.scratch;
    for (size_t place = 0; ready && place < hb_place_count(world); place++)
        world->worths[place].fitness = HB_UNBORN;
    ready = ready && hb_team_start(&all.team, threads, work, &all, error);
    if (ready) {
        work(&all, 0);
        hb_team_join(&all.team);
        memcpy(state->best, hb_genome_at(world, hb_evolution_choose(state, world->worths)),
               world->words * sizeof *state->best);
    }
    free(world->genomes);
    free(world->worths);
    free(all.scratch);
    return ready && !all.failed;
}
