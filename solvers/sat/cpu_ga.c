/* The island genetic algorithm (island/breed.h, with walk.h) on every core. */
#include "core/avx2.h"
#include "island/on_cpu.h"
#include "sat/walk.h"

HB_BOTH_WAYS(hb_worth, develop,
             (const void *clauses, const hb_archipelago *world, const hb_nursery *nursery,
              const hb_child *child),
             return hb_sat_develop(clauses, world, nursery, child))

static bool evolve(hb_evolution *state, const hb_clauses *clauses) {
    return hb_evolve_on_cpu(state, HB_BEST_WAY(develop), clauses);
}

static bool solve(const void *formula, hb_run *run) {
    return hb_sat_solve(formula, run, evolve);
}

const hb_variant_descriptor hb_sat_cpu_ga = {
    .info = {.name = "cpu-ga",
             .summary = "island genetic algorithm with local search, on every core",
             .flags = HB_VARIANT_THREADED | HB_VARIANT_BASELINE,
             .step_name = "generation"},
    .options = hb_sat_options,
    .metrics = hb_island_metrics,
    .solve = solve,
};
