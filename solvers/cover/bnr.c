/* Branch and reduce, as three variants that differ in where a dense component is searched. */
#include "clique/engines.h"
#include "cover/dense.h"
#include "cover/sparse.h"

/* With fewer, a core is done before a kernel could start. */
enum { MIN_GPU_VERTICES = 65 };

extern const hb_variant_descriptor hb_cover_cpu_bnr, hb_cover_cuda_bnr;

static bool solve_pieces(hb_campaign *campaign, hb_pursuit *pursue) {
    bool solved = true;
    for (uint32_t i = 0; solved && i < campaign->kernel.components.count; i++) {
        if (!hb_campaign_turn_to(campaign, i))
            continue;
        const hb_graph *graph = campaign->piece->graph;
        solved = hb_suits_clique_search(campaign, graph)
                     ? hb_solve_dense_piece(
                           campaign, graph->vertices < MIN_GPU_VERTICES ? hb_pursue_on_cpu : pursue)
                     : hb_solve_sparse_piece(campaign);
    }
    hb_campaign_tend(campaign);
    return solved;
}

static bool pursue_on_cpu(hb_campaign *campaign) {
    return solve_pieces(campaign, hb_pursue_on_cpu);
}

static bool pursue_on_gpu(hb_campaign *campaign) {
    return solve_pieces(campaign, hb_pursue_on_gpu);
}

static bool pursue_on_any(hb_campaign *campaign) {
    bool solved = solve_pieces(campaign, hb_pursue_on_any);
    if (campaign->used_gpu)
        campaign->run->result->variant = &hb_cover_cuda_bnr.info;
    return solved;
}

static bool solve_on_cpu(const void *graph, hb_run *run) {
    return hb_campaign_solve(graph, run, pursue_on_cpu);
}

static bool solve_on_gpu(const void *graph, hb_run *run) {
    return hb_campaign_solve(graph, run, pursue_on_gpu);
}

static bool solve_on_any(const void *graph, hb_run *run) {
    run->result->variant = &hb_cover_cpu_bnr.info;
    return hb_campaign_solve(graph, run, pursue_on_any);
}

const hb_variant_descriptor hb_cover_cpu_bnr = {
    .info = {.name = "cpu-bnr",
             .summary = "branch and reduce on every core; dense kernels go to cpu-bnb",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED},
    .options = hb_cover_options,
    .solve = solve_on_cpu,
};

const hb_variant_descriptor hb_cover_cuda_bnr = {
    .info = {.name = "cuda-bnr",
             .summary = "the same, with dense kernels searched by cuda-bnb",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_GPU | HB_VARIANT_THREADED},
    .options = hb_cover_options,
    .solve = solve_on_gpu,
};

const hb_variant_descriptor hb_cover_auto = {
    .info = {.name = "auto",
             .summary = "cpu-bnr, raced by the GPU on a dense kernel if 0.25 s were not enough",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED},
    .options = hb_cover_options,
    .solve = solve_on_any,
};
