/* The edge assembly genetic algorithm (herd.h) on the GPU: a kernel for each step, with a warp to a
 * pair or to a child. The population never leaves the device, which also decides when to stop. The
 * host queues several generations at a time, and those past the end do nothing. */
#include "tsp/eax/eax.h"

#ifdef __CUDACC__

#include "tsp/atlas_gpu.cuh"
#include "tsp/eax/adopt.h"
#include "tsp/eax/child.h"
#include "tsp/eax/stage.h"
#include "tsp/eax/start.h"

namespace {

constexpr unsigned CHILD_WARPS = HB_JOIN_WARPS, CHILD_THREADS = 32 * CHILD_WARPS, CHILD_BLOCKS = 3;

/* What shared memory holds of a child's segments, and of a walk's stack. */
constexpr unsigned QUICK_SEGMENTS = 128, QUICK_DEPTH = 1024;

constexpr unsigned NODES_BETWEEN_CHECKS = 1024;

/* What the host may queue without looking. */
constexpr double SECONDS_PER_BATCH = 0.002;

HB_DEVICE bool has_ended(const hb_herd &herd) {
    return herd.state->stage == HB_STAGE_ENDED;
}

HB_DEVICE bool stop_is_due(const hb_stop &stop) {
    return hb_ballot(hb_lane() == 0 && hb_stop_due(stop)) != 0;
}

template <bool FLAT>
__global__ void __launch_bounds__(32) start_tours(hb_herd herd, hb_stop stop) {
    hb_specialise<FLAT>(herd.atlas);
    const hb_stall stall = hb_stall_of(&herd, blockIdx.x);
    stop = hb_stop_arm(stop);
    hb_waiting waiting = hb_start_tour(&herd, &stall, blockIdx.x);
    for (unsigned seen = 1; waiting.count; seen++) {
        hb_improve_tour(&herd.atlas, &stall, &waiting);
        if (seen % NODES_BETWEEN_CHECKS == 0 && stop_is_due(stop))
            break;
    }
    hb_enter_tour(&herd.atlas, &stall);
}

/* One lane's walk waits for a mark at every step, so the marks are in shared memory if they fit. */
template <bool FLAT, bool MARKS_FIT>
__global__ void __launch_bounds__(32) find_cycles(hb_herd herd) {
    extern __shared__ uint8_t quick_marks[];
    __shared__ uint32_t quick_stack[QUICK_DEPTH];
    hb_specialise<FLAT>(herd.atlas);
    if (has_ended(herd))
        return;
    hb_stall stall = hb_stall_of(&herd, blockIdx.x);
    if (MARKS_FIT)
        stall.marks = quick_marks;
    hb_find_cycles(&herd, &stall, blockIdx.x, quick_stack, QUICK_DEPTH);
    if (herd.state->stage == HB_STAGE_BLOCKS)
        hb_survey_cycles(&herd, &stall);
}

/* Whoever raises the pair's merit copies its child in, unless it is outdone as it waits its turn.
 */
HB_DEVICE void offer_child(const hb_herd &herd, unsigned index, const hb_child &child) {
    const hb_stall stall = hb_stall_of(&herd, index);
    auto *merit = reinterpret_cast<unsigned long long *>(&stall.pair->merit);
    if (!hb_ballot(hb_lane() == 0 && atomicMax(merit, child.merit) < child.merit))
        return;
    while (!hb_ballot(hb_lane() == 0 && atomicExch(&stall.pair->lock, 1U) == 0))
        continue;
    __threadfence();
    if (hb_ballot(hb_lane() == 0 && hb_read_slot(&stall.pair->merit) == child.merit))
        hb_keep_child(&stall, herd.atlas.count, &child);
    __threadfence();
    __syncwarp();
    if (hb_lane() == 0)
        atomicExch(&stall.pair->lock, 0U);
}

template <bool FLAT>
__global__ void __launch_bounds__(CHILD_THREADS, CHILD_BLOCKS)
    make_children(hb_herd herd, uint32_t *nurseries) {
    __shared__ uint32_t quick[CHILD_WARPS][QUICK_SEGMENTS * HB_WORDS_PER_SEGMENT];
    hb_specialise<FLAT>(herd.atlas);
    const unsigned warps = gridDim.x * CHILD_WARPS,
                   warp = blockIdx.x * CHILD_WARPS + threadIdx.x / 32;
    const hb_nursery nursery = {quick[threadIdx.x / 32], QUICK_SEGMENTS,
                                nurseries + warp * hb_nursery_words(herd.atlas.count)};
    const unsigned jobs = has_ended(herd) ? 0 : herd.size * herd.brood;
    for (unsigned job = warp; job < jobs;) {
        const unsigned index = job / herd.brood, number = job % herd.brood;
        if (number < herd.pairs[index].cycles) {
            const hb_child child = hb_make_child(&herd, index, number, &nursery);
            if (child.merit)
                offer_child(herd, index, child);
        }
        __syncwarp();
        const bool asks = hb_lane() == 0 && jobs > warps;
        job = warps + hb_from_lane(asks ? atomicAdd(&herd.state->next_job, 1U) : 0, 0);
    }
}

__global__ void __launch_bounds__(32) adopt_children(const hb_herd herd) {
    if (has_ended(herd))
        return;
    const hb_stall stall = hb_stall_of(&herd, blockIdx.x);
    hb_adopt(&stall, herd.atlas.count);
    hb_uncount_lost_edges(&herd, &stall);
}

__global__ void __launch_bounds__(32) count_edges(const hb_herd herd) {
    const hb_stall stall = hb_stall_of(&herd, blockIdx.x);
    if (!has_ended(herd))
        hb_count_gained_edges(&herd, &stall);
}

__global__ void __launch_bounds__(32) take_stock(const hb_herd herd, bool bred) {
    if (hb_ballot(has_ended(herd)))
        return;
    hb_take_stock(&herd, bred);
    if (hb_lane() == 0)
        herd.state->next_job = 0;
}

struct paddock {
    hb_gpu *gpu;
    hb_herd herd;
    uint32_t *nurseries;
    unsigned child_blocks;
    void (*cycle_kernel)(hb_herd);
    size_t mark_bytes;
};

/* The marks go in shared memory if all pairs can then still walk at once. The rest of that memory
 * should stay a cache for the links, but unasked the driver would set it aside for more blocks. */
void choose_cycle_kernel(paddock &on) {
    constexpr size_t OTHER_BYTES = QUICK_DEPTH * sizeof(uint32_t) + 1024;
    const hb_atlas &atlas = on.herd.atlas;
    const size_t together = (on.herd.size - 1) / on.gpu->multiprocessors + 1;
    on.cycle_kernel = atlas.flat ? find_cycles<true, true> : find_cycles<false, true>;
    on.mark_bytes = atlas.count;
    if (!hb_gpu_allow_shared(on.gpu, (const void *)on.cycle_kernel,
                             together * (on.mark_bytes + OTHER_BYTES))) {
        on.cycle_kernel = atlas.flat ? find_cycles<true, false> : find_cycles<false, false>;
        on.mark_bytes = 0;
    }
    const size_t needed = together * (on.mark_bytes + OTHER_BYTES);
    const size_t total = hb_gpu_attribute(on.gpu, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    hb_gpu_check(on.gpu,
                 cudaFuncSetAttribute((const void *)on.cycle_kernel,
                                      cudaFuncAttributePreferredSharedMemoryCarveout,
                                      (int)(needed < total ? 100 * needed / total + 1 : 100)),
                 "reserving shared memory");
}

/* As many as can run at once, if a quarter of the free memory holds their nurseries. */
unsigned count_child_blocks(hb_gpu *gpu, const hb_herd &herd) {
    size_t bytes = CHILD_WARPS * hb_nursery_words(herd.atlas.count) * sizeof(uint32_t);
    size_t blocks =
        HB_MIN((herd.size * herd.brood - 1) / CHILD_WARPS + 1, CHILD_BLOCKS * gpu->multiprocessors);
    size_t affordable = hb_gpu_free_bytes(gpu) / 4 / bytes + 1;
    return (unsigned)HB_MIN(blocks, affordable);
}

paddock fence_in(hb_gpu *gpu, const hb_herd &planned) {
    paddock on = {gpu, planned};
    hb_herd &herd = on.herd;
    herd.atlas = hb_gpu_clone_atlas(gpu, herd.atlas);
    herd.entropy_steps = hb_gpu_clone(gpu, herd.entropy_steps, (size_t)herd.size + 1);
    herd.state = hb_gpu_zeroed<hb_herd_state>(gpu, 1);
    herd.pairs = hb_gpu_zeroed<hb_pair>(gpu, herd.size);
    herd.edge_counts = hb_gpu_zeroed<uint64_t>(gpu, hb_edge_slots(herd.atlas.count, herd.size));
    herd.stalls = hb_gpu_allocate<char>(gpu, herd.size * herd.stall_bytes);
    on.child_blocks = count_child_blocks(gpu, herd);
    on.nurseries = hb_gpu_allocate<uint32_t>(gpu, (size_t)on.child_blocks * CHILD_WARPS *
                                                      hb_nursery_words(herd.atlas.count));
    if (!gpu->failed)
        choose_cycle_kernel(on);
    return on;
}

template <bool FLAT>
void queue_generation(const paddock &on, bool bred) {
    const hb_herd &herd = on.herd;
    const auto cycle_kernel = on.cycle_kernel;
    cudaStream_t stream = on.gpu->stream;
    if (bred) {
        cycle_kernel<<<herd.size, 32, on.mark_bytes, stream>>>(herd);
        make_children<FLAT><<<on.child_blocks, CHILD_THREADS, 0, stream>>>(herd, on.nurseries);
        adopt_children<<<herd.size, 32, 0, stream>>>(herd);
    } else {
        start_tours<FLAT>
            <<<herd.size, 32, 0, stream>>>(herd, hb_gpu_stop(on.gpu, &herd.state->stop));
    }
    count_edges<<<herd.size, 32, 0, stream>>>(herd);
    take_stock<<<1, 32, 0, stream>>>(herd, bred);
}

/* Only the start is long enough to need stopping from outside. */
bool run_generations(const paddock &on, hb_eax *eax) {
    const hb_atlas &atlas = on.herd.atlas;
    hb_herd_state seen = {};
    unsigned batch = 1;
    do {
        const double began = hb_now();
        for (unsigned left = hb_gpu_begin(on.gpu) ? batch : 0; left; left--)
            (atlas.flat ? queue_generation<true> : queue_generation<false>)(on, eax->has_seen);
        if (!hb_gpu_end(on.gpu, eax->has_seen ? nullptr : &on.herd.state->stop) ||
            !hb_gpu_download(on.gpu, &seen, on.herd.state, 1) || !hb_eax_show(eax, &seen))
            return false;
        batch =
            (unsigned)fmin(1 + batch * SECONDS_PER_BATCH / (hb_now() - began), (double)HB_HISTORY);
    } while (seen.stage != HB_STAGE_ENDED && !hb_run_should_stop(eax->run));
    return hb_gpu_download(on.gpu, eax->leader, hb_stall_of(&on.herd, seen.leader).order,
                           atlas.count);
}

bool evolve(hb_eax *eax) {
    hb_gpu gpu;
    hb_gpu_open(&gpu, eax->run);
    const paddock on = fence_in(&gpu, eax->herd);
    bool evolved = !gpu.failed && run_generations(on, eax);
    return hb_gpu_close(&gpu) && evolved;
}

/* A generation takes as long as its slowest child until there are a few pairs to each
 * multiprocessor, so up to there more tours cost little. */
bool solve(const void *cities, hb_run *run) {
    hb_gpu gpu;
    hb_gpu_open(&gpu, run);
    const uint32_t workers = gpu.multiprocessors;
    const hb_eax_engine engine = {32, HB_MAX(2 * workers, 100), HB_MAX(4 * workers, 150), workers,
                                  evolve};
    return hb_gpu_close(&gpu) && hb_eax_solve(static_cast<const hb_cities *>(cities), run, &engine);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_tsp_cuda_eax = {
    .info = {.name = "cuda-eax",
             .summary = "the same on the GPU; one seed and population give cpu-eax's tour",
             .flags = HB_VARIANT_GPU,
             .step_name = "generation"},
    .options = hb_eax_options,
    .metrics = hb_eax_metrics,
    .solve = HB_IF_CUDA(solve),
};
