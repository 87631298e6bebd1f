/* The rule search (breed.h) on the GPU. Each generation is two launches: one that selects and
 * breeds, a warp to a group, and one that rates, which is compiled for this expression and table.
 */
#include "rules/search.h"

#ifdef __CUDACC__

#include "core/memory.h"
#include "gpu/compiled.cuh"
#include "rules/kernel_source.h"

#include <stdlib.h>

namespace {

constexpr unsigned BREEDING_THREADS = 128;
constexpr double LINES_PER_BATCH = 4e9;

/* Selects among the children of the batch's generation `rated`, unless that is negative, and then
 * breeds the next ones, if it `goes_on`. */
__global__ void __launch_bounds__(BREEDING_THREADS)
    select_and_breed(const hb_flock flock, hb_bulletin *news, int rated, hb_season past,
                     bool goes_on, hb_season next) {
    const uint32_t tuple = blockIdx.x * blockDim.x + threadIdx.x;
    const volatile hb_bulletin *heard = news;
    if (__syncthreads_or(threadIdx.x == 0 &&
                         (heard->stop || heard->winner / flock.population < past.generation)))
        return;
    if (rated >= 0 && tuple < flock.population && hb_select_tuple(&flock, past, tuple)) {
        const unsigned long long rank = hb_rating_rank(flock.best_ratings[tuple]);
        if (rank > heard->records[rated])
            atomicMax(&news->records[rated], rank);
        if (flock.best_ratings[tuple] >= flock.goal)
            atomicMin(&news->winner,
                      (unsigned long long)past.generation * flock.population + tuple);
    }
    if (tuple == 0)
        news->made = (unsigned)(rated + 1);
    __syncwarp();
    if (goes_on && tuple < flock.population)
        hb_breed_tuple(&flock, next, tuple);
}

struct engine {
    hb_gpu gpu;
    hb_compiled rating;
    dim3 grid;
    hb_flock flock;
    uint64_t *vectors;
    hb_bulletin *news;
};

unsigned divided_up(size_t count, size_t size) {
    return (unsigned)((count + size - 1) / size);
}

/* Two blocks share a multiprocessor where their tiles allow, so that one loads while the other
 * counts. Rows are divided until there are blocks enough for the last wave to matter little. */
hb_rating_shape shape_for(engine &own, const hb_vectors &vectors, size_t *shared_bytes) {
    const size_t block_bytes = hb_block_words(&vectors) * sizeof(uint64_t);
    const size_t most = hb_gpu_attribute(&own.gpu, cudaDevAttrMaxSharedMemoryPerBlockOptin);
    hb_rating_shape shape = {own.flock.population, 1, 0, 0};
    const size_t lines = vectors.count, reads = (size_t)HB_RATING_THREADS * own.flock.slots;
    while (shape.tuples < 4 && shape.tuples * reads < 32 * lines &&
           2 * shape.tuples * HB_RATING_THREADS <= shape.population)
        shape.tuples *= 2;
    own.grid.x = divided_up(shape.population, (size_t)HB_RATING_THREADS * shape.tuples);
    shape.span = divided_up(
        vectors.blocks, divided_up(24 * (size_t)HB_MAX(own.gpu.multiprocessors, 1), own.grid.x));
    own.grid.y = divided_up(vectors.blocks, shape.span);
    shape.tile = block_bytes > most
                     ? 0
                     : (uint32_t)HB_MIN(HB_MAX(most * 7 / 16 / block_bytes, 1), shape.span);
    *shared_bytes = shape.tile * block_bytes;
    return shape;
}

bool compile(engine &own, hb_search *search) {
    const double before = hb_now();
    size_t shared_bytes;
    char *source =
        hb_rating_source(&search->table->expression, &search->vectors,
                         shape_for(own, search->vectors, &shared_bytes), &search->run->error);
    const bool compiled =
        source && hb_compiled_open(&own.rating, &own.gpu, source, HB_RATING_KERNEL, shared_bytes);
    free(source);
    search->run->result->metrics[HB_COMPILE_SECONDS] = hb_now() - before;
    return compiled;
}

bool equip(engine &own, const hb_search *search) {
    hb_gpu *gpu = &own.gpu;
    hb_flock &flock = own.flock;
    const size_t count = flock.population, genes = count * flock.slots;
    own.vectors = hb_gpu_clone(gpu, search->vectors.words,
                               search->vectors.blocks * hb_block_words(&search->vectors));
    own.news = hb_gpu_allocate<hb_bulletin>(gpu, 1);
    flock.branches = hb_gpu_clone(gpu, search->branches, HB_COUNT(search->branches));
    flock.parents = hb_gpu_zeroed<uint16_t>(gpu, 3 * genes);
    flock.ratings = hb_gpu_zeroed<double>(gpu, 2 * count);
    flock.hits = hb_gpu_allocate<uint32_t>(gpu, 2 * count);
    if (gpu->failed)
        return false;
    flock.children = flock.parents + genes;
    flock.bests = flock.children + genes;
    flock.best_ratings = flock.ratings + count;
    return true;
}

bool make_batch(engine &own, hb_search *search, unsigned length) {
    hb_gpu *gpu = &own.gpu;
    hb_bulletin news = {HB_NO_WINNER};
    hb_gpu_upload(gpu, own.news, &news, 1);
    if (!hb_gpu_begin(gpu))
        return false;
    unsigned long long *winner = &own.news->winner;
    unsigned *stop = &own.news->stop;
    void *arguments[] = {&own.vectors, &own.flock.children, &own.flock.hits, &winner, &stop};
    const unsigned blocks = divided_up(own.flock.population, BREEDING_THREADS);
    hb_season past = {};
    for (unsigned i = 0; i <= length; i++) {
        const hb_season next = hb_season_of(search, search->made + i);
        select_and_breed<<<blocks, BREEDING_THREADS, 0, gpu->stream>>>(
            own.flock, own.news, (int)i - 1, past, i < length, next);
        if (i < length)
            hb_compiled_launch(&own.rating, gpu, own.grid, HB_RATING_THREADS, arguments);
        past = next;
    }
    return hb_gpu_end(gpu, stop) && hb_gpu_download(gpu, &news, own.news, 1) &&
           hb_search_hear(search, &news);
}

bool fetch_best(engine &own, hb_search *search) {
    const hb_flock &flock = own.flock;
    auto *ratings =
        static_cast<double *>(hb_allocate(flock.population, sizeof(double), &search->run->error));
    const bool fetched =
        ratings && hb_gpu_download(&own.gpu, ratings, flock.best_ratings, flock.population);
    const uint32_t tuple = fetched ? hb_search_choose(search, &flock, ratings) : 0;
    free(ratings);
    for (uint32_t slot = 0; fetched && slot < flock.slots; slot++)
        hb_gpu_download(&own.gpu, &search->best[slot],
                        flock.bests + (size_t)slot * flock.population + tuple, 1);
    return fetched;
}

bool evolve(hb_search *search) {
    engine own = {};
    own.flock = search->flock;
    hb_gpu_open(&own.gpu, search->run);
    bool fine = compile(own, search) && equip(own, search);
    for (unsigned length; fine && (length = hb_search_batch(search, LINES_PER_BATCH));)
        fine = make_batch(own, search, length);
    fine = fine && fetch_best(own, search);
    hb_compiled_close(&own.rating, &own.gpu);
    return hb_gpu_close(&own.gpu) && fine;
}

bool solve(const void *table, hb_run *run) {
    return hb_rules_solve(static_cast<const hb_table *>(table), run, HB_TUPLES_ON_A_GPU, evolve);
}

} // namespace

#endif

HB_EXPORT const hb_variant_descriptor hb_rules_cuda_ga = {
    .info = {.name = "cuda-ga",
             .summary = "the same, with a kernel compiled for the expression; needs NVRTC",
             .flags = HB_VARIANT_GPU,
             .step_name = "generation"},
    .options = hb_rules_options,
    .metrics = hb_rules_metrics,
    .solve = HB_IF_CUDA(solve),
};
