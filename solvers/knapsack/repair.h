/* What becomes of a child: greedy repair. It drops the items of least profit for their weight until
 * the rest fit, and then packs those of most that still do. That alone would undo most mutations,
 * so one item near the split first changes sides, and is pinned there. */
#ifndef HB_KNAPSACK_REPAIR_H
#define HB_KNAPSACK_REPAIR_H

#include "island/breed.h"
#include "knapsack/ga.h"

#define HB_NO_PIN UINT32_MAX

HB_BY_LANES uint32_t hb_pinned_in(uint32_t pin, uint32_t w) {
    return pin / 32 == w ? 1U << pin % 32 : 0;
}

/* Only the items in which the child differs from its parent need adding up. */
HB_BY_LANES hb_worth hb_weigh(const hb_stock *stock, uint32_t words, const hb_child *child) {
    int64_t profit = 0, weight = 0;
    HB_EACH_OWN (w, words) {
        const uint32_t own = child->genes[w];
        for (uint32_t differ = own ^ (child->parent ? child->parent[w] : 0); differ;
             differ &= differ - 1) {
            const uint32_t bit = hb_lowest_bit(differ);
            const hb_item item = stock->items[32 * w + bit];
            profit += own >> bit & 1 ? item.profit : -item.profit;
            weight += own >> bit & 1 ? item.weight : -item.weight;
        }
    }
    const hb_worth worth = {child->parent_worth.fitness + hb_warp_sum(profit),
                            child->parent_worth.load + hb_warp_sum(weight)};
    return worth;
}

/* Every scale of distance from the split is as likely as any other. */
HB_BY_LANES uint32_t hb_choose_pin(const hb_stock *stock, uint64_t dice) {
    const uint32_t luck = hb_quick_random(dice, 0);
    const uint32_t distance = hb_quick_random(dice, 1) >>
                              (31 - hb_random_below(luck, hb_highest_bit(stock->count | 1) + 1));
    const uint32_t pin = luck & 1 ? stock->split + distance : stock->split - 1 - distance;
    return pin < stock->count ? pin : HB_NO_PIN;
}

HB_BY_LANES void hb_move_item(const hb_stock *stock, hb_worth *worth, uint32_t index, bool packs) {
    const hb_item item = stock->items[index];
    worth->fitness += packs ? item.profit : -item.profit;
    worth->load += packs ? item.weight : -item.weight;
}

HB_BY_LANES void hb_drop_until_it_fits(const hb_stock *stock, uint32_t words, uint32_t *genes,
                                       uint32_t pin, hb_worth *worth) {
    for (uint32_t end = words; worth->load > stock->capacity; end -= HB_LANES) {
        const uint32_t w = end - 1 - hb_lane();
        uint32_t own = w < words ? genes[w] : 0;
        for (uint32_t votes; worth->load > stock->capacity &&
                             (votes = hb_ballot((own & ~hb_pinned_in(pin, w)) != 0));) {
            const uint32_t lane = hb_lowest_bit(votes),
                           bit = hb_highest_bit(hb_from_lane(own & ~hb_pinned_in(pin, w), lane));
            hb_move_item(stock, worth, 32 * (end - 1 - lane) + bit, false);
            if (hb_lane() == lane)
                genes[w] = own ^= 1U << bit;
        }
    }
    hb_lanes_meet();
}

/* Returns those of the word's `open` items that it packed. */
HB_BY_LANES uint32_t hb_fill_from_word(const hb_stock *stock, uint32_t w, uint32_t open,
                                       hb_worth *worth) {
    uint32_t packed = 0;
#ifdef __CUDACC__
    const int64_t weight =
        open >> hb_lane() & 1 ? stock->items[32 * w + hb_lane()].weight : INT64_MAX;
    for (uint32_t fitting; (fitting = hb_ballot(weight <= stock->capacity - worth->load) & ~packed);
         packed |= fitting & -fitting)
        hb_move_item(stock, worth, 32 * w + hb_lowest_bit(fitting), true);
#else
    for (; open; open &= open - 1)
        if (stock->items[32 * w + hb_lowest_bit(open)].weight <= stock->capacity - worth->load) {
            hb_move_item(stock, worth, 32 * w + hb_lowest_bit(open), true);
            packed |= open & -open;
        }
#endif
    return packed;
}

HB_BY_LANES void hb_fill_greedily(const hb_stock *stock, uint32_t words, uint32_t *genes,
                                  uint32_t pin, hb_worth *worth) {
    HB_EACH_TOGETHER(w, words) {
        const uint32_t first = w - hb_lane(), left = stock->count - 32 * w;
        if (stock->lightest[2 * (size_t)first + 1] > stock->capacity - worth->load)
            return;
        uint32_t open =
            w < words ? ~(genes[w] | hb_pinned_in(pin, w)) & (left < 32 ? (1U << left) - 1 : ~0U)
                      : 0;
        const int64_t lightest = open ? stock->lightest[2 * (size_t)w] : 0;
        for (uint32_t votes;
             (votes = hb_ballot(open && lightest <= stock->capacity - worth->load));) {
            const uint32_t lane = hb_lowest_bit(votes),
                           packed = hb_fill_from_word(stock, first + lane, hb_from_lane(open, lane),
                                                      worth);
            if (hb_lane() == lane) {
                genes[w] |= packed;
                open = 0;
            }
        }
    }
}

HB_BY_LANES hb_worth hb_knapsack_develop(const void *problem, const hb_archipelago *world,
                                         const hb_nursery *nursery, const hb_child *child) {
    (void)nursery;
    const hb_stock *stock = (const hb_stock *)problem;
    hb_worth worth = hb_weigh(stock, world->words, child);
    const uint32_t pin = child->parent ? hb_choose_pin(stock, child->dice) : HB_NO_PIN;
    if (pin != HB_NO_PIN) {
        hb_move_item(stock, &worth, pin, !hb_gene(child->genes, pin));
        hb_lanes_meet();
        if (hb_lane() == 0)
            child->genes[pin / 32] ^= 1U << pin % 32;
    }
    hb_lanes_meet();
    hb_drop_until_it_fits(stock, world->words, child->genes, pin, &worth);
    hb_fill_greedily(stock, world->words, child->genes, pin, &worth);
    return worth;
}

#endif
