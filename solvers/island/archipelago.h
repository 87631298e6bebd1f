/* The populations of the island genetic algorithm, as both devices see them. */
#ifndef HB_ISLAND_ARCHIPELAGO_H
#define HB_ISLAND_ARCHIPELAGO_H

#include "core/portable.h"

#include <stddef.h>
#include <stdint.h>

/* The most generations between two migrations. */
enum { HB_LONGEST_EPOCH = 256 };

#define HB_UNBORN (-1LL)
#define HB_NOT_FOUND (~0ULL)

typedef struct hb_worth {
    int64_t fitness; /* never negative, but for HB_UNBORN */
    int64_t load;    /* the problem's own, for working a child's worth out from its parent's */
} hb_worth;

/* What the islands tell the host of one epoch. */
typedef struct hb_tidings {
    unsigned long long found; /* the birth number of the first child that met the goal */
    unsigned stop;
    long long best[HB_LONGEST_EPOCH]; /* in each generation */
} hb_tidings;

typedef struct hb_archipelago {
    uint32_t islands, size, population;
    uint32_t genes, words; /* of a bit string */
    uint32_t tournament, interval;
    uint32_t crossover, mutations; /* a chance, and a mean number, in 65536ths */
    uint64_t key;                  /* made from the seed */
    int64_t goal;
    /* Each child in the making has this many words: some used all the time, some now and then. */
    size_t hot_words, cold_words;

    /* Places: even generations, odd generations, then each island's emigrant in even and odd
     * epochs. */
    uint32_t *genomes;
    hb_worth *worths;
    hb_tidings *tidings;
} hb_archipelago;

HB_HOST_DEVICE size_t hb_place_count(const hb_archipelago *world) {
    return 2 * ((size_t)world->population + world->islands);
}

HB_HOST_DEVICE uint32_t hb_place_of(const hb_archipelago *world, uint64_t generation,
                                    uint32_t individual) {
    return (uint32_t)(generation % 2) * world->population + individual;
}

HB_HOST_DEVICE uint32_t *hb_genome_at(const hb_archipelago *world, uint32_t place) {
    return world->genomes + (size_t)place * world->words;
}

/* Children count in this order, whatever order they are made in. */
HB_HOST_DEVICE uint64_t hb_birth_number(const hb_archipelago *world, uint64_t generation,
                                        uint32_t individual) {
    return generation * world->population + individual;
}

HB_HOST_DEVICE uint32_t hb_gene(const uint32_t *genes, uint32_t index) {
    return genes[index / 32] >> index % 32 & 1;
}

#endif
