/* The edge assembly genetic algorithm (population.h) on the CPU. A thread takes one pair at a time
 * through all its children, and the threads meet between the steps that change what they share. */
#include "base/avx2.h"
#include "tsp/eax/child.h"
#include "tsp/eax/eax.h"
#include "tsp/eax/replace_parent.h"
#include "tsp/eax/stage.h"
#include "tsp/eax/start.h"

/* A smaller share does not pay for a thread's meetings. */
enum { MIN_NODES_PER_THREAD = 2000, NODES_BETWEEN_CHECKS = 1024 };

/* A thread's own pairs, which stay in its cache. Others help with them once they have done
 * theirs. */
typedef struct slice {
    _Alignas(64) atomic_uint next;
    uint32_t end;
} slice;

typedef struct shared_state {
    hb_eax *eax;
    hb_population population;
    hb_threads workers;
    uint32_t *child_scratch;
    int *owners; /* the thread that bred each pair, and so has it in its cache */
    slice *slices;
    bool ended;
} shared_state;

static void start_tour(shared_state *state, uint32_t index) {
    const hb_population *population = &state->population;
    const hb_pair_workspace work = hb_workspace_of(population, index);
    hb_waiting waiting = hb_start_tour(population, &work, index);
    for (uint32_t seen = 1; waiting.count; seen++) {
        hb_improve_tour(&population->costs, &work, &waiting);
        if (seen % NODES_BETWEEN_CHECKS == 0 && hb_run_should_stop(state->eax->run))
            break;
    }
    hb_enter_tour(&population->costs, &work);
}

HB_INLINE void breed_pair(const hb_population *population, uint32_t index, uint32_t *memory) {
    const hb_pair_workspace work = hb_workspace_of(population, index);
    const hb_child_scratch scratch = {NULL, 0, memory};
    hb_find_cycles(population, &work, index, NULL, 0);
    if (population->state->stage == HB_STAGE_BLOCKS)
        hb_find_touches(population, &work);
    for (uint32_t number = 0; number < HB_MIN(work.pair->cycles, population->pair_children);
         number++) {
        hb_child child = hb_make_child(population, index, number, &scratch);
        if (child.score > work.pair->score) {
            work.pair->score = child.score;
            hb_keep_child(&work, population->costs.count, &child);
        }
    }
    hb_replace_parent(&work, population->costs.count);
}

HB_MULTIVERSION(void, breed, (const hb_population *population, uint32_t index, uint32_t *memory),
                breed_pair(population, index, memory))

static void deal_slices(shared_state *state, size_t threads) {
    for (size_t thread = 0; thread < threads; thread++) {
        atomic_store(&state->slices[thread].next,
                     (uint32_t)(thread * state->population.size / threads));
        state->slices[thread].end = (uint32_t)((thread + 1) * state->population.size / threads);
    }
}

/* The first tour is made however late it is. */
static void take_pair(shared_state *state, int thread, uint32_t index, bool started) {
    const hb_population *population = &state->population;
    uint32_t *scratch =
        state->child_scratch + (size_t)thread * hb_scratch_words(population->costs.count);
    bool skipped = hb_run_should_stop(state->eax->run) && (started || index);
    state->owners[index] = skipped ? -1 : thread;
    if (!skipped && started)
        HB_DISPATCH(breed)(population, index, scratch);
    else if (!skipped)
        start_tour(state, index);
    else if (!started)
        population->pairs[index].length = HB_NO_LENGTH;
}

static void take_pairs(shared_state *state, int thread, bool started) {
    for (int turn = 0; turn < state->workers.size; turn++) {
        slice *from = &state->slices[(thread + turn) % state->workers.size];
        for (uint32_t index; from->next < from->end && (index = from->next++) < from->end;)
            take_pair(state, thread, index, started);
    }
}

HB_INLINE void update_own_pairs(const shared_state *state, int thread,
                                void (*update)(const hb_population *, const hb_pair_workspace *)) {
    for (uint32_t index = 0; index < state->population.size; index++) {
        if (state->owners[index] != thread)
            continue;
        const hb_pair_workspace work = hb_workspace_of(&state->population, index);
        update(&state->population, &work);
    }
}

static void work(void *context, int thread) {
    shared_state *state = context;
    const hb_population *population = &state->population;
    for (bool started = false; !state->ended; started = true) {
        take_pairs(state, thread, started);
        hb_threads_barrier(&state->workers);
        if (started)
            update_own_pairs(state, thread, hb_uncount_lost_edges);
        hb_threads_barrier(&state->workers);
        update_own_pairs(state, thread, hb_count_gained_edges);
        hb_threads_barrier(&state->workers);
        if (thread == 0) {
            hb_end_generation(population, started);
            hb_eax_report(state->eax, population->state);
            state->ended = hb_stop_raised(&state->eax->run->stop) ||
                           population->state->stage == HB_STAGE_ENDED;
            deal_slices(state, (size_t)state->workers.size);
        }
        hb_threads_barrier(&state->workers);
    }
}

bool hb_eax_evolve_on_cpu(hb_eax *eax) {
    hb_run *run = eax->run;
    shared_state state = {.eax = eax, .population = eax->population};
    hb_population *population = &state.population;
    const uint32_t nodes = population->costs.count;
    size_t useful =
        HB_MIN((size_t)population->size * nodes / MIN_NODES_PER_THREAD + 1, population->size);
    size_t threads = HB_MIN((size_t)run->threads, useful);
    slice slices[threads];
    state.slices = slices;
    deal_slices(&state, threads);
    hb_arena arena = {run->error};
    population->state = HB_NEW(&arena, hb_population_state, 1);
    population->pairs = HB_NEW(&arena, hb_pair, population->size);
    population->workspaces =
        hb_arena_allocate(&arena, population->size, population->workspace_bytes);
    population->edge_counts = HB_NEW(&arena, uint64_t, hb_edge_slots(nodes, population->size));
    state.child_scratch = HB_NEW(&arena, uint32_t, threads * hb_scratch_words(nodes));
    state.owners = HB_NEW(&arena, int, population->size);
    const bool evolved =
        !arena.failed && hb_threads_run(&state.workers, (int)threads, work, &state, run->error);
    if (evolved) {
        hb_run_use_threads(run, (int)threads);
        memcpy(eax->fittest, hb_workspace_of(population, population->state->fittest).order,
               nodes * sizeof(uint32_t));
    }
    hb_arena_release(&arena);
    return evolved;
}

static bool search_on_cpu(hb_tour_search *search) {
    const hb_eax_engine engine = {.smallest = 16,
                                  .usual = 100,
                                  .usual_for_many = 150,
                                  .workers = (uint32_t)search->run->threads,
                                  .evolve = hb_eax_evolve_on_cpu};
    return hb_eax_search(search, &engine);
}

hb_tour_method *const hb_cpu_eax_method = search_on_cpu;

static bool solve(const void *cities, hb_run *run) {
    return hb_solve_by_tour_method(cities, run, search_on_cpu);
}

const hb_variant_descriptor hb_tsp_cpu_eax = {
    .info = {.name = "cpu-eax",
             .summary = "genetic algorithm with edge assembly crossover, on every core",
             .flags = HB_VARIANT_THREADED,
             .step_name = "generation"},
    .options = hb_eax_options,
    .metrics = hb_eax_metrics,
    .solve = solve,
};
