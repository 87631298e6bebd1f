/* The rule search (breed.h) on the GPU. Each generation is two launches: one that selects and
 * breeds, a warp to a group, and one that rates, which is compiled for this expression and
 * table. */
#include "rule_search/search.h"

#ifdef __CUDACC__

#include "gpu/nvrtc.cuh"
#include "rule_search/kernel_source.h"

namespace {

constexpr unsigned BREEDING_THREADS = 128;
constexpr double LINES_PER_BATCH = 4e9;

/* Selects among the children of the batch's generation `rated`, unless that is negative, and then
 * breeds the next ones, if it `goes_on`. */
__global__ void __launch_bounds__(BREEDING_THREADS)
    select_and_breed(const hb_tuple_population population, hb_batch_status *status, int rated,
                     hb_schedule past, bool goes_on, hb_schedule next) {
    const uint32_t tuple = blockIdx.x * blockDim.x + threadIdx.x;
    const volatile hb_batch_status *seen = status;
    if (__syncthreads_or(threadIdx.x == 0 &&
                         (seen->stop || seen->winner / population.size < past.generation)))
        return;
    if (rated >= 0 && tuple < population.size && hb_select_tuple(&population, past, tuple)) {
        const unsigned long long rank = hb_rating_rank(population.best_ratings[tuple]);
        if (rank > seen->records[rated])
            atomicMax(&status->records[rated], rank);
        if (population.best_ratings[tuple] >= population.goal)
            atomicMin(&status->winner,
                      (unsigned long long)past.generation * population.size + tuple);
    }
    if (tuple == 0)
        status->made = (unsigned)(rated + 1);
    __syncwarp();
    if (goes_on && tuple < population.size)
        hb_breed_tuple(&population, next, tuple);
}

struct engine {
    hb_gpu gpu;
    hb_compiled rating;
    dim3 grid;
    hb_tuple_population population;
    uint64_t *vectors;
    hb_batch_status *status;
};

unsigned divided_up(size_t count, size_t size) {
    return (unsigned)((count + size - 1) / size);
}

/* Two blocks share a multiprocessor where their tiles allow, so that one loads while the other
 * counts. Rows are divided until there are blocks enough for the last wave to matter little. */
hb_rating_shape shape_for(engine &own, const hb_vectors &vectors, size_t *shared_bytes) {
    const size_t block_bytes = hb_block_words(&vectors) * sizeof(uint64_t);
    const size_t most = hb_gpu_attribute(&own.gpu, cudaDevAttrMaxSharedMemoryPerBlockOptin);
    hb_rating_shape shape = {own.population.size, 1, 0, 0};
    const size_t lines = vectors.count, reads = (size_t)HB_RATING_THREADS * own.population.slots;
    while (shape.tuples < 4 && shape.tuples * reads < 32 * lines &&
           2 * shape.tuples * HB_RATING_THREADS <= shape.size)
        shape.tuples *= 2;
    own.grid.x = divided_up(shape.size, (size_t)HB_RATING_THREADS * shape.tuples);
    shape.span = divided_up(
        vectors.blocks, divided_up(24 * (size_t)HB_MAX(own.gpu.multiprocessors, 1), own.grid.x));
    own.grid.y = divided_up(vectors.blocks, shape.span);
    shape.tile = block_bytes > most
                     ? 0
                     : (uint32_t)HB_MIN(HB_MAX(most * 7 / 16 / block_bytes, 1), shape.span);
    *shared_bytes = shape.tile * block_bytes;
    return shape;
}

bool compile(engine &own, hb_rule_search *search) {
    const double before = hb_now();
    size_t shared_bytes;
    char *source =
        hb_rating_source(&search->table->expression, &search->vectors,
                         shape_for(own, search->vectors, &shared_bytes), search->run->error);
    const bool compiled =
        source && hb_compiled_open(&own.rating, &own.gpu, source, HB_RATING_KERNEL, shared_bytes);
    free(source);
    search->run->result.metrics[HB_COMPILE_SECONDS] = hb_now() - before;
    return compiled;
}

bool allocate(engine &own, const hb_rule_search *search) {
    hb_gpu *gpu = &own.gpu;
    hb_tuple_population &population = own.population;
    const size_t count = population.size, genes = count * population.slots;
    own.vectors = hb_gpu_clone(gpu, search->vectors.words,
                               search->vectors.blocks * hb_block_words(&search->vectors));
    own.status = hb_gpu_allocate<hb_batch_status>(gpu, 1);
    population.branches = hb_gpu_clone(gpu, search->branches, HB_COUNT(search->branches));
    population.parents = hb_gpu_zeroed<uint16_t>(gpu, 3 * genes);
    population.ratings = hb_gpu_zeroed<double>(gpu, 2 * count);
    population.hits = hb_gpu_allocate<uint32_t>(gpu, 2 * count);
    if (gpu->failed)
        return false;
    population.children = population.parents + genes;
    population.bests = population.children + genes;
    population.best_ratings = population.ratings + count;
    return true;
}

bool make_batch(engine &own, hb_rule_search *search, unsigned length) {
    hb_gpu *gpu = &own.gpu;
    hb_batch_status status = {HB_NO_WINNER};
    hb_gpu_upload(gpu, own.status, &status, 1);
    if (!hb_gpu_begin(gpu))
        return false;
    unsigned long long *winner = &own.status->winner;
    unsigned *stop = &own.status->stop;
    void *arguments[] = {&own.vectors, &own.population.children, &own.population.hits, &winner,
                         &stop};
    const unsigned blocks = divided_up(own.population.size, BREEDING_THREADS);
    hb_schedule past = {};
    for (unsigned i = 0; i <= length; i++) {
        const hb_schedule next = hb_schedule_of(search, search->made + i);
        select_and_breed<<<blocks, BREEDING_THREADS, 0, gpu->stream>>>(
            own.population, own.status, (int)i - 1, past, i < length, next);
        if (i < length)
            hb_compiled_launch(&own.rating, gpu, own.grid, HB_RATING_THREADS, arguments);
        past = next;
    }
    if (hb_gpu_end(gpu, stop) && hb_gpu_download(gpu, &status, own.status, 1))
        hb_take_batch(search, &status);
    return !gpu->failed;
}

bool fetch_bests(engine &own, const hb_rule_search *search) {
    const hb_tuple_population &population = own.population;
    return hb_gpu_download(&own.gpu, search->best_ratings, population.best_ratings,
                           population.size) &&
           hb_gpu_download(&own.gpu, search->bests, population.bests,
                           (size_t)population.size * population.slots);
}

bool evolve(hb_rule_search *search) {
    engine own = {};
    own.population = search->population;
    hb_gpu_open(&own.gpu, search->run);
    bool fine = compile(own, search) && allocate(own, search);
    for (unsigned length; fine && (length = hb_batch_length(search, LINES_PER_BATCH));)
        fine = make_batch(own, search, length);
    fine = fine && fetch_bests(own, search);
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
