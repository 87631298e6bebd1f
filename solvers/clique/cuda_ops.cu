/* The study's operation-parallel search. One block walks the same tree as cpu-seq, with a thread
 * for each element of a set: copies, intersections and emptiness tests are parallel, and the walk
 * is not. Every thread follows the walk in its own registers. */
#include "clique/clique.h"

#ifdef __CUDACC__

#include "clique/study.cuh"
#include "core/warp.cuh"

namespace {

constexpr unsigned MAX_THREADS = 1024, NODES_BETWEEN_CHECKS = 256;

struct outcome {
    unsigned stop, finished;
    uint32_t best_size;
    uint64_t nodes;
};

__device__ void copy_set(uint32_t *to, const uint32_t *from, uint32_t count) {
    for (uint32_t i = threadIdx.x; i < count; i += blockDim.x)
        to[i] = from[i];
    __syncthreads();
}

/* Writes the level's untried vertices that neighbour v behind it, in order. Returns their end. */
__device__ uint32_t intersect(const hb_adjacency &graph, uint32_t v, uint32_t *sets,
                              hb_walk_level level) {
    __shared__ unsigned kept_by_warp[MAX_THREADS / 32];
    uint32_t top = level.end;
    for (uint32_t first = level.next; first < level.end; first += blockDim.x) {
        uint32_t i = first + threadIdx.x, u = i < level.end ? sets[i] : 0;
        bool keep = i < level.end && hb_adjacent(&graph, v, u);
        unsigned votes = hb_ballot(keep);
        if (hb_lane() == 0)
            kept_by_warp[threadIdx.x / 32] = hb_count_bits(votes);
        uint32_t place = top + hb_rank_in(votes);
        top += (uint32_t)__syncthreads_count(keep);
        for (unsigned warp = 0; keep && warp < threadIdx.x / 32; warp++)
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): other warps wrote it */
            place += kept_by_warp[warp];
        if (keep)
            sets[place] = u;
        __syncthreads();
    }
    return top;
}

/* Returns whether to go on. */
__device__ bool visit(hb_walk &walk, uint32_t v, uint32_t goal, const hb_stop &stop) {
    if (threadIdx.x == 0)
        walk.path[walk.depth] = v;
    if (walk.depth >= walk.best_size) {
        walk.best_size = walk.depth + 1;
        __syncthreads();
        copy_set(walk.best, walk.path, walk.best_size);
    }
    if (++walk.nodes % NODES_BETWEEN_CHECKS)
        return true;
    return walk.best_size < goal && !__syncthreads_or(threadIdx.x == 0 && hb_stop_due(stop));
}

__device__ bool walk_root(hb_walk &walk, const hb_adjacency &graph, uint32_t root, uint32_t goal,
                          const hb_stop &stop) {
    if (!visit(walk, root, goal, stop))
        return false;
    uint32_t first = hb_neighbours_from(&graph, root, root);
    hb_walk_level level = {0, graph.offsets[root + 1] - first};
    __syncthreads(); /* slower warps may still be reading the last root's sets */
    copy_set(walk.sets, graph.neighbours + first, level.end);
    for (walk.depth = 1; walk.depth;) {
        if (level.next == level.end) {
            if (--walk.depth)
                level = walk.levels[walk.depth];
            continue;
        }
        uint32_t v = walk.sets[level.next++];
        if (!visit(walk, v, goal, stop))
            return false;
        uint32_t top = intersect(graph, v, walk.sets, level);
        if (top > level.end) {
            if (threadIdx.x == 0)
                walk.levels[walk.depth] = level;
            __syncthreads();
            walk.depth++;
            level = hb_walk_level{level.end, top};
        }
    }
    return true;
}

__global__ void __launch_bounds__(MAX_THREADS)
    walk_with_one_block(hb_adjacency graph, hb_walk walk, uint32_t goal, hb_stop stop,
                        outcome *result) {
    stop = hb_stop_arm(stop);
    uint32_t root = 0;
    while (root < graph.vertices && walk_root(walk, graph, root, goal, stop))
        root++;
    if (threadIdx.x == 0) {
        result->finished = root == graph.vertices;
        result->best_size = walk.best_size;
        result->nodes = walk.nodes;
    }
}

bool search(hb_gpu *gpu, const hb_graph *graph, const hb_adjacency *host, hb_adjacency device) {
    uint32_t widest = hb_walk_widest_set(host);
    size_t depth = hb_walk_depth_limit(widest);
    hb_walk walk = {};
    walk.sets = hb_gpu_allocate<uint32_t>(gpu, hb_walk_set_limit(widest, graph->edges));
    walk.levels = hb_gpu_allocate<hb_walk_level>(gpu, depth);
    walk.path = hb_gpu_allocate<uint32_t>(gpu, depth);
    walk.best = hb_gpu_allocate<uint32_t>(gpu, depth);
    walk.nodes = 1; /* the empty clique */
    auto *on_device = hb_gpu_zeroed<outcome>(gpu, 1);
    unsigned threads = HB_MIN((HB_MAX(widest, 1) + 31) / 32 * 32, MAX_THREADS);
    if (!hb_gpu_begin(gpu))
        return false;
    walk_with_one_block<<<1, threads, 0, gpu->stream>>>(
        device, walk, hb_clique_goal(gpu->run), hb_gpu_stop(gpu, &on_device->stop), on_device);
    outcome result;
    if (!hb_gpu_end(gpu, &on_device->stop) || !hb_gpu_download(gpu, &result, on_device, 1))
        return false;
    gpu->run->result->nodes = result.nodes;
    return hb_study_answer(gpu, walk.best, result.best_size, result.finished);
}

bool solve(const void *data, hb_run *run) {
    return hb_study_on_gpu(static_cast<const hb_graph *>(data), run, search);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_clique_cuda_ops = {
    .info = {.name = "cuda-ops",
             .summary = "2012 study: one block walks the tree, a thread for each set element",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_GPU},
    .solve = HB_IF_CUDA(solve),
};
