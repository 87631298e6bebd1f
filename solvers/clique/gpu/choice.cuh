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
    /* With fewer, propagation finds too few conflicts. It breaks even at a density of about 0.82.
     */
    constexpr uint32_t FEWEST_CLASSES_TO_PROPAGATE = 24;
    /* Larger classes take no part in it. */
    constexpr uint32_t LARGEST_MEAN_CLASS = 3;
    /* Older cards take five shuffles to find a warp's least key. */
    constexpr unsigned FIRST_MAJOR_WITH_REDUCTIONS = 8;
    /* With leaves this large, a node that fits the narrow lanes has too few below it to fill them.
     */
    constexpr uint32_t LEAF_SIZE_FOR_WIDE_LANES = 120;
    /* On a multiprocessor. With fewer, its four schedulers mostly wait. */
    constexpr unsigned FEWEST_WIDE_WARPS = 4;
    const hb_clique_search *search = loader->search;
    if (!search->subproblems.count || search->by_colour ||
        hb_gpu_attribute(gpu, cudaDevAttrComputeCapabilityMajor) < FIRST_MAJOR_WITH_REDUCTIONS)
        return &hb_plain_kernel;
    const hb_leaf leaf = hb_probe_leaf(hb_load_subproblem(loader, 0),
                                       hb_clique_cutoff(&search->best), &gpu->run->arena);
    if (leaf.classes < FEWEST_CLASSES_TO_PROPAGATE ||
        leaf.candidates > LARGEST_MEAN_CLASS * leaf.classes)
        return &hb_plain_kernel;
    const bool is_wide = leaf.candidates >= LEAF_SIZE_FOR_WIDE_LANES &&
                         search->largest > hb_propagating_kernel.lane_vertices &&
                         hb_count_resident_warps(gpu, &hb_wide_kernel) >=
                             FEWEST_WIDE_WARPS * (size_t)gpu->multiprocessors;
    return is_wide ? &hb_wide_kernel : &hb_propagating_kernel;
}

#endif
