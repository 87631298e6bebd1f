/* Hill climbing by 2-opt (two_opt.h) on the GPU, a climb to a block. A thread estimates a tile of
 * 8 x 8 moves from the 9 x 9 distances that they share, all in registers. The warp then weighs
 * exactly, and together, the rare tile that might hold the best move. */
#include "tsp/two_opt.h"

#ifdef __CUDACC__

#include "core/lanes.h"
#include "core/memory.h"
#include "tsp/atlas_gpu.cuh"

#include <stdlib.h>

namespace {

/* About half a second of a large GPU. */
constexpr double USUAL_MOVES = 1e12, SECONDS_BETWEEN_LOOKS = 0.005;

constexpr unsigned TILE = 8, MAX_WARPS = 32, MIN_TILES_PER_THREAD = 16;

/* A position of the tour, with the length of the edge to the next. */
struct __align__(16) stopover {
    float x, y, leg;
    uint32_t node;
};

struct tally {
    unsigned long long next, steps, finished;
    long long best;
    unsigned stop;
};

struct ascent {
    hb_climbing climbing;
    stopover *routes; /* one for each block, unless they fit in shared memory */
    hb_summit *summits;
    uint32_t *best_nodes;
    tally *counts;
    hb_stop stop;
};

__host__ __device__ unsigned tiles_across(uint32_t count) {
    return (count + TILE - 1) / TILE;
}

/* A gap after each tile keeps neighbouring threads off each other's banks. */
__host__ __device__ size_t route_size(uint32_t count) {
    return (size_t)tiles_across(count) * (TILE + 1) + 1;
}

HB_DEVICE stopover &stop_at(stopover *route, unsigned position) {
    return route[position + position / TILE];
}

HB_DEVICE float estimate_distance(const hb_atlas &atlas, const stopover &a, const stopover &b) {
    if (!atlas.flat)
        return (float)__ldg(atlas.table + (size_t)a.node * atlas.count + b.node);
    const float dx = a.x - b.x, dy = a.y - b.y;
    return hb_rough_root(fmaf(dx, dx, dy * dy));
}

HB_DEVICE float estimate_tile(const hb_atlas &atlas, const stopover *route, unsigned row_tile,
                              unsigned column_tile) {
    const stopover *row = route + row_tile * (TILE + 1), *column = route + column_tile * (TILE + 1);
    stopover rows[TILE + 1];
    float above[TILE], least = INFINITY, leg = 0;
#pragma unroll
    for (unsigned r = 0; r <= TILE; r++)
        rows[r] = row[r + r / TILE];
#pragma unroll
    for (unsigned c = 0; c <= TILE; c++) {
        const stopover here = column[c + c / TILE];
        float lowest = INFINITY;
#pragma unroll
        for (unsigned r = TILE; c && r > 0; r--) {
            float second = estimate_distance(atlas, rows[r], here), both = above[r - 1] + second;
            /* An edge paired with itself is no move. */
            lowest = r == c && row_tile == column_tile ? lowest : fminf(lowest, both);
            if (r < TILE)
                above[r] = second - rows[r].leg;
        }
#pragma unroll
        for (unsigned r = 0; r < (c ? 1 : TILE); r++)
            above[r] = estimate_distance(atlas, rows[r], here) - rows[r].leg;
        least = fminf(least, lowest - leg);
        leg = here.leg;
    }
    return least;
}

HB_DEVICE void weigh_tile(const hb_atlas &atlas, stopover *route, unsigned row_tile,
                          unsigned column_tile, hb_move &best) {
    HB_EACH_OWN (k, TILE * TILE) {
        const unsigned row = row_tile * TILE + k / TILE, column = column_tile * TILE + k % TILE;
        const unsigned i = min(row, column), j = max(row, column);
        if (j < i + 2 || j >= atlas.count)
            continue;
        const hb_move move = {hb_two_opt_change(&atlas, stop_at(route, i).node,
                                                stop_at(route, i + 1).node, stop_at(route, j).node,
                                                stop_at(route, j + 1).node),
                              hb_ranked(i, j)};
        best = hb_better_move(move, best) ? move : best;
    }
}

HB_DEVICE hb_move best_in_warp(hb_move own) {
    const hb_cost least = hb_lanes_least_signed(own.change);
    return {least, hb_lanes_least(own.change == least ? own.code : UINT64_MAX)};
}

HB_DEVICE hb_move best_in_block(hb_move own) {
    __shared__ hb_move of_warps[MAX_WARPS];
    own = best_in_warp(own);
    if (blockDim.x > 32 && hb_lane() == 0)
        of_warps[threadIdx.x / 32] = own;
    __syncthreads();
    return blockDim.x > 32 ? best_in_warp(of_warps[hb_lane() % (blockDim.x / 32)]) : own;
}

/* Tile t pairs row t mod n with the column t / n further round, which covers each pair once. */
HB_DEVICE hb_move find_move(const hb_climbing &climbing, stopover *route) {
    const unsigned across = tiles_across(climbing.atlas.count), tiles = across * (across + 1) / 2;
    hb_move best = {0, 0};
    float bound = climbing.slack;
#pragma unroll 1
    for (unsigned tile = threadIdx.x; tile - hb_lane() < tiles; tile += blockDim.x) {
        const unsigned offset = min(tile, tiles - 1) / across,
                       row = min(tile, tiles - 1) - offset * across;
        const unsigned column = row + offset < across ? row + offset : row + offset - across;
        float least = 0;
        if (climbing.atlas.flat || climbing.atlas.table) {
            least = estimate_tile(climbing.atlas, route, row, column);
            /* Negative floats grow in their bits as they fall. */
            const float lowest = __uint_as_float(hb_warp_max(__float_as_uint(fminf(least, 0))));
            bound = fminf(bound, lowest + climbing.slack);
        }
        for (unsigned votes = hb_ballot(tile < tiles && least <= bound); votes; votes &= votes - 1)
            weigh_tile(climbing.atlas, route, hb_from_lane(row, hb_lowest_bit(votes)),
                       hb_from_lane(column, hb_lowest_bit(votes)), best);
    }
    return best_in_block(best);
}

/* Positions past the last repeat the first, with edges that no move would take out. */
HB_DEVICE void start_climb(const hb_climbing &climbing, stopover *route, uint64_t number) {
    const hb_atlas &atlas = climbing.atlas;
    for (unsigned p = 0; p < atlas.count && threadIdx.x == 0; p++) {
        const unsigned other = hb_shuffled_place(&climbing, number, p);
        stop_at(route, p).node = other == p ? p : stop_at(route, other).node;
        stop_at(route, other).node = p;
    }
    __syncthreads();
    for (unsigned p = threadIdx.x; p <= tiles_across(atlas.count) * TILE; p += blockDim.x) {
        stopover &here = stop_at(route, p);
        if (p >= atlas.count)
            here.node = route->node;
        const hb_place place = atlas.flat ? atlas.places[here.node] : climbing.origin;
        const unsigned next = stop_at(route, p + 1 < atlas.count ? p + 1 : 0).node;
        here.x = (float)(place.x - climbing.origin.x);
        here.y = (float)(place.y - climbing.origin.y);
        here.leg = p < atlas.count ? (float)hb_leg(&atlas, here.node, next) : -1e30F;
    }
    __syncthreads();
}

HB_DEVICE void make_move(const hb_atlas &atlas, stopover *route, unsigned i, unsigned j) {
    for (unsigned left = i + 1 + threadIdx.x, right = j - threadIdx.x; left - i <= (j - i) / 2;
         left += blockDim.x, right -= blockDim.x) {
        stopover &a = stop_at(route, left), &b = stop_at(route, right);
        const stopover held = {a.x, a.y, 0, a.node};
        a.x = b.x, a.y = b.y, a.node = b.node;
        b.x = held.x, b.y = held.y, b.node = held.node;
        /* The edges between them change places too. */
        const float leg = a.leg;
        a.leg = stop_at(route, right - 1).leg;
        stop_at(route, right - 1).leg = leg;
    }
    __syncthreads();
    if (threadIdx.x < 2) {
        const unsigned p = threadIdx.x ? j : i;
        stop_at(route, p).leg =
            (float)hb_leg(&atlas, stop_at(route, p).node, stop_at(route, p + 1).node);
    }
}

/* Returns the tour's length to the first warp. */
HB_DEVICE hb_cost take_climb(const ascent &plan, stopover *route, uint64_t number) {
    const hb_atlas &atlas = plan.climbing.atlas;
    start_climb(plan.climbing, route, number);
    unsigned long long steps = 0;
    bool finished = false;
    for (bool stopped = false; !finished && !stopped;) {
        const hb_move move = find_move(plan.climbing, route);
        finished = !move.change;
        if (!finished)
            make_move(atlas, route, (unsigned)(move.code >> 32), (unsigned)move.code);
        steps++;
        /* The steps of a small tour are too short to look at the clock in each. */
        stopped = __syncthreads_or(threadIdx.x == 0 && blockDim.x > 32 && hb_stop_due(plan.stop));
    }
    if (threadIdx.x == 0) {
        atomicAdd(&plan.counts->steps, steps);
        atomicAdd(&plan.counts->finished, (unsigned long long)finished);
    }
    hb_cost length = 0;
    HB_EACH_OWN (p, threadIdx.x < 32 ? atlas.count : 0) {
        length += hb_leg(&atlas, stop_at(route, p).node, stop_at(route, p + 1).node);
    }
    return hb_warp_sum(length);
}

/* Each block's first climb has its own number, so that there is always a tour. */
template <bool FLAT, bool QUICK>
__global__ void __launch_bounds__(32 * MAX_WARPS) climb_hills(ascent plan) {
    extern __shared__ stopover quick_route[];
    __shared__ uint64_t number;
    hb_specialise<FLAT>(plan.climbing.atlas);
    plan.stop = hb_stop_arm(plan.stop);
    const hb_climbing &climbing = plan.climbing;
    const uint32_t count = climbing.atlas.count;
    stopover *route = QUICK ? quick_route : plan.routes + blockIdx.x * route_size(count);
    hb_summit best = {INT64_MAX, 0};
    for (uint64_t climb = blockIdx.x; climb < climbing.climbs;) {
        const hb_summit reached = {take_climb(plan, route, climb), climb};
        if (threadIdx.x < 32 && hb_better_summit(reached, best, climbing.target)) {
            best = reached;
            HB_EACH_OWN (p, count)
                plan.best_nodes[(size_t)blockIdx.x * count + p] = stop_at(route, p).node;
        }
        if (threadIdx.x == 0) {
            const hb_cost before = atomicMin(&plan.counts->best, (long long)reached.length);
            const bool done =
                min(before, reached.length) <= climbing.target || hb_stop_due(plan.stop);
            number = done ? UINT64_MAX : gridDim.x + atomicAdd(&plan.counts->next, 1ULL);
            plan.summits[blockIdx.x] = best;
        }
        __syncthreads();
        climb = number; /* NOLINT(clang-analyzer-core.uninitialized.Assign): thread 0 wrote it */
    }
}

struct launch {
    void (*kernel)(ascent);
    unsigned blocks, threads;
    size_t quick_bytes;
};

launch shape_launch(hb_gpu *gpu, const hb_climbing &climbing) {
    const hb_atlas &atlas = climbing.atlas;
    const unsigned across = tiles_across(atlas.count), tiles = across * (across + 1) / 2;
    launch shape = {atlas.flat ? climb_hills<true, true> : climb_hills<false, true>, 0, 32,
                    route_size(atlas.count) * sizeof(stopover)};
    while (shape.threads < 32 * MAX_WARPS && tiles >= 2 * shape.threads * MIN_TILES_PER_THREAD)
        shape.threads *= 2;
    if (!hb_gpu_allow_shared(gpu, (const void *)shape.kernel, shape.quick_bytes)) {
        shape.kernel = atlas.flat ? climb_hills<true, false> : climb_hills<false, false>;
        shape.quick_bytes = 0;
    }
    const unsigned resident =
        hb_gpu_resident_blocks(gpu, (const void *)shape.kernel, shape.threads, shape.quick_bytes);
    shape.blocks = (unsigned)HB_MIN(resident, climbing.climbs);
    return shape;
}

struct lookout {
    hb_gpu *gpu;
    hb_two_opt *search;
    const tally *counts;
    double last_look;
};

bool show(hb_two_opt *search, const tally &seen) {
    search->steps = seen.steps;
    search->finished = seen.finished;
    return hb_two_opt_show(search, seen.best);
}

bool should_stop(void *context) {
    auto *watch = static_cast<lookout *>(context);
    if (hb_now() >= watch->last_look + SECONDS_BETWEEN_LOOKS) {
        tally seen;
        watch->last_look = hb_now();
        if (hb_gpu_copy_aside(watch->gpu, &seen, watch->counts, sizeof seen) &&
            !show(watch->search, seen))
            watch->gpu->failed = true;
    }
    return hb_run_should_stop(watch->search->run);
}

bool fetch_winner(hb_gpu *gpu, const ascent &plan, unsigned blocks, hb_two_opt *search) {
    auto *summits =
        static_cast<hb_summit *>(hb_allocate(blocks, sizeof(hb_summit), &gpu->run->error));
    const size_t count = plan.climbing.atlas.count;
    tally seen;
    bool fetched = summits && hb_gpu_download(gpu, summits, plan.summits, blocks) &&
                   hb_gpu_download(gpu, &seen, plan.counts, 1);
    if (fetched) {
        unsigned winner = 0;
        for (unsigned i = 1; i < blocks; i++)
            winner =
                hb_better_summit(summits[i], summits[winner], plan.climbing.target) ? i : winner;
        seen.best = summits[winner].length;
        fetched = show(search, seen) &&
                  hb_gpu_download(gpu, search->nodes, plan.best_nodes + winner * count, count);
    }
    free(summits);
    return fetched;
}

bool climb_on_gpu(hb_gpu *gpu, hb_two_opt *search) {
    const launch shape = shape_launch(gpu, search->climbing);
    const uint32_t count = search->climbing.atlas.count;
    const tally none = {0, 0, 0, INT64_MAX, 0};
    ascent plan = {search->climbing};
    plan.climbing.atlas = hb_gpu_clone_atlas(gpu, plan.climbing.atlas);
    if (!shape.quick_bytes)
        plan.routes = hb_gpu_allocate<stopover>(gpu, shape.blocks * route_size(count));
    plan.summits = hb_gpu_allocate<hb_summit>(gpu, shape.blocks);
    plan.best_nodes = hb_gpu_allocate<uint32_t>(gpu, (size_t)shape.blocks * count);
    plan.counts = hb_gpu_clone(gpu, &none, 1);
    if (!hb_gpu_begin(gpu))
        return false;
    plan.stop = hb_gpu_stop(gpu, &plan.counts->stop);
    const auto kernel = shape.kernel;
    kernel<<<shape.blocks, shape.threads, shape.quick_bytes, gpu->stream>>>(plan);
    lookout watch = {gpu, search, plan.counts, hb_now()};
    return hb_gpu_watch(gpu, plan.stop.flag, should_stop, &watch) &&
           fetch_winner(gpu, plan, shape.blocks, search);
}

bool climb(hb_two_opt *search) {
    hb_gpu gpu;
    hb_gpu_open(&gpu, search->run);
    bool climbed = climb_on_gpu(&gpu, search);
    return hb_gpu_close(&gpu) && climbed;
}

bool solve(const void *cities, hb_run *run) {
    return hb_two_opt_solve(static_cast<const hb_cities *>(cities), run, USUAL_MOVES, climb);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_tsp_cuda_2opt = {
    .info = {.name = "cuda-2opt",
             .summary = "the same on the GPU; one seed and number of restarts give cpu-2opt's tour",
             .flags = HB_VARIANT_GPU,
             .step_name = "climb"},
    .options = hb_two_opt_options,
    .metrics = hb_two_opt_metrics,
    .solve = HB_IF_CUDA(solve),
};
