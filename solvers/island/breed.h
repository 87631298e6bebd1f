/* How a child is made, written once for a warp's lanes or a CPU's one (core/lanes.h). An island's
 * first child is its best individual, unchanged. After each epoch, its second is the best of the
 * island before it in the ring. The rest come from two tournaments, uniform crossover and mutation,
 * and the problem then develops them. Random numbers depend only on the seed and the child's birth
 * number, so every device and thread count gives the same children. */
#ifndef HB_ISLAND_BREED_H
#define HB_ISLAND_BREED_H

#include "core/lanes.h"
#include "core/random.h"
#include "island/archipelago.h"

#ifdef __CUDACC__
#include "gpu/stop.cuh"
typedef hb_stop hb_alarm;
#else
typedef struct hb_alarm {
    bool (*due)(void *context);
    void *context;
} hb_alarm;
#endif

/* Where one warp or thread makes its children. */
typedef struct hb_nursery {
    uint32_t *hot, *cold;
    hb_alarm alarm;
} hb_nursery;

typedef struct hb_child {
    uint32_t *genes;
    const uint32_t *parent; /* NULL in the first generation */
    hb_worth parent_worth;
    uint64_t birth;
    uint64_t dice; /* a key for hb_quick_random */
} hb_child;

/* The problem's part: it may repair or improve the child's genes, and returns their worth. */
typedef hb_worth hb_develop(const void *problem, const hb_archipelago *world,
                            const hb_nursery *nursery, const hb_child *child);

/* Whether time is up, or an earlier child has met the goal. */
HB_BY_LANES bool hb_is_needless(const hb_archipelago *world, const hb_nursery *nursery,
                                uint64_t birth) {
#ifdef __CUDACC__
    return hb_ballot(hb_stop_due(nursery->alarm) ||
                     *(volatile unsigned long long *)&world->tidings->found < birth) != 0;
#else
    return __atomic_load_n(&world->tidings->found, __ATOMIC_RELAXED) < birth ||
           nursery->alarm.due(nursery->alarm.context);
#endif
}

HB_BY_LANES uint32_t hb_fittest_place(const hb_archipelago *world, uint32_t first) {
    int64_t best = HB_UNBORN;
    uint32_t place = first;
    HB_EACH_OWN (i, world->size)
        if (world->worths[first + i].fitness > best) {
            best = world->worths[first + i].fitness;
            place = first + i;
        }
    const bool leads = -hb_lanes_least_signed(-best) == best;
    return (uint32_t)hb_lanes_least(leads ? place : UINT32_MAX);
}

HB_BY_LANES hb_worth hb_copy_individual(const hb_archipelago *world, uint32_t from, uint32_t to) {
    const uint32_t *source = hb_genome_at(world, from);
    uint32_t *copy = hb_genome_at(world, to);
    const hb_worth worth = world->worths[from];
    HB_EACH_OWN (w, world->words)
        copy[w] = source[w];
    if (hb_lane() == 0)
        world->worths[to] = worth;
    return worth;
}

HB_BY_LANES uint32_t hb_harbour(const hb_archipelago *world, uint64_t epoch, uint32_t island) {
    return 2 * world->population + (uint32_t)(epoch % 2) * world->islands + island;
}

/* Called once the island has made the last generation of an epoch. */
HB_BY_LANES void hb_send_emigrant(const hb_archipelago *world, uint64_t generation,
                                  uint32_t island) {
    hb_copy_individual(
        world, hb_fittest_place(world, hb_place_of(world, generation, island * world->size)),
        hb_harbour(world, generation / world->interval, island));
}

HB_BY_LANES uint32_t hb_tournament(const hb_archipelago *world, uint32_t first, uint64_t dice,
                                   uint32_t draw) {
    uint32_t winner = first;
    int64_t best = HB_UNBORN;
    for (uint32_t i = 0; i < world->tournament; i++) {
        const uint32_t rival =
            first + hb_random_below(hb_quick_random(dice, draw + i), world->size);
        const int64_t fitness = world->worths[rival].fitness;
        winner = fitness > best ? rival : winner;
        best = HB_MAX(fitness, best);
    }
    return winner;
}

/* The first individual of each island has no bit set. */
HB_BY_LANES void hb_draw_genes(const hb_archipelago *world, const hb_child *child, bool blank) {
    HB_EACH_OWN (w, world->words) {
        const uint32_t left = world->genes - 32 * w;
        child->genes[w] =
            blank ? 0 : hb_quick_random(~child->dice, w) & (left < 32 ? (1U << left) - 1 : ~0U);
    }
}

HB_BY_LANES void hb_cross_and_mutate(const hb_archipelago *world, hb_child *child,
                                     uint32_t parents) {
    const uint64_t dice = ~child->dice;
    const uint32_t luck = hb_quick_random(dice, 0);
    uint32_t draw = 1;
    const uint32_t mother = hb_tournament(world, parents, dice, draw);
    draw += world->tournament;
    const uint32_t father =
        luck >> 16 < world->crossover ? hb_tournament(world, parents, dice, draw) : mother;
    draw += world->tournament;
    const uint32_t *__restrict hers = hb_genome_at(world, mother), *__restrict his =
                                                                       hb_genome_at(world, father);
    uint32_t *__restrict genes = child->genes;
    HB_EACH_OWN (w, world->words)
        genes[w] = hers[w] ^ ((hers[w] ^ his[w]) & hb_quick_random(dice, draw + w));
    draw += world->words;
    hb_lanes_meet();
    const uint32_t flips = world->genes ? (world->mutations + (luck & 0xFFFF)) >> 16 : 0;
    for (uint32_t i = 0; hb_lane() == 0 && i < flips; i++) {
        const uint32_t gene = hb_random_below(hb_quick_random(dice, draw + i), world->genes);
        genes[gene / 32] ^= 1U << gene % 32;
    }
    child->parent = hers;
    child->parent_worth = world->worths[mother];
}

/* `opens_epoch` spares each child a long division. Returns the child's fitness. */
HB_BY_LANES int64_t hb_make_child(const hb_archipelago *world, const hb_nursery *nursery,
                                  hb_develop *develop, const void *problem, uint64_t generation,
                                  bool opens_epoch, uint32_t island, uint32_t index) {
    const uint32_t individual = island * world->size + index,
                   place = hb_place_of(world, generation, individual);
    const uint32_t parents = hb_place_of(world, generation + 1, island * world->size);
    if (generation && index == 0)
        return hb_copy_individual(world, hb_fittest_place(world, parents), place).fitness;
    if (generation && index == 1 && opens_epoch && world->islands > 1) {
        const uint32_t neighbour = (island ? island : world->islands) - 1;
        return hb_copy_individual(
                   world, hb_harbour(world, generation / world->interval - 1, neighbour), place)
            .fitness;
    }
    const uint64_t birth = hb_birth_number(world, generation, individual);
    hb_child child = {
        hb_genome_at(world, place), NULL, {0, 0}, birth, hb_scramble(world->key + birth)};
    if (generation)
        hb_cross_and_mutate(world, &child, parents);
    else
        hb_draw_genes(world, &child, index == 0);
    hb_lanes_meet();
    const hb_worth worth = develop(problem, world, nursery, &child);
    hb_lanes_meet();
    if (hb_lane() == 0)
        world->worths[place] = worth;
    return worth.fitness;
}

#endif
