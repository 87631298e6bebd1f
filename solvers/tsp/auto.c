/* The default: exact where that is quick. Both genetic algorithms give the same tour, so only their
 * speed decides. */
#include "tsp/ga.h"

/* Cities copied: about what a core does while CUDA starts. */
#define WORK_PER_THREAD_WORTH_A_GPU 1e8

/* 168 MiB, and about half a second. */
enum { MAX_EXACT_CITIES = 22 };

/* Fewer threads than this leave a GPU slower than a CPU. */
enum { MIN_GPU_POPULATION = 2000 };

extern const hb_variant_descriptor hb_tsp_held_karp, hb_tsp_cpu_ga, hb_tsp_cuda_ga;

static bool solve(const void *data, hb_run *run) {
    const hb_cities *cities = data;
    if (cities->count + cities->open <= MAX_EXACT_CITIES) {
        if (hb_run_variant(run, &hb_tsp_held_karp, data))
            return true;
        if (run->error.code != HB_ERROR_UNAVAILABLE)
            return false;
    }
    double population = hb_option_value(run->options, &hb_ga_options[HB_GA_POPULATION]);
    double work = population * cities->count *
                  hb_option_value(run->options, &hb_ga_options[HB_GA_GENERATIONS]);
    if (population >= MIN_GPU_POPULATION && work > WORK_PER_THREAD_WORTH_A_GPU * run->threads) {
        if (hb_run_variant(run, &hb_tsp_cuda_ga, data))
            return true;
        if (run->error.code != HB_ERROR_UNAVAILABLE)
            return false;
    }
    return hb_run_variant(run, &hb_tsp_cpu_ga, data);
}

const hb_variant_descriptor hb_tsp_auto = {
    .info = {.name = "auto",
             .summary = "held-karp up to 22 cities; then cpu-ga, or cuda-ga for a large population",
             .flags = HB_VARIANT_THREADED,
             .step_name = "generation"},
    .options = hb_ga_options,
    .solve = solve,
};
