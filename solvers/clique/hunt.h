/* One search for a largest clique, apart from the engine that branches: the graph's parts, the
 * incumbent, the clock, and the choice of vertex order. The CPU and GPU engines can share one. */
#ifndef HB_CLIQUE_HUNT_H
#define HB_CLIQUE_HUNT_H

#include "clique/clique.h"
#include "clique/colouring.h"
#include "clique/parts.h"

HB_BEGIN_C

#define HB_START_MOVES "8"
#define HB_START_MOVES_OPTION(moves)                                                               \
    {                                                                                              \
        "start_moves", HB_OPTION_INTEGER, moves, 0, 1000,                                          \
            "tabu moves per vertex before the exact search; 0 turns every heuristic off"           \
    }
#define HB_COLOUR_ORDER_OPTION                                                                     \
    {                                                                                              \
        "colour_order", HB_OPTION_FLAG, NULL, 0, 1,                                                \
            "order the vertices by colour class, not by degree; unset, the graph decides"          \
    }

typedef struct hb_hunt {
    hb_run *run;
    hb_incumbent best;
    hb_parts parts;
    bool guessing;  /* whether heuristics may run */
    bool by_colour; /* whether the vertices are in colour order, not degeneracy order */
    /* At that time on hb_now's clock, the engine is halted if this says so. */
    double pause_at;
    bool (*wants_pause)(const hb_run *run);
    bool proved_on_cpu, won_by_gpu;
    uint32_t pursuits;
    uint64_t nodes; /* atomic */
    bool halted;    /* atomic */

    hb_colouring colouring;
    uint32_t greedy_colours; /* that the present order takes */
    bool may_reorder, reorder_due;
} hb_hunt;

/* Close it whether or not this succeeds. */
bool hb_hunt_open(hb_hunt *hunt, const hb_graph *graph, hb_run *run);

/* For a caller that wants only a clique larger than `floor`, and no heuristic. Unless the
 * incumbent's size ends above that, its members mean nothing. */
bool hb_hunt_open_above(hb_hunt *hunt, const hb_graph *graph, hb_run *run, uint32_t floor);
void hb_hunt_close(hb_hunt *hunt);

/* Searches all parts until the hunt is over. One that gets to the end calls hb_hunt_prove. */
typedef bool hb_engine(hb_hunt *hunt);

/* Runs the engine, and again if a better vertex order interrupts it. */
bool hb_hunt_pursue(hb_hunt *hunt, hb_engine *engine);

/* The engine calls this often, on the run's first thread. It watches the clock, reports progress,
 * and may spend about `moves` tabu moves on a better colouring. */
void hb_hunt_tend(hb_hunt *hunt, uint64_t moves);

/* Differs between threads, and between one start of an engine and the next. */
static inline uint64_t hb_walker_seed(const hb_hunt *hunt, int member) {
    return hunt->run->seed ^ (uint64_t)(member + 1) << 32 ^ (uint64_t)hunt->pursuits << 52;
}

static inline void hb_hunt_halt(hb_hunt *hunt) {
    __atomic_store_n(&hunt->halted, true, __ATOMIC_RELAXED);
}

static inline bool hb_hunt_over(const hb_hunt *hunt) {
    return __atomic_load_n(&hunt->halted, __ATOMIC_RELAXED) || hb_incumbent_settled(&hunt->best);
}

static inline void hb_hunt_count(hb_hunt *hunt, uint64_t nodes) {
    __atomic_fetch_add(&hunt->nodes, nodes, __ATOMIC_RELAXED);
}

static inline void hb_hunt_prove(hb_hunt *hunt) {
    hb_incumbent_limit(&hunt->best, hb_incumbent_size(&hunt->best));
}

/* Takes an open hunt as far as the run allows, with one engine or with several. */
typedef bool hb_pursuit(hb_hunt *hunt);

/* A whole variant: opens a hunt, pursues it, and answers. */
bool hb_hunt_solve(const hb_graph *graph, hb_run *run, hb_pursuit *pursue);

/* Makes the incumbent the run's answer. */
bool hb_hunt_answer(hb_hunt *hunt);

HB_END_C

#endif
