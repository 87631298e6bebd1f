/* The island genetic algorithm (island/breed.h, with repair.h) on every core. */
#include "core/avx2.h"
#include "island/on_cpu.h"
#include "knapsack/repair.h"

HB_BOTH_WAYS(hb_worth, develop,
             (const void *stock, const hb_archipelago *world, const hb_nursery *nursery,
              const hb_child *child),
             return hb_knapsack_develop(stock, world, nursery, child))

static bool evolve(hb_evolution *state, const hb_stock *stock) {
    return hb_evolve_on_cpu(state, HB_BEST_WAY(develop), stock);
}

static bool solve(const void *goods, hb_run *run) {
    return hb_knapsack_solve(goods, run, evolve);
}

const hb_variant_descriptor hb_knapsack_cpu_ga = {
    .info = {.name = "cpu-ga",
             .summary = "island genetic algorithm with greedy repair, on every core",
             .flags = HB_VARIANT_THREADED | HB_VARIANT_BASELINE,
             .step_name = "generation"},
    .options = hb_knapsack_options,
    .metrics = hb_island_metrics,
    .solve = solve,
};
