#include "cover/peel.h"

#include "core/memory.h"
#include "cover/kernel.h"

#include <stdlib.h>

enum { STEPS_BETWEEN_CHECKS = 1024 };

/* Lists of vertices by degree. A vertex is moved only when it comes up, and is found to have
 * changed. */
typedef struct ladder {
    uint32_t *firsts, *nexts, top;
} ladder;

static void hang(ladder *rungs, uint32_t v, uint32_t degree) {
    rungs->nexts[v] = rungs->firsts[degree];
    rungs->firsts[degree] = v + 1;
    rungs->top = HB_MAX(rungs->top, degree);
}

static void peel_all(hb_reducer *reducer, ladder *rungs, hb_halt halt) {
    const hb_reducing cheaply = {.rules = HB_RULE_LOW_DEGREE, .halt = halt};
    reducer->tiers = 1;
    for (uint32_t v = 0; v < reducer->count && !hb_poll_due(&reducer->abandon, 1); v++)
        hang(rungs, v, hb_degree_left(reducer, v));
    hb_wake_all(reducer);
    for (uint32_t step = 1; hb_reduce(reducer, &cheaply) && reducer->alive; step++) {
        if (step % STEPS_BETWEEN_CHECKS == 0 && hb_halt_due(halt))
            return;
        while (!rungs->firsts[rungs->top])
            rungs->top--;
        const uint32_t v = rungs->firsts[rungs->top] - 1;
        rungs->firsts[rungs->top] = rungs->nexts[v];
        if (reducer->vertices[v].gone)
            continue;
        if (hb_degree_left(reducer, v) < rungs->top)
            hang(rungs, v, hb_degree_left(reducer, v));
        else
            hb_exclude(reducer, v);
    }
}

/* Running out of time is no failure. */
static bool peel(const hb_graph *graph, hb_halt halt, bool *in_set, hb_error *error) {
    const size_t n = graph->vertices;
    hb_reducer reducer;
    uint32_t *memory = hb_allocate(2 * n, sizeof *memory, error);
    const bool ready = hb_reducer_open(&reducer, graph, halt, error) && memory;
    if (ready)
        peel_all(&reducer, &(ladder){memory, memory + n, 0}, halt);
    const bool peeled = ready && !reducer.failed;
    if (peeled)
        hb_lift(&reducer, in_set);
    const bool halted = reducer.abandon.due;
    hb_reducer_close(&reducer);
    free(memory);
    return peeled || halted;
}

/* Returns the size that the set then has. */
static uint32_t add_free_vertices(const hb_graph *graph, hb_halt abandon, bool *in_set) {
    hb_halt_poll poll = {abandon};
    uint32_t size = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        if (!in_set[v] && !hb_poll_due(&poll, 1 + hb_degree(graph, v))) {
            bool blocked = false;
            HB_EACH_LISTED (u, graph, v)
                blocked |= in_set[*u];
            in_set[v] = !blocked;
        }
        size += in_set[v];
    }
    return size;
}

bool hb_peel(hb_best_set *best, hb_halt halt, hb_halt abandon, hb_error *error) {
    bool *in_set = hb_allocate(best->graph->vertices, sizeof *in_set, error);
    const bool peeled = in_set && (hb_halt_due(halt) || peel(best->graph, halt, in_set, error));
    if (peeled)
        hb_offer_set(best, in_set, add_free_vertices(best->graph, abandon, in_set));
    free(in_set);
    return peeled;
}
