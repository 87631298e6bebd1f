/* Branch and bound on the GPU. This file is the host's side: it sends the parts over in batches,
 * and while the kernel (gpu_kernel.cuh) searches, it runs a tabu search and trades cliques with it.
 */
#include "clique/engines.h"
#include "clique/narrow.h"

static const hb_option options[] = {
    {"stack_entries", HB_OPTION_INTEGER, "1024", 512, 65536,
     "nodes on each warp's stack, rounded up to a power of two; fewer is slower, never wrong"},
    /* Few, since the tabu search goes on beside the kernel. */
    HB_START_MOVES_OPTION("2"),
    HB_COLOUR_ORDER_OPTION,
    HB_PART_OPTION,
    HB_START_BOUND_OPTION,
    {0},
};

#ifdef __CUDACC__

#include "clique/batch.h"
#include "clique/gpu_kernel.cuh"
#include "core/memory.h"
#include "gpu/session.cuh"

#include <stdlib.h>

namespace {

constexpr double SECONDS_BETWEEN_TRADES = 0.0005;

struct host {
    hb_hunt *hunt;
    hb_gpu gpu;
    hb_gpu_search search;
    unsigned blocks;
    hb_batch batch;
    hb_tabu walker;
    uint32_t *clique;    /* room for the kernel's, behind the number of its part */
    hb_search_news news; /* as last traded */
    double trade_at;
};

unsigned power_of_two_from(size_t least) {
    unsigned power = 1;
    while (power < least)
        power *= 2;
    return power;
}

size_t words_per_warp(const hb_gpu_search &search) {
    return 4 * HB_LANE_NODE_QUADS * hb_stack_stride(search) +
           search.depths * (hb_frame_words(search) + 1) +
           (size_t)HB_PUT_OFF_TASKS * search.queue.slot_words;
}

/* As many blocks as can be resident, unless their memory would take over half of what is free. */
unsigned count_blocks(hb_gpu *gpu, const hb_gpu_search &search) {
    size_t resident =
        hb_gpu_resident_blocks(gpu, (const void *)hb_search_with_warps, HB_BLOCK_THREADS, 0);
    size_t block_bytes = HB_WARPS_PER_BLOCK * words_per_warp(search) * sizeof(uint32_t);
    size_t affordable = hb_gpu_free_bytes(gpu) / 2 / block_bytes;
    return (unsigned)HB_MAX(HB_MIN(resident, affordable), 1);
}

/* Hands out one allocation in aligned pieces, since each costs a good part of a millisecond. With
 * no memory it only measures. */
struct carver {
    char *memory;
    size_t used;

    template <typename T>
    void cut(T *&piece, size_t count) {
        piece = memory ? reinterpret_cast<T *>(memory + used) : nullptr;
        used += (count * sizeof(T) + 255) / 256 * 256;
    }
};

size_t lay_out(host &own, char *memory) {
    hb_gpu_search &search = own.search;
    hb_queue &queue = search.queue;
    size_t warps = (size_t)own.blocks * HB_WARPS_PER_BLOCK;
    carver pieces = {memory, 0};
    pieces.cut(search.news, 1);
    pieces.cut(queue.state, 1);
    pieces.cut(queue.turns, queue.capacity);
    pieces.cut(queue.slots, (size_t)queue.capacity * queue.slot_words);
    pieces.cut(search.rows, (size_t)own.batch.most_rows * search.words);
    pieces.cut(search.part_starts, (size_t)own.batch.most_parts + 1);
    pieces.cut(search.cliques, hb_clique_place(search.depths));
    pieces.cut(search.paths, warps * search.depths);
    pieces.cut(search.frames, warps * search.depths * hb_frame_words(search));
    pieces.cut(search.put_off, warps * HB_PUT_OFF_TASKS * queue.slot_words);
    pieces.cut(search.stacks, warps * hb_stack_stride(search) * HB_LANE_NODE_QUADS);
    return pieces.used;
}

bool equip(host &own) {
    hb_hunt *hunt = own.hunt;
    hb_run *run = hunt->run;
    hb_gpu_search &search = own.search;
    search.depths = hb_incumbent_bound(&hunt->best) + 1;
    own.clique = static_cast<uint32_t *>(hb_allocate(search.depths, sizeof(uint32_t), &run->error));
    if (!own.clique || !hb_batch_open(&own.batch, &hunt->parts, &run->error) ||
        !hb_tabu_open(&own.walker, hunt->parts.largest, ~hb_walker_seed(hunt, 0), &run->error))
        return false;
    if (!hunt->parts.core)
        hb_tabu_start(&own.walker, &hunt->parts.whole, nullptr);
    search.words = 2 * own.batch.words;
    search.goal = hb_incumbent_enough(&hunt->best);
    search.stack_entries = power_of_two_from((size_t)hb_option_value(run->options, &options[0]));
    search.sorts = !hunt->by_colour;
    search.queue.slot_words = HB_TASK_HEAD + search.words + search.depths;
    own.blocks = count_blocks(&own.gpu, search);
    search.queue.capacity = power_of_two_from(2 * (size_t)own.blocks * HB_WARPS_PER_BLOCK);
    lay_out(own, hb_gpu_allocate<char>(&own.gpu, lay_out(own, nullptr)));
    return !own.gpu.failed;
}

/* Takes the kernel's node count and best clique, and tells it the size of the host's. */
void trade(host &own) {
    hb_incumbent *best = &own.hunt->best;
    hb_search_news *theirs = own.search.news;
    unsigned long long counted = own.news.nodes;
    if (!hb_gpu_copy_aside(&own.gpu, &own.news, theirs, sizeof *theirs))
        return;
    hb_hunt_count(own.hunt, own.news.nodes - counted);
    unsigned found = own.news.found, known = hb_incumbent_size(best);
    if (found > known &&
        hb_gpu_copy_aside(&own.gpu, own.clique, own.search.cliques + hb_clique_place(found),
                          (found + 1) * sizeof *own.clique))
        hb_incumbent_offer(best, hb_batch_part(&own.batch, own.clique[0]), own.clique + 1, found);
    if (known > own.news.known)
        hb_gpu_copy_aside(&own.gpu, &theirs->known, &known, sizeof known);
}

bool watch(void *context) {
    host &own = *static_cast<host *>(context);
    hb_hunt *hunt = own.hunt;
    uint64_t slice = hb_tabu_slice(&own.walker);
    if (hunt->guessing && own.walker.dense)
        hb_tabu_improve(&own.walker, slice, &hunt->best);
    hb_hunt_tend(hunt, slice);
    if (hb_now() < own.trade_at)
        return false;
    trade(own);
    own.trade_at = hb_now() + SECONDS_BETWEEN_TRADES;
    return hb_hunt_over(hunt);
}

/* Returns whether the kernel got to the end. */
bool search_batch(host &own) {
    hb_gpu *gpu = &own.gpu;
    hb_gpu_search &search = own.search;
    const hb_batch &batch = own.batch;
    hb_queue_state state = {};
    state.unfinished = search.parts = batch.count;
    own.news = {};
    own.news.known = state.signals.best = hb_incumbent_size(&own.hunt->best);
    hb_gpu_zero(gpu, search.queue.turns, search.queue.capacity * sizeof(unsigned));
    hb_gpu_upload(gpu, search.news, &own.news, 1);
    hb_gpu_upload(gpu, search.queue.state, &state, 1);
    hb_gpu_upload(gpu, search.part_starts, batch.starts, batch.count + 1);
    hb_gpu_upload(gpu, search.rows, reinterpret_cast<const uint32_t *>(batch.rows),
                  (size_t)batch.starts[batch.count] * search.words);
    if (!hb_gpu_begin(gpu))
        return false;
    search.stop = hb_gpu_stop(gpu, &search.queue.state->signals.stop);
    hb_search_with_warps<<<own.blocks, HB_BLOCK_THREADS, 0, gpu->stream>>>(search);
    own.trade_at = hb_now() + SECONDS_BETWEEN_TRADES;
    if (hb_gpu_watch(gpu, search.stop.flag, watch, &own))
        trade(own);
    return hb_gpu_download(gpu, &state, search.queue.state, 1) && state.unfinished == 0;
}

bool solve(const void *data, hb_run *run) {
    return hb_hunt_solve(static_cast<const hb_graph *>(data), run, hb_pursue_on_gpu);
}

} // namespace

bool hb_gpu_engine(hb_hunt *hunt) {
    host own = {};
    own.hunt = hunt;
    hb_gpu_open(&own.gpu, hunt->run);
    bool equipped = equip(own), finished = equipped;
    while (finished && hb_batch_next(&own.batch, hb_incumbent_size(&hunt->best))) {
        finished = search_batch(own);
        hb_hunt_tend(hunt, 0);
        finished = finished && (own.batch.last || !hb_hunt_over(hunt));
    }
    if (finished)
        hb_hunt_prove(hunt);
    hb_batch_close(&own.batch);
    hb_tabu_close(&own.walker);
    free(own.clique);
    return hb_gpu_close(&own.gpu) && equipped;
}

#else

bool hb_gpu_engine(hb_hunt *hunt) {
    return HB_FAIL(&hunt->run->error, HB_ERROR_UNAVAILABLE, "built without CUDA");
}

#endif

bool hb_pursue_on_gpu(hb_hunt *hunt) {
    return hb_hunt_pursue(hunt, hb_gpu_engine);
}

HB_EXPORT const hb_variant_descriptor hb_clique_cuda_bnb = {
    .info = {.name = "cuda-bnb",
             .summary = "branch and bound with a colouring bound, a node in every lane of the GPU",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_GPU},
    .options = options,
    .solve = HB_IF_CUDA(solve),
};
