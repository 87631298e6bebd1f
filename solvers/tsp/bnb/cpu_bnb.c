/* The branch and bound for tours (bnb.c) on the CPU, a thread to a subproblem. */
#include "base/avx2.h"
#include "tsp/bnb/bnb.h"
#include "tsp/bnb/branch.h"

/* A batch gives 16 threads several jobs each. Its size is fixed, so that any number search one
 * tree. */
enum { BATCH = 128, RECORD_BYTES = 1 << 28, MOST_RECORDS = 1 << 16 };

typedef struct shared_state {
    hb_run *run;
    int32_t *records;
    char *memory; /* of each thread */
    size_t thread_bytes;
    const hb_bnb_graph *graph;
    hb_bnb_job *jobs;
    uint32_t count;
    atomic_uint next;
} shared_state;

HB_MULTIVERSION(void, do_job,
                (const shared_state *state, hb_bnb_job *job, const hb_bnb_memory *memory),
                hb_do_job(state->graph, state->records, job, memory))

/* A job that is not done leaves its subproblem open. */
static void do_jobs(void *context, int thread) {
    shared_state *state = context;
    char *own = state->memory + (size_t)thread * state->thread_bytes;
    const hb_bnb_memory memory = {own, NULL, own + hb_node_bytes(state->graph->nodes)};
    for (uint32_t i; !hb_run_should_stop(state->run) && (i = state->next++) < state->count;)
        HB_DISPATCH(do_job)(state, &state->jobs[i], &memory);
}

static bool work(void *context, const hb_bnb_graph *graph, hb_bnb_job *jobs, uint32_t count) {
    shared_state *state = context;
    const int threads = HB_MIN(state->run->threads, (int)count);
    state->graph = graph;
    state->jobs = jobs;
    state->count = count;
    state->next = 0;
    hb_run_use_threads(state->run, threads);
    return hb_threads_run(&(hb_threads){0}, threads, do_jobs, state, state->run->error);
}

static bool fetch(void *context, const hb_bnb_graph *graph, uint32_t number, int32_t *record) {
    const shared_state *state = context;
    memcpy(record, hb_record_at(graph, state->records, number).prices,
           hb_record_words(graph) * sizeof *record);
    return true;
}

static bool explore_on_cpu(hb_bnb *search, const hb_bnb_root *root, hb_run *run) {
    enum { CACHE_LINE = 64 };
    const size_t words = hb_record_words(&root->graph),
                 capacity = HB_MIN(RECORD_BYTES / sizeof(int32_t) / words, MOST_RECORDS);
    hb_arena arena = {run->error};
    shared_state state = {run, HB_NEW(&arena, int32_t, capacity * words),
                          .thread_bytes = hb_node_bytes(root->graph.nodes) +
                                          hb_edge_bytes(root->graph.edge_count) + CACHE_LINE};
    if ((state.memory =
             hb_arena_allocate(&arena, (size_t)HB_MIN(run->threads, BATCH), state.thread_bytes)))
        memcpy(state.records, root->record, words * sizeof(int32_t));
    const bool explored =
        state.memory &&
        hb_explore(search, &(hb_bnb_workers){(uint32_t)capacity, BATCH, &state, work, fetch});
    hb_arena_release(&arena);
    return explored;
}

hb_bnb_engine *const hb_cpu_bnb_engine = explore_on_cpu;

static bool solve(const void *cities, hb_run *run) {
    return hb_tsp_bnb_solve(cities, run, explore_on_cpu);
}

const hb_variant_descriptor hb_tsp_cpu_bnb = {
    .info = {.name = "cpu-bnb",
             .summary = "branch and bound on 1-trees, on every core, for a few hundred cities",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED,
             .step_name = "generation"},
    .options = hb_tsp_bnb_options,
    .solve = solve,
};
