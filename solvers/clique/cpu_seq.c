/* The study's sequential search: one core visits every clique once. See walk.h. */
#include "clique/clique.h"
#include "clique/walk.h"
#include "core/memory.h"

#include <stdlib.h>

enum { TESTS_BETWEEN_CHECKS = 1 << 16 };

static bool walk_every_root(hb_walk *walk, const hb_adjacency *graph, hb_run *run) {
    uint32_t goal = hb_clique_goal(run);
    int64_t budget = TESTS_BETWEEN_CHECKS;
    for (uint32_t root = 0; root < graph->vertices; root++) {
        hb_walk_begin(walk, graph, root, root);
        budget--;
        while (!hb_walk_advance(walk, graph, &budget)) {
            if (walk->best_size >= goal || hb_run_should_stop(run))
                return false;
            budget = TESTS_BETWEEN_CHECKS;
        }
    }
    return true;
}

static bool solve(const void *data, hb_run *run) {
    const hb_graph *graph = data;
    hb_adjacency adjacency;
    if (!hb_adjacency_init(&adjacency, graph, &run->error))
        return false;
    uint32_t widest = hb_walk_widest_set(&adjacency);
    size_t depth = hb_walk_depth_limit(widest);
    hb_walk walk = {
        .sets = hb_allocate(hb_walk_set_limit(widest, graph->edges), sizeof(uint32_t), &run->error),
        .levels = hb_allocate(depth, sizeof(hb_walk_level), &run->error),
        .path = hb_allocate(depth, sizeof(uint32_t), &run->error),
        .best = hb_allocate(depth, sizeof(uint32_t), &run->error),
        .nodes = 1, /* the empty clique */
    };
    bool solved = walk.sets && walk.levels && walk.path && walk.best;
    if (solved) {
        bool finished = walk_every_root(&walk, &adjacency, run);
        run->result->nodes = walk.nodes;
        solved = hb_clique_answer(run, walk.best, walk.best_size, finished);
    }
    free(walk.sets);
    free(walk.levels);
    free(walk.path);
    free(walk.best);
    free(adjacency.matrix);
    return solved;
}

const hb_variant_descriptor hb_clique_cpu_seq = {
    .info = {.name = "cpu-seq",
             .summary = "2012 study: backtracking with no bound, on one core",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_BASELINE},
    .solve = solve,
};
