/* Which of cuda-bnb's kernels suits a graph and a card. */
#ifndef HB_CLIQUE_GPU_CHOICE_CUH
#define HB_CLIQUE_GPU_CHOICE_CUH

#include "clique/gpu/args.cuh"
#include "clique/search.h"
#include "gpu/session.cuh"

/* How many warps the device can run at once. */
static inline size_t hb_count_resident_warps(hb_gpu *gpu, const hb_bnb_kernel *kernel) {
    return hb_gpu_resident_blocks(gpu, reinterpret_cast<const void *>(kernel->search), 32, 0);
}

static inline const hb_bnb_kernel *hb_choose_kernel(hb_gpu *gpu, hb_loader *loader) {
    /* With leaves this large, a node that fits the narrow lanes has too few below it to fill them.
     */
    constexpr uint32_t LEAF_SIZE_FOR_WIDE_LANES = 120;
    /* On a multiprocessor. With fewer, its four schedulers mostly wait. */
    constexpr unsigned FEWEST_WIDE_WARPS = 4;
    const hb_clique_search *search = loader->search;

    if (search->largest <= hb_narrow_kernel.lane_vertices || !search->subproblems.count ||
        search->by_colour)
        return &hb_narrow_kernel;
    const uint32_t leaf_size = hb_probe_leaf_size(
        hb_load_subproblem(loader, 0), hb_clique_cutoff(&search->best), &gpu->run->arena);
    const bool is_wide = leaf_size >= LEAF_SIZE_FOR_WIDE_LANES &&
                         hb_count_resident_warps(gpu, &hb_wide_kernel) >=
                             FEWEST_WIDE_WARPS * (size_t)gpu->multiprocessors;
    return is_wide ? &hb_wide_kernel : &hb_narrow_kernel;
}

#endif
