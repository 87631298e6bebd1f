/* The edge assembly genetic algorithm (herd.h) on the CPU. A thread takes one pair at a time
 * through all its children, and the threads meet between the steps that change what they share. */
#include "core/avx2.h"
#include "core/memory.h"
#include "core/team.h"
#include "tsp/eax/adopt.h"
#include "tsp/eax/child.h"
#include "tsp/eax/eax.h"
#include "tsp/eax/stage.h"
#include "tsp/eax/start.h"

#include <stdlib.h>

/* A smaller share does not pay for a thread's meetings. */
enum { MIN_NODES_PER_THREAD = 2000, NODES_BETWEEN_CHECKS = 1024 };

/* A thread's own pairs, which stay in its cache. Others help with them once they have done theirs.
 */
typedef struct slice {
    _Alignas(64) atomic_uint next;
    uint32_t end;
} slice;

typedef struct ranch {
    hb_eax *eax;
    hb_herd herd;
    hb_team team;
    uint32_t *nurseries;
    int *keepers; /* the member that bred each pair, and so has it in its cache */
    slice *slices;
    atomic_bool stopping;
    bool ended, failed;
} ranch;

static bool should_stop(ranch *state, int member) {
    if (member == 0 && hb_run_should_stop(state->eax->run))
        atomic_store(&state->stopping, true);
    return atomic_load(&state->stopping);
}

static void start_tour(ranch *state, int member, uint32_t index) {
    const hb_herd *herd = &state->herd;
    const hb_stall stall = hb_stall_of(herd, index);
    hb_waiting waiting = hb_start_tour(herd, &stall, index);
    for (uint32_t seen = 1; waiting.count; seen++) {
        hb_improve_tour(&herd->atlas, &stall, &waiting);
        if (seen % NODES_BETWEEN_CHECKS == 0 && should_stop(state, member))
            break;
    }
    hb_enter_tour(&herd->atlas, &stall);
}

HB_INLINE void breed_pair(const hb_herd *herd, uint32_t index, uint32_t *memory) {
    const hb_stall stall = hb_stall_of(herd, index);
    const hb_nursery nursery = {NULL, 0, memory};
    hb_find_cycles(herd, &stall, index, NULL, 0);
    if (herd->state->stage == HB_STAGE_BLOCKS)
        hb_survey_cycles(herd, &stall);
    for (uint32_t number = 0; number < HB_MIN(stall.pair->cycles, herd->brood); number++) {
        hb_child child = hb_make_child(herd, index, number, &nursery);
        if (child.merit > stall.pair->merit) {
            stall.pair->merit = child.merit;
            hb_keep_child(&stall, herd->atlas.count, &child);
        }
    }
    hb_adopt(&stall, herd->atlas.count);
}

HB_BOTH_WAYS(void, breed, (const hb_herd *herd, uint32_t index, uint32_t *memory),
             breed_pair(herd, index, memory))

static void deal_slices(ranch *state, size_t members) {
    for (size_t member = 0; member < members; member++) {
        atomic_store(&state->slices[member].next, (uint32_t)(member * state->herd.size / members));
        state->slices[member].end = (uint32_t)((member + 1) * state->herd.size / members);
    }
}

/* The first tour is made however late it is. */
static void take_pair(ranch *state, int member, uint32_t index, bool started) {
    const hb_herd *herd = &state->herd;
    uint32_t *nursery = state->nurseries + (size_t)member * hb_nursery_words(herd->atlas.count);
    bool skipped = should_stop(state, member) && (started || index);
    state->keepers[index] = skipped ? -1 : member;
    if (!skipped && started)
        HB_BEST_WAY(breed)(herd, index, nursery);
    else if (!skipped)
        start_tour(state, member, index);
    else if (!started)
        herd->pairs[index].length = HB_UNBORN;
}

static void take_pairs(ranch *state, int member, bool started) {
    for (int turn = 0; turn < state->team.size; turn++) {
        slice *from = &state->slices[(member + turn) % state->team.size];
        for (uint32_t index; from->next < from->end && (index = from->next++) < from->end;)
            take_pair(state, member, index, started);
    }
}

HB_INLINE void update_own_pairs(const ranch *state, int member,
                                void (*update)(const hb_herd *, const hb_stall *)) {
    for (uint32_t index = 0; index < state->herd.size; index++) {
        if (state->keepers[index] != member)
            continue;
        const hb_stall stall = hb_stall_of(&state->herd, index);
        update(&state->herd, &stall);
    }
}

static void work(void *context, int member) {
    ranch *state = context;
    const hb_herd *herd = &state->herd;
    for (bool started = false; !state->ended; started = true) {
        take_pairs(state, member, started);
        hb_team_barrier(&state->team);
        if (started)
            update_own_pairs(state, member, hb_uncount_lost_edges);
        hb_team_barrier(&state->team);
        update_own_pairs(state, member, hb_count_gained_edges);
        hb_team_barrier(&state->team);
        if (member == 0) {
            hb_take_stock(herd, started);
            state->failed = !hb_eax_show(state->eax, herd->state);
            state->ended = state->failed || state->stopping || herd->state->stage == HB_STAGE_ENDED;
            deal_slices(state, (size_t)state->team.size);
        }
        hb_team_barrier(&state->team);
    }
}

static bool evolve(hb_eax *eax) {
    hb_run *run = eax->run;
    ranch state = {.eax = eax, .herd = eax->herd};
    hb_herd *herd = &state.herd;
    const uint32_t nodes = herd->atlas.count;
    size_t useful = HB_MIN((size_t)herd->size * nodes / MIN_NODES_PER_THREAD + 1, herd->size);
    size_t members = HB_MIN((size_t)run->threads, useful);
    slice slices[members];
    state.slices = slices;
    deal_slices(&state, members);
    state.nurseries = hb_allocate(members * hb_nursery_words(nodes), sizeof(uint32_t), &run->error);
    state.keepers = hb_allocate(herd->size, sizeof *state.keepers, &run->error);
    bool ready = hb_herd_open(herd, &run->error) && state.nurseries && state.keepers &&
                 hb_team_start(&state.team, (int)members, work, &state, &run->error);
    if (ready) {
        run->result->threads = (int)members;
        work(&state, 0);
        hb_team_join(&state.team);
        memcpy(eax->leader, hb_stall_of(herd, herd->state->leader).order, nodes * sizeof(uint32_t));
    }
    hb_herd_close(herd);
    free(state.nurseries);
    free(state.keepers);
    return ready && !state.failed;
}

static bool solve(const void *cities, hb_run *run) {
    const hb_eax_engine engine = {.smallest = 16,
                                  .usual = 100,
                                  .usual_for_many = 150,
                                  .workers = (uint32_t)run->threads,
                                  .evolve = evolve};
    return hb_eax_solve(cities, run, &engine);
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
