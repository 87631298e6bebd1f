/* The default. Starting CUDA takes longer than most graphs do, so the CPU gets that long first, and
 * only a graph that it has not finished moves to the GPU. */
#include "clique/clique.h"

#include <stdlib.h>

#define CPU_HEAD_START_SECONDS 0.25

extern const hb_variant_descriptor hb_clique_cpu_bnb, hb_clique_cuda_bnb;

/* The CPU search's cancel hook. With no GPU to move to, that search is never interrupted. */
typedef struct handover {
    hb_run *run;
    const hb_options *callers;
    bool considered, due;
} handover;

static bool hand_over(void *context) {
    handover *state = context;
    const hb_options *callers = state->callers;
    if (callers->cancelled && callers->cancelled(callers->cancel_context))
        return true;
    hb_run *run = state->run;
    double now = hb_now();
    if (!state->considered && now - run->started >= CPU_HEAD_START_SECONDS) {
        hb_device device;
        state->considered = true;
        state->due = run->deadline - now > CPU_HEAD_START_SECONDS &&
                     hb_device_describe(run->device, &device, NULL);
    }
    return state->due;
}

/* The GPU starts afresh, so if it fails or runs out of time the CPU's clique may be the better. */
static bool continue_on_gpu(const void *data, hb_run *run) {
    hb_result *result = run->result;
    uint32_t *clique = result->solution, size = (uint32_t)result->solution_size;
    uint64_t nodes = result->nodes;
    result->solution = NULL;
    bool solved = hb_run_variant(run, &hb_clique_cuda_bnb, data);
    if (!solved && run->error.code == HB_ERROR_UNAVAILABLE)
        solved = hb_run_variant(run, &hb_clique_cpu_bnb, data);
    else
        result->nodes += nodes;
    if (solved && size > result->solution_size)
        solved = hb_clique_answer(run, clique, size, false);
    free(clique);
    return solved;
}

static bool solve(const void *data, hb_run *run) {
    handover state = {.run = run, .callers = run->options};
    hb_options watched = *run->options;
    hb_options_set_cancel(&watched, hand_over, &state);
    run->options = &watched;
    bool solved = hb_run_variant(run, &hb_clique_cpu_bnb, data);
    run->options = state.callers;
    if (!solved || !state.due || run->result->status != HB_STATUS_TIMEOUT)
        return solved;
    run->cancelled = false;
    return continue_on_gpu(data, run);
}

const hb_variant_descriptor hb_clique_auto = {
    .info = {.name = "auto",
             .summary = "cpu-bnb, then cuda-bnb if there is a GPU and 0.25 s were not enough",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED},
    .solve = solve,
};
