/* Looks for a short tour by a generational genetic algorithm with partially mapped crossover (PMX).
 * It reproduces a CUDA program, which docs/variants.md describes. This file makes one individual,
 * for the CPU and the GPU alike.
 *
 * By default, tournaments of 4 fill a pool of parents. Child i starts as parent i; over a random
 * stretch of positions, swaps bring in the cities that parent i + 1 has there (partially mapped
 * crossover). One child in 10 then has two cities swapped, and one in 50 is an unchanged copy
 * instead. Child 0 is always the best tour so far.
 *
 * Every random number is addressed by individual and generation, so a child can work out both its
 * parents for itself, and the result does not depend on who breeds it, or when. */
#ifndef HB_TSP_SIMPLE_GA_BREED_H
#define HB_TSP_SIMPLE_GA_BREED_H

#include "base/random.h"
#include "tsp/distance.h"

typedef uint16_t hb_gene;

typedef struct hb_breeding {
    hb_cities cities;
    uint32_t population, tournament_size;
    uint64_t seed;
    uint64_t mutation_below, elite_below; /* each happens if 32 random bits are less than this */
    /* Position p of tour i is at i * tour_step + p * city_step. */
    size_t tour_step, city_step;
} hb_breeding;

typedef struct hb_generation {
    hb_gene *tours;
    double *lengths;
} hb_generation;

/* The shortest tour of some, with ties going to the lowest index. */
typedef struct hb_fittest {
    double length;
    uint32_t index;
    uint32_t stop; /* one of those who bred them saw that the run should stop */
} hb_fittest;

HB_HOST_DEVICE hb_fittest hb_no_fittest(void) {
    hb_fittest none = {INFINITY, UINT32_MAX, 0};
    return none;
}

HB_HOST_DEVICE hb_fittest hb_better_fittest(hb_fittest a, hb_fittest b) {
    hb_fittest better = a.length < b.length || (a.length == b.length && a.index < b.index) ? a : b;
    better.stop = a.stop | b.stop;
    return better;
}

HB_HOST_DEVICE double hb_sum_legs(const hb_cities *cities, const hb_gene *tour, size_t step) {
    uint32_t previous = tour[0];
    double length = 0;
    HB_UNROLL_LOADS
    for (uint32_t p = 1; p < cities->count; p++) {
        uint32_t city = tour[p * step];
        length += hb_distance(cities, previous, city);
        previous = city;
    }
    return cities->open ? length : length + hb_distance(cities, previous, tour[0]);
}

HB_HOST_DEVICE double hb_measure_tour(const hb_breeding *ga, const hb_gene *tour) {
    /* NOLINTNEXTLINE(bugprone-branch-clone): the first copy compiles to a loop with no branch */
    if (ga->cities.matrix)
        return hb_sum_legs(&ga->cities, tour, ga->city_step);
    return hb_sum_legs(&ga->cities, tour, ga->city_step);
}

/* Fisher and Yates's shuffle, on streams that breeding does not use. */
HB_HOST_DEVICE void hb_shuffle_tour(const hb_breeding *ga, uint32_t index, hb_gene *tour) {
    for (uint32_t first = 0; first < ga->cities.count; first += 4) {
        hb_random_block drawn = hb_random_at(ga->seed, (uint64_t)1 << 32 | index, first / 4);
        for (uint32_t k = 0, p = first; k < 4 && p < ga->cities.count; k++, p++) {
            size_t other = hb_random_below(drawn.word[k], p + 1) * ga->city_step;
            tour[p * ga->city_step] = other == p * ga->city_step ? (hb_gene)p : tour[other];
            tour[other] = (hb_gene)p;
        }
    }
}

HB_HOST_DEVICE uint32_t hb_hold_tournament(const hb_breeding *ga, const double *lengths,
                                           uint32_t place, uint64_t generation) {
    uint32_t winner = 0;
    for (uint32_t first = 0; first < ga->tournament_size; first += 4) {
        /* Entrants after the fourth draw on the streams that follow the shuffle's. */
        const uint64_t stream = (uint64_t)(first ? 1 + first / 4 : 0) << 32 | place;
        const hb_random_block drawn = hb_random_at(ga->seed, stream, 3 * generation);
        for (uint32_t k = 0; k < 4; k++) {
            const uint32_t rival = hb_random_below(drawn.word[k], ga->population);
            if (first + k == 0 ||
                (first + k < ga->tournament_size && lengths[rival] < lengths[winner]))
                winner = rival;
        }
    }
    return winner;
}

/* `positions` is scratch space for a tour, in which each city's place in the child is kept. */
HB_HOST_DEVICE void hb_copy_tour(const hb_breeding *ga, const hb_gene *__restrict parent,
                                 hb_gene *__restrict child, hb_gene *__restrict positions) {
    const size_t step = ga->city_step;
    HB_UNROLL_LOADS
    for (uint32_t p = 0; p < ga->cities.count; p++) {
        hb_gene city = parent[p * step];
        child[p * step] = city;
        positions[city * step] = (hb_gene)p;
    }
}

HB_HOST_DEVICE void hb_cross(const hb_breeding *ga, const hb_gene *mate, uint32_t from, uint32_t to,
                             hb_gene *child, hb_gene *positions) {
    const size_t step = ga->city_step;
    for (uint32_t p = HB_MIN(from, to); p <= HB_MAX(from, to); p++) {
        hb_gene wanted = mate[p * step], displaced = child[p * step];
        hb_gene source = positions[wanted * step];
        child[source * step] = displaced;
        positions[displaced * step] = source;
        child[p * step] = wanted;
    }
}

HB_HOST_DEVICE void hb_breed_tour(const hb_breeding *ga, hb_generation parents, uint32_t elite,
                                  uint64_t generation, uint32_t index, hb_gene *child,
                                  hb_gene *positions) {
    const uint32_t count = ga->cities.count;
    const size_t step = ga->city_step;
    uint32_t chosen = index ? hb_hold_tournament(ga, parents.lengths, index, generation) : elite;
    hb_copy_tour(ga, parents.tours + chosen * ga->tour_step, child, positions);
    hb_random_block drawn = hb_random_at(ga->seed, index, 3 * generation + 1);
    if (!index || drawn.word[0] < ga->elite_below)
        return;
    uint32_t next = index + 1 < ga->population ? index + 1 : 0;
    uint32_t mate = hb_hold_tournament(ga, parents.lengths, next, generation);
    hb_cross(ga, parents.tours + mate * ga->tour_step, hb_random_below(drawn.word[1], count),
             hb_random_below(drawn.word[2], count), child, positions);
    if (drawn.word[3] < ga->mutation_below) {
        drawn = hb_random_at(ga->seed, index, 3 * generation + 2);
        hb_gene *a = child + hb_random_below(drawn.word[0], count) * step;
        hb_gene *b = child + hb_random_below(drawn.word[1], count) * step, held = *a;
        *a = *b;
        *b = held;
    }
}

/* Makes individual `index` of a generation; generation 0 is random, and has no parents. */
HB_HOST_DEVICE hb_fittest hb_make_individual(const hb_breeding *ga, hb_generation parents,
                                             hb_generation children, uint32_t elite,
                                             uint64_t generation, uint32_t index,
                                             hb_gene *positions) {
    hb_gene *child = children.tours + index * ga->tour_step;
    if (generation)
        hb_breed_tour(ga, parents, elite, generation, index, child, positions);
    else
        hb_shuffle_tour(ga, index, child);
    hb_fittest made = {hb_measure_tour(ga, child), index, 0};
    children.lengths[index] = made.length;
    return made;
}

#endif
