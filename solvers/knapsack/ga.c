#include "knapsack/ga.h"

#include "core/memory.h"

#include <stdlib.h>

enum { USUAL_GENERATIONS = 2000 };

const hb_option hb_knapsack_options[] = {HB_ISLAND_OPTIONS, {0}};

static int64_t *find_lightest(const hb_shelf *shelf, hb_error *error) {
    const uint32_t words = (shelf->count + 31) / 32;
    int64_t *lightest = hb_allocate(2 * (size_t)words, sizeof *lightest, error),
            onwards = INT64_MAX;
    for (size_t w = words; lightest && w--;) {
        int64_t least = INT64_MAX;
        for (size_t i = 32 * w; i < 32 * w + 32 && i < shelf->count; i++)
            least = HB_MIN(least, shelf->items[i].weight);
        lightest[2 * w] = least;
        lightest[2 * w + 1] = onwards = HB_MIN(onwards, least);
    }
    return lightest;
}

bool hb_knapsack_solve(const hb_goods *goods, hb_run *run,
                       bool (*evolve)(hb_evolution *state, const hb_stock *stock)) {
    hb_shelf shelf;
    hb_evolution state = {0};
    int64_t *lightest =
        hb_shelf_open(&shelf, goods, run) ? find_lightest(&shelf, &run->error) : NULL;
    const hb_habitat habitat = {.genes = shelf.count,
                                .highest = shelf.bound,
                                .unit = goods->profit_unit,
                                .generations = USUAL_GENERATIONS};
    const hb_stock stock = {shelf.count, shelf.split, shelf.capacity, shelf.items, lightest};
    size_t size = 0;
    uint32_t *packed = lightest && hb_evolution_open(&state, run, habitat) && evolve(&state, &stock)
                           ? hb_shelf_packing(&shelf, goods, state.best, &size, &run->error)
                           : NULL;
    const bool solved = packed && hb_evolution_answer(&state, packed, size,
                                                      (double)shelf.bound / goods->profit_unit);
    free(packed);
    free(state.best);
    free(lightest);
    hb_shelf_close(&shelf);
    return solved;
}
