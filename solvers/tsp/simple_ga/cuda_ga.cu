/* The simple genetic algorithm (breed.h) on the GPU, a thread to an individual. One launch breeds
 * thousands of generations, and the population never leaves the device. A small one lives in one
 * block's shared memory; a large one is spread over a grid that meets once a generation. */
#include "tsp/simple_ga/ga.h"

#ifdef __CUDACC__

#include "gpu/session.cuh"
#include "gpu/warp.cuh"

#include <cooperative_groups.h>

namespace {

constexpr unsigned GENERATIONS_PER_LAUNCH = 2048, USUAL_BLOCK_SIZE = 128;

struct progress {
    hb_fittest best;
    uint64_t generation;
    unsigned stop;
    double history[GENERATIONS_PER_LAUNCH];
};

struct evolution {
    hb_breeding breeding;
    double *memory;         /* see `generation_in` */
    hb_fittest *fittest_of; /* for even and odd generations, one from each block */
    progress *state;
    uint32_t *best_tour;
    uint64_t first, last;
    uint32_t elite;
    double target;
    hb_device_stop stop;
};

/* Two generations' lengths, their tours, and a tour of scratch space for each individual. */
__host__ __device__ size_t memory_words(const hb_breeding &ga) {
    return 2 * (size_t)ga.population + (3 * (size_t)ga.population * ga.cities.count + 3) / 4;
}

__device__ __forceinline__ hb_generation generation_in(const hb_breeding &ga, double *memory,
                                                       unsigned side) {
    auto *tours = reinterpret_cast<hb_gene *>(memory + 2 * (size_t)ga.population);
    return {tours + (size_t)side * ga.population * ga.cities.count,
            memory + (size_t)side * ga.population};
}

__device__ __forceinline__ hb_fittest best_in_warp(hb_fittest mine) {
    for (unsigned step = 16; step; step /= 2) {
        unsigned other = hb_lane() ^ step;
        mine = hb_better_fittest(
            mine, {hb_from_lane(mine.length, other), hb_from_lane(mine.index, other), 0});
    }
    mine.stop = hb_ballot(mine.stop != 0) != 0;
    return mine;
}

__device__ __forceinline__ hb_fittest best_in_list(const hb_fittest *list, unsigned count) {
    hb_fittest best = hb_no_fittest();
    for (unsigned i = hb_lane(); i < count; i += 32)
        best = hb_better_fittest(best, list[i]);
    return best_in_warp(best);
}

/* Also the generation's barrier. Odd and even generations use different lists, so one is enough. */
template <bool ONE_BLOCK>
__device__ __forceinline__ hb_fittest best_of_all(const evolution &plan, hb_fittest mine,
                                                  unsigned side) {
    __shared__ hb_fittest of_warps[2][HB_GA_LARGEST_BLOCK / 32];
    mine = best_in_warp(mine);
    if (hb_lane() == 0)
        of_warps[side][threadIdx.x / 32] = mine;
    __syncthreads();
    mine = best_in_list(of_warps[side], blockDim.x / 32);
    if (ONE_BLOCK || gridDim.x == 1)
        return mine;
    hb_fittest *of_blocks = plan.fittest_of + (size_t)side * gridDim.x;
    if (threadIdx.x == 0)
        of_blocks[blockIdx.x] = mine;
    cooperative_groups::this_grid().sync();
    return best_in_list(of_blocks, gridDim.x);
}

__device__ __forceinline__ void copy_in_block(double *to, const double *from, size_t words) {
    for (size_t i = threadIdx.x; i < words; i += blockDim.x)
        to[i] = from[i];
    __syncthreads();
}

template <bool ONE_BLOCK>
__global__ void __launch_bounds__(HB_GA_LARGEST_BLOCK) breed_generations(const evolution plan) {
    extern __shared__ double shared_memory[];
    const hb_breeding &ga = plan.breeding;
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    const hb_device_stop stop = hb_stop_arm(plan.stop);
    double *memory = ONE_BLOCK ? shared_memory : plan.memory;
    if (ONE_BLOCK && plan.first)
        copy_in_block(memory, plan.memory, memory_words(ga));
    hb_fittest best = {0, plan.elite, 0};
    uint64_t generation = plan.first;
    for (;; generation++) {
        auto side = (unsigned)(generation % 2);
        hb_fittest mine = hb_no_fittest();
        /* Small generations are too short to look at the clock in each. */
        bool watching = thread == 0 && (!ONE_BLOCK || generation % 32 == 31);
        for (unsigned i = thread; i < ga.population && !mine.stop; i += threads) {
            mine = hb_better_fittest(
                mine, hb_make_individual(&ga, generation_in(ga, memory, !side),
                                         generation_in(ga, memory, side), best.index, generation, i,
                                         generation_in(ga, memory, 2).tours + i));
            mine.stop = (watching || i + threads < ga.population) && hb_stop_due(stop);
        }
        best = best_of_all<ONE_BLOCK>(plan, mine, side);
        if (thread == 0)
            plan.state->history[generation - plan.first] = best.length;
        if (generation == plan.last || best.length <= plan.target || best.stop)
            break;
    }
    const hb_gene *tour = generation_in(ga, memory, (unsigned)(generation % 2)).tours + best.index;
    for (unsigned p = thread; p < ga.cities.count; p += threads)
        plan.best_tour[p] = tour[p * ga.city_step];
    if (thread == 0) {
        plan.state->best = best;
        plan.state->generation = generation;
    }
    if (ONE_BLOCK)
        copy_in_block(plan.memory, memory, memory_words(ga));
}

bool fits_one_block(hb_gpu *gpu, const hb_breeding &ga) {
    return ga.population <= HB_GA_LARGEST_BLOCK &&
           hb_gpu_allow_shared(gpu, (const void *)breed_generations<true>,
                               memory_words(ga) * sizeof(double));
}

/* A grid can only meet if all its blocks are resident, and on the oldest GPUs not at all. */
unsigned count_blocks(hb_gpu *gpu, uint32_t population, unsigned block_size) {
    if (!hb_gpu_attribute(gpu, cudaDevAttrCooperativeLaunch))
        return 1;
    unsigned resident =
        hb_gpu_resident_blocks(gpu, (const void *)breed_generations<false>, block_size, 0);
    return HB_MIN((population + block_size - 1) / block_size, resident);
}

/* No blocks means the one that keeps the population in shared memory. */
bool launch(hb_gpu *gpu, evolution &plan, unsigned blocks, unsigned block_size) {
    if (!hb_gpu_begin(gpu))
        return false;
    plan.stop = hb_gpu_stop(gpu, &plan.state->stop);
    void *arguments[] = {&plan};
    if (blocks == 1)
        breed_generations<false><<<1, block_size, 0, gpu->stream>>>(plan);
    else if (blocks)
        hb_gpu_check(gpu,
                     cudaLaunchCooperativeKernel((const void *)breed_generations<false>, blocks,
                                                 block_size, arguments, 0, gpu->stream),
                     "launching a kernel");
    else
        breed_generations<true>
            <<<1, (plan.breeding.population + 31) / 32 * 32,
               memory_words(plan.breeding) * sizeof(double), gpu->stream>>>(plan);
    return hb_gpu_end(gpu, plan.stop.flag);
}

bool evolve_on_gpu(hb_gpu *gpu, hb_ga *ga) {
    evolution plan = {};
    plan.breeding = ga->breeding;
    plan.target = ga->run->target;
    /* Position by position, so that neighbouring threads write neighbouring genes. */
    plan.breeding.tour_step = 1;
    plan.breeding.city_step = plan.breeding.population;
    hb_cities &cities = plan.breeding.cities;
    size_t count = cities.count, words = memory_words(plan.breeding);
    cities.points = cities.matrix ? nullptr : hb_gpu_clone(gpu, cities.points, count);
    cities.matrix = hb_gpu_clone(gpu, cities.matrix, count * count);
    const double given = hb_option_value(ga->run->options, &hb_cuda_ga_options[HB_GA_BLOCK_SIZE]);
    const unsigned block_size = isnan(given) ? USUAL_BLOCK_SIZE : (unsigned)given;
    unsigned blocks = isnan(given) && fits_one_block(gpu, plan.breeding)
                          ? 0
                          : count_blocks(gpu, plan.breeding.population, block_size);
    plan.memory = hb_gpu_allocate<double>(gpu, words);
    plan.fittest_of = hb_gpu_allocate<hb_fittest>(gpu, 2 * (size_t)blocks);
    plan.state = hb_gpu_zeroed<progress>(gpu, 1);
    plan.best_tour = hb_gpu_allocate<uint32_t>(gpu, count);
    progress seen;
    do {
        plan.last = HB_MIN(plan.first + GENERATIONS_PER_LAUNCH - 1, ga->generations);
        if (!launch(gpu, plan, blocks, block_size) || !hb_gpu_download(gpu, &seen, plan.state, 1))
            return false;
        for (uint64_t generation = plan.first; generation <= seen.generation; generation++)
            hb_run_record(ga->run, (double)generation, seen.history[generation - plan.first], NAN);
        hb_run_add_nodes(ga->run, (seen.generation + 1 - plan.first) * plan.breeding.population);
        plan.first = seen.generation + 1;
        plan.elite = seen.best.index;
    } while (plan.first <= ga->generations && !seen.best.stop &&
             !(seen.best.length <= plan.target));
    /* A generation that was cut short still holds the best tour, but does not count. */
    ga->reached = seen.generation - (seen.best.stop && seen.generation);
    return hb_gpu_download(gpu, ga->tour, plan.best_tour, count);
}

bool evolve(hb_ga *ga) {
    hb_gpu gpu;
    hb_gpu_open(&gpu, ga->run);
    bool evolved = evolve_on_gpu(&gpu, ga);
    return hb_gpu_close(&gpu) && evolved;
}

bool solve(const void *data, hb_run *run) {
    return hb_ga_solve(static_cast<const hb_cities *>(data), run, evolve);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_tsp_cuda_ga = {
    .info = {.name = "cuda-ga",
             .summary = "the same algorithm on the GPU; one seed gives cpu-ga's tour",
             .flags = HB_VARIANT_GPU,
             .step_name = "generation"},
    .options = hb_cuda_ga_options,
    .metrics = hb_ga_metrics,
    .solve = HB_IF_CUDA(solve),
};
