/* The branch and bound for tours (bnb.c) on the GPU, a warp to a subproblem. The records stay on
 * the device, and only their numbers and bounds come back. */
#include "tsp/bnb/bnb.h"

#ifdef __CUDACC__

#include "gpu/session.cuh"
#include "tsp/bnb/branch.h"

namespace {

/* Deep in the tree, a subproblem has about this many free edges for each node. Those with more are
 * worked on in global memory. */
constexpr double QUICK_EDGES_PER_NODE = 1.5;
constexpr unsigned MOST_QUICK_EDGES = 512;

/* Jobs differ in length, so each warp should get several. */
constexpr unsigned JOBS_PER_WARP = 4, RECORDS_PER_JOB = 128;

struct launch {
    hb_bnb_graph graph;
    int32_t *records;
    hb_bnb_job *jobs;
    uint32_t count, quick_capacity;
    char *edge_memory;
    unsigned *flags; /* the next job, and the stop */
    hb_device_stop stop;
};

__global__ void __launch_bounds__(32) do_jobs(const launch given) {
    extern __shared__ uint4 shared_memory[];
    char *quick = reinterpret_cast<char *>(shared_memory);
    const hb_bnb_memory memory = {quick, quick + hb_node_bytes(given.graph.nodes),
                                  given.edge_memory +
                                      blockIdx.x * hb_edge_bytes(given.graph.edge_count),
                                  given.quick_capacity};
    const hb_device_stop stop = hb_stop_arm(given.stop);
    for (uint32_t job = blockIdx.x; job < given.count;) {
        hb_do_job(&given.graph, given.records, &given.jobs[job], &memory);
        job = hb_from_lane(hb_lane() != 0 || hb_stop_due(stop)
                               ? given.count
                               : gridDim.x + atomicAdd(given.flags, 1U),
                           0);
    }
}

struct device_state {
    hb_gpu gpu;
    launch next;
    unsigned warps;
    size_t shared_bytes;
};

bool work(void *context, const hb_bnb_graph *graph, hb_bnb_job *jobs, uint32_t count) {
    auto *own = static_cast<device_state *>(context);
    hb_gpu *gpu = &own->gpu;
    launch &next = own->next;
    next.graph.heaviest = graph->heaviest;
    next.graph.dearest = graph->dearest;
    next.count = count;
    hb_gpu_upload(gpu, next.jobs, jobs, count);
    hb_gpu_zero(gpu, next.flags, sizeof *next.flags);
    if (!hb_gpu_begin(gpu))
        return false;
    next.stop = hb_gpu_stop(gpu, next.flags + 1);
    do_jobs<<<HB_MIN(own->warps, count), 32, own->shared_bytes, gpu->stream>>>(next);
    return hb_gpu_end(gpu, next.stop.flag) && hb_gpu_download(gpu, jobs, next.jobs, count);
}

bool fetch(void *context, const hb_bnb_graph *graph, uint32_t number, int32_t *record) {
    auto *own = static_cast<device_state *>(context);
    return hb_gpu_download(&own->gpu, record, hb_record_at(graph, own->next.records, number).prices,
                           hb_record_words(graph));
}

hb_bnb_workers set_up(device_state &own, const hb_bnb_root *root) {
    hb_gpu *gpu = &own.gpu;
    launch &next = own.next;
    hb_bnb_graph &graph = next.graph = root->graph;
    graph.edges = hb_gpu_clone(gpu, graph.edges, graph.edge_count);
    graph.costs = hb_gpu_clone(gpu, graph.costs, graph.edge_count);
    graph.lengths = hb_gpu_clone(gpu, graph.lengths, graph.edge_count);
    next.quick_capacity = (uint32_t)hb_bnb_room(
        HB_MIN((size_t)(QUICK_EDGES_PER_NODE * graph.nodes), MOST_QUICK_EDGES));
    own.shared_bytes = hb_node_bytes(graph.nodes) + hb_edge_bytes(next.quick_capacity);
    const size_t words = hb_record_words(&graph), share = hb_gpu_free_bytes(gpu) / 4;
    const size_t resident =
        hb_gpu_resident_blocks(gpu, (const void *)do_jobs, 32, own.shared_bytes);
    own.warps = (unsigned)HB_MAX(HB_MIN(resident, share / hb_edge_bytes(graph.edge_count)), 1);
    const uint32_t batch = JOBS_PER_WARP * own.warps;
    const auto capacity =
        (uint32_t)HB_MIN((size_t)RECORDS_PER_JOB * batch, share / sizeof(int32_t) / words + 1);
    next.records = hb_gpu_allocate<int32_t>(gpu, capacity * words);
    next.jobs = hb_gpu_allocate<hb_bnb_job>(gpu, batch);
    next.edge_memory = hb_gpu_allocate<char>(gpu, own.warps * hb_edge_bytes(graph.edge_count));
    next.flags = hb_gpu_zeroed<unsigned>(gpu, 2);
    hb_gpu_upload(gpu, next.records, root->record, words);
    return {capacity, batch, &own, work, fetch};
}

bool explore_on_gpu(hb_bnb *search, const hb_bnb_root *root, hb_run *run) {
    device_state own = {};
    hb_gpu_open(&own.gpu, run);
    const hb_bnb_workers workers = set_up(own, root);
    const bool explored = !own.gpu.failed && hb_explore(search, &workers);
    return hb_gpu_close(&own.gpu) && explored;
}

bool solve(const void *cities, hb_run *run) {
    return hb_tsp_bnb_solve(static_cast<const hb_cities *>(cities), run, explore_on_gpu);
}

} // namespace

#endif

HB_EXPORT hb_bnb_engine *const hb_cuda_bnb_engine = HB_IF_CUDA(explore_on_gpu);

HB_EXPORT const hb_variant_descriptor hb_tsp_cuda_bnb = {
    .info = {.name = "cuda-bnb",
             .summary = "the same on the GPU, a warp to a subproblem",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_GPU | HB_VARIANT_THREADED,
             .step_name = "generation"},
    .options = hb_tsp_bnb_options,
    .solve = HB_IF_CUDA(solve),
};
