/* The islands on a GPU: a block to an island, a warp to a child, and a launch to an epoch. Islands
 * meet only between launches, so there may be any number of them. */
#ifndef HB_ISLAND_ON_GPU_CUH
#define HB_ISLAND_ON_GPU_CUH

#include "core/memory.h"
#include "gpu/session.cuh"
#include "island/breed.h"
#include "island/evolution.h"

#include <stdlib.h>

/* Lets a kernel take a parameter's address without copying it. Older GPUs make the copy. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define HB_IN_PLACE __grid_constant__
#else
#define HB_IN_PLACE
#endif

constexpr unsigned HB_MOST_ISLAND_WARPS = 32, HB_FEWEST_ISLAND_WARPS = 4;

struct hb_epoch {
    hb_archipelago world;
    uint64_t first, last;
    uint32_t
        *scratch; /* for each warp of the grid: cold words, then hot ones unless those are shared */
    size_t scratch_words;
    hb_stop stop;
};

/* Returns whether one of this warp's children met the goal. */
template <hb_develop *DEVELOP>
HB_DEVICE bool hb_make_share(const hb_epoch &epoch, const hb_nursery &nursery, const void *problem,
                             uint64_t generation, uint32_t island) {
    const hb_archipelago &world = epoch.world;
    long long best = HB_UNBORN, *record = &world.tidings->best[generation - epoch.first];
    for (uint32_t index = threadIdx.x / 32, made = 1; index < world.size && best < world.goal;
         index += blockDim.x / 32, made++) {
        const uint64_t birth = hb_birth_number(&world, generation, island * world.size + index);
        if (made % 16 == 0 && hb_is_needless(&world, &nursery, birth))
            break;
        const int64_t fitness = hb_make_child(&world, &nursery, DEVELOP, problem, generation,
                                              generation == epoch.first, island, index);
        best = HB_MAX(best, fitness);
        if (fitness >= world.goal && hb_lane() == 0)
            atomicMin(&world.tidings->found, (unsigned long long)birth);
    }
    /* A stale record only costs an atomic that was not needed. */
    if (hb_lane() == 0 && best > *record)
        atomicMax(record, best);
    return best >= world.goal;
}

template <typename PROBLEM, hb_develop *DEVELOP, bool HOT_IS_SHARED>
__global__ void __launch_bounds__(32 * HB_MOST_ISLAND_WARPS)
    hb_evolve_islands(const HB_IN_PLACE hb_epoch epoch, const HB_IN_PLACE PROBLEM problem) {
    extern __shared__ uint32_t shared_words[];
    const hb_archipelago &world = epoch.world;
    const uint32_t warp = threadIdx.x / 32;
    uint32_t *cold =
        epoch.scratch + ((size_t)blockIdx.x * (blockDim.x / 32) + warp) * epoch.scratch_words;
    const hb_nursery nursery = {HOT_IS_SHARED ? shared_words + warp * (uint32_t)world.hot_words
                                              : cold + world.cold_words,
                                cold, hb_stop_arm(epoch.stop)};
    for (uint32_t island = blockIdx.x; island < world.islands; island += gridDim.x) {
        bool over = false;
        for (uint64_t generation = epoch.first;; generation++) {
            const uint64_t birth = hb_birth_number(&world, generation, island * world.size);
            /* There must be one child to answer with. */
            if (warp == 0 && birth && generation <= epoch.last)
                over = hb_is_needless(&world, &nursery, birth) || over;
            over = __syncthreads_or(over) != 0;
            if (over || generation > epoch.last)
                break;
            over = hb_make_share<DEVELOP>(epoch, nursery, &problem, generation, island);
        }
        if (warp == 0 && !over)
            hb_send_emigrant(&world, epoch.last, island);
    }
}

struct hb_island_grid {
    const void *kernel;
    unsigned blocks, warps;
    size_t shared_bytes;
};

/* A few islands get many warps each, so that they finish sooner; many get few, which wait less for
 * each other. */
template <typename PROBLEM, hb_develop *DEVELOP>
hb_island_grid hb_plan_islands(hb_gpu *gpu, const hb_archipelago &world) {
    const unsigned spare = gpu->multiprocessors * HB_MOST_ISLAND_WARPS / world.islands;
    const unsigned most =
        HB_MIN(HB_MIN(HB_MAX(spare, HB_FEWEST_ISLAND_WARPS), HB_MOST_ISLAND_WARPS), world.size);
    const unsigned rounds = (world.size + most - 1) / most;
    hb_island_grid grid = {(const void *)hb_evolve_islands<PROBLEM, DEVELOP, true>, 0,
                           (world.size + rounds - 1) / rounds, 0};
    /* Shared memory is worth having only if it holds enough warps, and leaves some as a cache. */
    const size_t warp_bytes = world.hot_words * sizeof(uint32_t);
    grid.shared_bytes = grid.warps * warp_bytes;
    if (HB_MOST_ISLAND_WARPS * warp_bytes >
            (size_t)hb_gpu_attribute(gpu, cudaDevAttrMaxSharedMemoryPerMultiprocessor) / 8 * 7 ||
        !hb_gpu_allow_shared(gpu, grid.kernel, grid.shared_bytes))
        grid = {(const void *)hb_evolve_islands<PROBLEM, DEVELOP, false>, 0, grid.warps, 0};
    const size_t block_bytes =
        grid.warps * (world.hot_words + world.cold_words + 1) * sizeof(uint32_t);
    const size_t resident =
        hb_gpu_resident_blocks(gpu, grid.kernel, 32 * grid.warps, grid.shared_bytes);
    const size_t affordable = hb_gpu_free_bytes(gpu) / 2 / block_bytes;
    grid.blocks = (unsigned)HB_MAX(HB_MIN(HB_MIN(resident, affordable), world.islands), 1);
    return grid;
}

static inline bool hb_fetch_best(hb_gpu *gpu, hb_evolution *state, const hb_archipelago &world) {
    const size_t count = 2 * (size_t)world.population;
    auto *worths =
        static_cast<hb_worth *>(hb_allocate(count, sizeof(hb_worth), &state->run->error));
    const bool fetched =
        worths && hb_gpu_download(gpu, worths, world.worths, count) &&
        hb_gpu_download(gpu, state->best, hb_genome_at(&world, hb_evolution_choose(state, worths)),
                        world.words);
    free(worths);
    return fetched;
}

/* Runs an open evolution to its end, and fills in its best. The problem's arrays are on the device.
 */
template <typename PROBLEM, hb_develop *DEVELOP>
bool hb_evolve_on_gpu(hb_gpu *gpu, hb_evolution *state, PROBLEM problem) {
    hb_epoch epoch = {state->world};
    hb_archipelago &world = epoch.world;
    world.genomes = hb_gpu_allocate<uint32_t>(gpu, hb_place_count(&world) * world.words);
    world.worths = hb_gpu_allocate<hb_worth>(gpu, hb_place_count(&world));
    world.tidings = hb_gpu_allocate<hb_tidings>(gpu, 1);
    const hb_island_grid grid = hb_plan_islands<PROBLEM, DEVELOP>(gpu, world);
    epoch.scratch_words = world.cold_words + (grid.shared_bytes ? 0 : world.hot_words);
    epoch.scratch =
        hb_gpu_allocate<uint32_t>(gpu, (size_t)grid.blocks * grid.warps * epoch.scratch_words);
    if (gpu->failed)
        return false;
    static_assert(HB_UNBORN == -1, "every byte of it is 0xFF");
    hb_gpu_check(
        gpu,
        cudaMemsetAsync(world.worths, 0xFF, hb_place_count(&world) * sizeof(hb_worth), gpu->stream),
        "clearing memory");
    for (bool more = true; more;) {
        epoch.first = state->first;
        epoch.last = state->last;
        state->tidings.stop = epoch.first && hb_run_should_stop(state->run);
        hb_gpu_upload(gpu, world.tidings, &state->tidings, 1);
        if (!hb_gpu_begin(gpu))
            return false;
        epoch.stop = hb_gpu_stop(gpu, &world.tidings->stop);
        void *arguments[] = {&epoch, &problem};
        hb_gpu_check(gpu,
                     cudaLaunchKernel(grid.kernel, grid.blocks, 32 * grid.warps, arguments,
                                      grid.shared_bytes, gpu->stream),
                     "launching a kernel");
        if (!hb_gpu_end(gpu, epoch.stop.flag) ||
            !hb_gpu_download(gpu, &state->tidings, world.tidings, 1) ||
            !hb_evolution_advance(state, &more))
            return false;
    }
    return hb_fetch_best(gpu, state, world);
}

#endif
