/* How tuples of conditions evolve, on either device. Each tuple has one child in a generation: it
 * takes one branch of the expression from a better tuple of its group, or mutates, or both. The
 * child takes its parent's place unless it is worse by more than a margin, which shrinks in the
 * course of each of a series of ever longer rounds. Every place keeps the best that it has held. */
#ifndef HB_RULES_BREED_H
#define HB_RULES_BREED_H

#include "core/random.h"

#include <stdbool.h>
#include <stddef.h>

enum { HB_GROUP_SIZE = 32 };

/* Arrays of tuples go slot by slot, so that neighbouring threads read neighbouring conditions. */
typedef struct hb_flock {
    uint32_t first; /* a CPU's thread has only some of the tuples, from this one on */
    uint32_t population, slots, conditions, branch_count, surplus;
    bool at_random; /* every child is a fresh draw */
    uint64_t key;
    double weight, goal;
    uint64_t *branches; /* the slots under each node of the expression but its root */
    uint16_t *parents, *children, *bests;
    double *ratings, *best_ratings;
    uint32_t *hits; /* the children's true positives, then their false ones */
} hb_flock;

typedef struct hb_season {
    uint64_t generation;
    double margin;  /* the mean of how much worse a child may be */
    bool is_spring; /* a round begins */
} hb_season;

HB_HOST_DEVICE uint64_t hb_tuple_dice(const hb_flock *flock, uint64_t generation, uint32_t tuple) {
    return hb_scramble(flock->key + (generation << 24) + flock->first + tuple);
}

HB_HOST_DEVICE uint32_t hb_choose_mate(const hb_flock *flock, uint32_t tuple, uint32_t luck) {
    const uint32_t first = tuple - tuple % HB_GROUP_SIZE,
                   size = HB_MIN(flock->population - first, (uint32_t)HB_GROUP_SIZE);
    const uint32_t one = first + hb_random_below(luck, size),
                   other = first + hb_random_below(luck << 16, size);
    return flock->ratings[one] >= flock->ratings[other] ? one : other;
}

/* To any condition; to a near one, as the next threshold is; or to one that another slot has. */
HB_HOST_DEVICE void hb_mutate_tuple(const hb_flock *flock, uint16_t *child, uint32_t luck,
                                    uint32_t more) {
    uint16_t *condition = child + (size_t)hb_random_below(luck, flock->slots) * flock->population;
    if (luck % 8 < 6) {
        *condition = (uint16_t)hb_random_below(more, flock->conditions);
    } else if (luck % 8 == 6) {
        const uint32_t step = 1 + (more >> (26 + more / 2 % 6)),
                       moved = more % 2 ? *condition + step : *condition - step;
        *condition = (uint16_t)(moved < flock->conditions ? moved : *condition);
    } else {
        *condition = child[(size_t)hb_random_below(more, flock->slots) * flock->population];
    }
}

HB_HOST_DEVICE void hb_breed_tuple(const hb_flock *flock, hb_season season, uint32_t tuple) {
    const size_t step = flock->population;
    const uint64_t dice = hb_tuple_dice(flock, season.generation, tuple);
    uint16_t *child = flock->children + tuple;
    flock->hits[tuple] = flock->hits[step + tuple] = 0;
    if (flock->at_random || season.is_spring) {
        for (uint32_t slot = 0; slot < flock->slots; slot++)
            child[slot * step] =
                (uint16_t)hb_random_below(hb_quick_random(dice, 1 + slot), flock->conditions);
        return;
    }
    const uint32_t luck = hb_quick_random(dice, 1);
    const bool crosses = luck % 4 == 0 && flock->branch_count;
    const uint64_t taken =
        crosses ? flock->branches[hb_random_below(luck, flock->branch_count)] : 0;
    const uint32_t mate = crosses ? hb_choose_mate(flock, tuple, hb_quick_random(dice, 2)) : tuple;
    for (uint32_t slot = 0; slot < flock->slots; slot++)
        child[slot * step] = flock->parents[slot * step + (taken >> slot & 1 ? mate : tuple)];
    const uint32_t mutations = !crosses + (luck >> 10 & 3 ? 0U : 1U);
    for (uint32_t i = 0; i < mutations; i++)
        hb_mutate_tuple(flock, child, hb_quick_random(dice, 3 + 2 * i),
                        hb_quick_random(dice, 4 + 2 * i));
}

HB_HOST_DEVICE void hb_copy_tuple(const hb_flock *flock, uint16_t *to, uint32_t tuple) {
    for (size_t at = tuple; at < (size_t)flock->slots * flock->population; at += flock->population)
        to[at] = flock->children[at];
}

/* Close to the exponential distribution, and exactly alike on every device. */
HB_HOST_DEVICE double hb_patience(uint32_t luck) {
    uint32_t whole = 0;
    for (uint32_t bits = luck >> 16; bits & 1; bits >>= 1)
        whole++;
    return (whole + (luck & 0xFFFF) / 65536.0) / 1.5;
}

/* Once the child is rated. Returns whether it is the best that its place has held. */
HB_HOST_DEVICE bool hb_select_tuple(const hb_flock *flock, hb_season season, uint32_t tuple) {
    const double rating = flock->weight * flock->hits[tuple] -
                          (flock->hits[flock->population + tuple] - flock->surplus);
    const double margin =
        season.margin *
        hb_patience(hb_quick_random(hb_tuple_dice(flock, season.generation, tuple), 0));
    if (season.is_spring || rating + margin >= flock->ratings[tuple]) {
        flock->ratings[tuple] = rating;
        hb_copy_tuple(flock, flock->parents, tuple);
    }
    /* One that has met the goal stays, however far its group runs on. */
    if (season.generation &&
        (rating <= flock->best_ratings[tuple] || flock->best_ratings[tuple] >= flock->goal))
        return false;
    flock->best_ratings[tuple] = rating;
    hb_copy_tuple(flock, flock->bests, tuple);
    return true;
}

#endif
