#include "knapsack/shelf.h"

#include "core/halt.h"
#include "core/memory.h"
#include "core/random.h"

#include <stdlib.h>

static void exchange(hb_shelf *shelf, uint32_t i, uint32_t j) {
    const hb_item item = shelf->items[i];
    const uint32_t name = shelf->names[i];
    shelf->items[i] = shelf->items[j];
    shelf->names[i] = shelf->names[j];
    shelf->items[j] = item;
    shelf->names[j] = name;
}

/* Lomuto's partition, without branches. Returns the pivot's place, and adds the weight before it.
 */
static uint32_t partition(hb_shelf *shelf, uint32_t first, uint32_t end, int64_t *weight) {
    const uint32_t last = end - 1;
    exchange(shelf, last,
             first + (uint32_t)(hb_scramble((uint64_t)first << 32 | end) % (end - first)));
    const hb_item pivot = shelf->items[last];
    for (uint32_t i = first; i < last; i++) {
        const hb_item item = shelf->items[i];
        const __int128 lead =
            (__int128)item.profit * pivot.weight - (__int128)pivot.profit * item.weight;
        const bool goes_first = lead + (shelf->names[i] < shelf->names[last]) > 0;
        exchange(shelf, first, i);
        first += goes_first;
        *weight += goes_first * item.weight;
    }
    exchange(shelf, first, last);
    return first;
}

static void sort(hb_shelf *shelf, uint32_t first, uint32_t end, hb_halt_poll *poll) {
    while (end - first > 1 && !hb_poll_due(poll, end - first)) {
        const uint32_t pivot = partition(shelf, first, end, &(int64_t){0});
        sort(shelf, first, pivot, poll);
        first = pivot + 1;
    }
}

/* Quicksort that goes to the split item first (Balas and Zemel, 1980). That takes linear time, and
 * is all that the greedy packing and the bound need, so only the rest can be halted. `weight` is
 * that of the items before `first`. */
static void sort_from_split(hb_shelf *shelf, uint32_t first, uint32_t end, int64_t weight,
                            hb_halt_poll *poll) {
    if (end - first < 2)
        return;
    const int64_t before = weight;
    const uint32_t pivot = partition(shelf, first, end, &weight);
    if (weight > shelf->capacity) {
        sort_from_split(shelf, first, pivot, before, poll);
        sort(shelf, pivot + 1, end, poll);
    } else {
        sort_from_split(shelf, pivot + 1, end, weight + shelf->items[pivot].weight, poll);
        sort(shelf, first, pivot, poll);
    }
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Dantzig's bound: the split item may be cut. */
static void find_split(hb_shelf *shelf) {
    for (; shelf->split < shelf->count &&
           shelf->before.weight + shelf->items[shelf->split].weight <= shelf->capacity;
         shelf->split++) {
        shelf->before.profit += shelf->items[shelf->split].profit;
        shelf->before.weight += shelf->items[shelf->split].weight;
    }
    shelf->bound = shelf->before.profit;
    if (shelf->split < shelf->count)
        shelf->bound +=
            (int64_t)((__int128)(shelf->capacity - shelf->before.weight) *
                      shelf->items[shelf->split].profit / shelf->items[shelf->split].weight);
}

bool hb_shelf_open(hb_shelf *shelf, const hb_goods *goods, hb_run *run) {
    hb_error *error = &run->error;
    *shelf = (hb_shelf){.items = hb_allocate(goods->count, sizeof *shelf->items, error),
                        .names = hb_allocate(goods->count, sizeof *shelf->names, error)};
    if (!shelf->items || !shelf->names)
        return false;
    int64_t step = 0;
    for (uint32_t i = 0; i < goods->count; i++)
        if (goods->items[i].profit > 0 && goods->items[i].weight <= goods->capacity) {
            shelf->items[shelf->count] = goods->items[i];
            shelf->names[shelf->count++] = i;
            step = step == 1 ? 1 : common_divisor(goods->items[i].weight, step);
        }
    shelf->capacity = goods->capacity - (step ? goods->capacity % step : 0);
    sort_from_split(shelf, 0, shelf->count, 0, &(hb_halt_poll){{hb_run_is_over, run}});
    find_split(shelf);
    return true;
}

void hb_shelf_close(hb_shelf *shelf) {
    free(shelf->items);
    free(shelf->names);
}

uint32_t *hb_shelf_packing(const hb_shelf *shelf, const hb_goods *goods, const uint32_t *bits,
                           size_t *size, hb_error *error) {
    uint32_t *packed = hb_allocate(goods->count, sizeof *packed, error);
    *size = 0;
    for (uint32_t i = 0; packed && i < shelf->count; i++)
        packed[shelf->names[i]] = bits[i / 32] >> i % 32 & 1;
    for (uint32_t i = 0; packed && i < goods->count; i++)
        if (packed[i])
            packed[(*size)++] = i;
    return packed;
}
