/* Branch and bound with a colouring bound, on a persistent grid. Each warp searches on its own:
 * together while a node has many candidates (gpu_frames.cuh), then with a node in every lane
 * (gpu_lanes.cuh). Warps balance their work through a queue (gpu/queue.cuh). */
#include "clique/dense.h"

static const hb_option options[] = {
    {"stack_entries", HB_OPTION_INTEGER, "2048", 512, 65536,
     "nodes on each warp's stack, rounded up to a power of two; fewer is slower, never wrong"},
    HB_DENSE_OPTION,
    {0},
};

#ifdef __CUDACC__

#include "clique/gpu_lanes.cuh"
#include "gpu/session.cuh"

namespace {

constexpr unsigned WARPS_PER_BLOCK = 4, THREADS = 32 * WARPS_PER_BLOCK;

/* Colours the node in hand. Returns whether the warp must branch on it as a frame; if not, the node
 * was pruned, or the lanes have searched it. */
__device__ __forceinline__ bool open_frame(const hb_gpu_search &search, hb_warp &warp) {
    if (warp.depth > warp.best)
        hb_claim_best(search, warp, warp.depth);
    uint32_t *frame = hb_frame_at(search, warp, warp.depth);
    if (!hb_colour_frame(search, warp, frame))
        return false;
    unsigned count = hb_count_set(frame, search.words);
    if (count <= 128)
        hb_search_in_lanes<4>(search, warp, frame, count);
    else if (count <= HB_LANE_VERTICES)
        hb_search_in_lanes<8>(search, warp, frame, count);
    else
        return true;
    return false;
}

__device__ __forceinline__ void search_task(const hb_gpu_search &search, hb_warp &warp) {
    const unsigned task_depth = warp.first_depth = warp.depth;
    /* Frames shallower than this were coloured before the best clique grew, and may now shrink. */
    unsigned stale_above = 0, coloured_for = warp.best;
    warp.nodes++;
    for (bool colour = true; !warp.stopped;) {
        unsigned v = HB_NO_VERTEX;
        uint32_t *frame = hb_frame_at(search, warp, warp.depth);
        if (!colour || open_frame(search, warp)) {
            warp.first_depth = min(warp.first_depth, warp.depth);
            hb_stop_due(warp.stop);
            while (hb_heed(warp, hb_queue_signals(search.queue)) &&
                   hb_give_branch(search, warp, warp.depth + 1)) {
            }
            v = hb_next_branch(search, frame);
        }
        if (warp.best != coloured_for) {
            coloured_for = warp.best;
            stale_above = warp.depth + 1;
        }
        if (v != HB_NO_VERTEX) {
            hb_take_branch(search, frame, v, frame + hb_frame_words(search));
            __syncwarp();
            if (hb_lane() == 0)
                warp.path[warp.depth] = v;
            __syncwarp();
            warp.depth++;
            warp.nodes++;
            colour = true;
        } else if (warp.depth-- == task_depth) {
            return;
        } else {
            colour = warp.depth < stale_above;
            stale_above = min(stale_above, warp.depth);
        }
    }
}

__device__ __forceinline__ void load_task(const hb_gpu_search &search, hb_warp &warp,
                                          const uint32_t *task) {
    warp.depth = __ldcg(task);
    uint32_t *frame = hb_frame_at(search, warp, warp.depth);
    for (unsigned w = hb_lane(); w < search.words; w += 32)
        frame[w] = __ldcg(task + 1 + w);
    for (unsigned i = hb_lane(); i < warp.depth; i += 32)
        warp.path[i] = __ldcg(task + 1 + search.words + i);
}

__global__ void __launch_bounds__(THREADS, 6) search_with_warps(const hb_gpu_search search) {
    __shared__ hb_warp_cache caches[WARPS_PER_BLOCK];
    hb_warp warp = {};
    warp.index = blockIdx.x * WARPS_PER_BLOCK + threadIdx.x / 32;
    warp.cache = &caches[threadIdx.x / 32];
    warp.path = search.paths + (size_t)warp.index * search.depths;
    warp.frames = search.frames + (size_t)warp.index * search.depths * hb_frame_words(search);
    warp.stop = hb_stop_arm(search.stop);
    for (unsigned ticket; !warp.stopped && hb_queue_claim(search.queue, warp.stop, ticket);) {
        load_task(search, warp, hb_queue_slot(search.queue, ticket));
        hb_queue_release(search.queue, ticket);
        hb_heed(warp, hb_queue_signals(search.queue));
        search_task(search, warp);
        if (!warp.stopped)
            hb_queue_finish(search.queue, warp.stop);
    }
    if (hb_lane() == 0 && warp.nodes)
        atomicAdd(&search.totals->nodes, warp.nodes);
}

/* The root's task: no path, and every vertex a candidate. */
__global__ void post_root(hb_queue queue, uint32_t vertices, uint32_t words, uint32_t best) {
    for (unsigned w = threadIdx.x; w < words; w += blockDim.x)
        queue.slots[1 + w] = vertices >= 32 * (w + 1) ? ~0U
                             : vertices > 32 * w      ? (1U << vertices % 32) - 1
                                                      : 0;
    if (threadIdx.x == 0) {
        queue.slots[0] = 0;
        queue.turns[0] = queue.state->unfinished = queue.state->signals.tasks = 1;
        queue.state->signals.best = best;
    }
}

unsigned power_of_two_from(size_t least) {
    unsigned power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* As many blocks as can be resident, unless their memory would take over half of what is free. */
unsigned count_blocks(hb_gpu *gpu, const hb_gpu_search &search) {
    int resident = 0;
    hb_gpu_check(
        gpu,
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, search_with_warps, THREADS, 0),
        "sizing the grid");
    size_t warp_bytes = search.stack_entries * HB_LANE_NODE_QUADS * sizeof(uint4) +
                        search.depths * (hb_frame_words(search) + 6) * sizeof(uint32_t);
    size_t affordable = hb_gpu_free_bytes(gpu) / 2 / (WARPS_PER_BLOCK * warp_bytes);
    return (unsigned)HB_MAX(HB_MIN((size_t)resident * gpu->multiprocessors, affordable), 1);
}

void allocate(hb_gpu *gpu, hb_gpu_search &search, size_t warps) {
    hb_queue &queue = search.queue;
    queue.capacity = power_of_two_from(2 * warps);
    queue.slot_words = 1 + search.words + search.depths;
    queue.state = hb_gpu_zeroed<hb_queue_state>(gpu, 1);
    queue.turns = hb_gpu_zeroed<unsigned>(gpu, queue.capacity);
    search.totals = hb_gpu_zeroed<hb_search_totals>(gpu, 1);
    /* One allocation, since each large one costs a good part of a millisecond. */
    size_t stack_words = 4 * warps * search.stack_entries * HB_LANE_NODE_QUADS;
    size_t path_words = warps * search.depths, frame_words = path_words * hb_frame_words(search);
    auto *memory = hb_gpu_allocate<uint32_t>(gpu, stack_words + frame_words + 2 * path_words +
                                                      (size_t)queue.capacity * queue.slot_words);
    if (!memory)
        return;
    search.stacks = reinterpret_cast<uint4 *>(memory);
    search.frames = memory + stack_words;
    search.paths = search.frames + frame_words;
    search.cliques = search.paths + path_words;
    queue.slots = search.cliques + path_words;
}

bool search_on_gpu(hb_gpu *gpu, hb_dense *dense) {
    hb_run *run = gpu->run;
    hb_gpu_search search = {};
    search.words = 2 * dense->words;
    search.depths = dense->bound + 1;
    search.goal = HB_MIN(hb_clique_goal(run), dense->bound);
    search.stack_entries = power_of_two_from((size_t)hb_option_value(run->options, &options[0]));
    search.matrix = reinterpret_cast<const uint32_t *>(
        hb_gpu_clone(gpu, dense->rows, (size_t)dense->vertices * dense->words));
    unsigned blocks = count_blocks(gpu, search);
    allocate(gpu, search, (size_t)blocks * WARPS_PER_BLOCK);
    if (!hb_gpu_begin(gpu))
        return false;
    search.stop = hb_gpu_stop(gpu, &search.queue.state->signals.stop);
    post_root<<<1, THREADS, 0, gpu->stream>>>(search.queue, dense->vertices, search.words,
                                              dense->best_size);
    search_with_warps<<<blocks, THREADS, 0, gpu->stream>>>(search);
    hb_queue_state state;
    hb_search_totals totals;
    if (!hb_gpu_end(gpu, search.stop.flag) ||
        !hb_gpu_download(gpu, &state, search.queue.state, 1) ||
        !hb_gpu_download(gpu, &totals, search.totals, 1))
        return false;
    run->result->nodes = totals.nodes;
    if (totals.champion) {
        dense->best_size = (uint32_t)(totals.champion >> 32);
        hb_gpu_download(gpu, dense->best,
                        search.cliques + (size_t)(uint32_t)totals.champion * search.depths,
                        dense->best_size);
    }
    return !gpu->failed && hb_dense_answer(dense, run, state.unfinished == 0);
}

bool solve(const void *data, hb_run *run) {
    hb_dense dense;
    bool solved = hb_dense_prepare(&dense, static_cast<const hb_graph *>(data), run);
    if (solved && dense.best_size >= hb_clique_goal(run)) {
        solved = hb_dense_answer(&dense, run, false);
    } else if (solved) {
        hb_gpu gpu;
        hb_gpu_open(&gpu, run);
        solved = search_on_gpu(&gpu, &dense);
        solved = hb_gpu_close(&gpu) && solved;
    }
    hb_dense_release(&dense);
    return solved;
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_clique_cuda_bnb = {
    .info = {.name = "cuda-bnb",
             .summary = "branch and bound with a colouring bound, a node in every lane of the GPU",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_GPU},
    .options = options,
    .solve = HB_IF_CUDA(solve),
};
