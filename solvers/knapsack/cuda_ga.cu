/* The island genetic algorithm (island/on_gpu.cuh, with repair.h) on the GPU. */
#include "knapsack/ga.h"

#ifdef __CUDACC__

#include "island/on_gpu.cuh"
#include "knapsack/repair.h"

namespace {

bool evolve(hb_evolution *state, const hb_stock *host) {
    hb_gpu gpu;
    hb_gpu_open(&gpu, state->run);
    hb_stock stock = *host;
    stock.items = hb_gpu_clone(&gpu, host->items, host->count);
    stock.lightest = hb_gpu_clone(&gpu, host->lightest, 2 * (size_t)state->world.words);
    bool evolved = hb_evolve_on_gpu<hb_stock, hb_knapsack_develop>(&gpu, state, stock);
    return hb_gpu_close(&gpu) && evolved;
}

bool solve(const void *goods, hb_run *run) {
    return hb_knapsack_solve(static_cast<const hb_goods *>(goods), run, evolve);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_knapsack_cuda_ga = {
    .info = {.name = "cuda-ga",
             .summary = "the same with a block for each island; one seed gives cpu-ga's answer",
             .flags = HB_VARIANT_GPU,
             .step_name = "generation"},
    .options = hb_knapsack_options,
    .metrics = hb_island_metrics,
    .solve = HB_IF_CUDA(solve),
};
