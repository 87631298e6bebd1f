#include "knapsack/shelf.h"

#include "core/memory.h"

#include <stdlib.h>

static int by_yield(const void *first, const void *second, void *goods) {
    const uint32_t i = *(const uint32_t *)first, j = *(const uint32_t *)second;
    const hb_item a = ((const hb_item *)goods)[i], b = ((const hb_item *)goods)[j];
    const __int128 lead = (__int128)b.profit * a.weight - (__int128)a.profit * b.weight;
    return lead ? (lead > 0 ? 1 : -1) : (i > j) - (i < j);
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

bool hb_shelf_open(hb_shelf *shelf, const hb_goods *goods, hb_error *error) {
    *shelf = (hb_shelf){.items = hb_allocate(goods->count, sizeof *shelf->items, error),
                        .names = hb_allocate(goods->count, sizeof *shelf->names, error)};
    if (!shelf->items || !shelf->names)
        return false;
    int64_t step = 0;
    for (uint32_t i = 0; i < goods->count; i++)
        if (goods->items[i].profit > 0 && goods->items[i].weight <= goods->capacity) {
            shelf->names[shelf->count++] = i;
            step = common_divisor(goods->items[i].weight, step);
        }
    shelf->capacity = goods->capacity - (step ? goods->capacity % step : 0);
    qsort_r(shelf->names, shelf->count, sizeof *shelf->names, by_yield, goods->items);
    for (uint32_t i = 0; i < shelf->count; i++)
        shelf->items[i] = goods->items[shelf->names[i]];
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
