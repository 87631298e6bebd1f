/* The study's sequential search: it visits every subset of the vertices in increasing order, counts
 * the edges that each covers, and keeps the smallest that covers them all. `nodes` counts subsets.
 */
#include "core/memory.h"
#include "cover/cover.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_BETWEEN_CHECKS = 1 << 16 };

typedef struct subsets {
    const hb_graph *graph;
    uint32_t *path, size, best_size;
    bool *left_out, *best_left_out;
    uint64_t uncovered, nodes;
} subsets;

/* The edges that no other vertex of the subset covers. */
static uint32_t own_edges(const subsets *search, uint32_t v) {
    uint32_t count = hb_is_looped(search->graph, v);
    HB_EACH_LISTED (u, search->graph, v)
        count += search->left_out[*u];
    return count;
}

/* A cover's supersets are no use, so the search turns back at one. Returns whether it got to the
 * end. */
static bool visit_all(subsets *search, hb_run *run) {
    const hb_graph *graph = search->graph;
    const uint32_t n = graph->vertices, goal = hb_cover_goal(run, graph);
    for (uint64_t next = 0, work = 0;;) {
        if (!search->uncovered && search->size < search->best_size) {
            search->best_size = search->size;
            memcpy(search->best_left_out, search->left_out, n);
        }
        const bool deeper = search->uncovered && next < n;
        if (!deeper && !search->size)
            return true;
        const uint32_t v = deeper ? (uint32_t)next : search->path[--search->size];
        search->left_out[v] = !deeper;
        if (deeper) {
            search->path[search->size++] = v;
            search->uncovered -= own_edges(search, v);
            search->nodes++;
        } else {
            search->uncovered += own_edges(search, v);
        }
        next = v + 1;
        work += hb_degree(graph, v) + 1;
        if (n - search->best_size >= goal ||
            (work >= WORK_BETWEEN_CHECKS && hb_run_should_stop(run)))
            return false;
        work %= WORK_BETWEEN_CHECKS;
    }
}

static bool solve(const void *data, hb_run *run) {
    const hb_graph *graph = data;
    const uint32_t n = graph->vertices, loops = hb_graph_loops(graph);
    subsets search = {.graph = graph,
                      .path = hb_allocate(n, sizeof(uint32_t), &run->error),
                      .best_size = n,
                      .left_out = hb_allocate(n, sizeof(bool), &run->error),
                      .best_left_out = hb_allocate(n, sizeof(bool), &run->error),
                      .uncovered = (uint64_t)graph->edges + loops,
                      .nodes = 1};
    bool solved = search.path && search.left_out && search.best_left_out;
    if (solved) {
        memset(search.left_out, true, n);
        const bool finished = visit_all(&search, run);
        run->result->nodes = search.nodes;
        solved = hb_cover_answer(run, graph, search.best_left_out,
                                 n - (finished ? search.best_size : loops), false);
    }
    free(search.path);
    free(search.left_out);
    free(search.best_left_out);
    return solved;
}

const hb_variant_descriptor hb_cover_cpu_seq = {
    .info = {.name = "cpu-seq",
             .summary = "2012 study: backtracking over subsets with no bound, on one core",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_BASELINE},
    .solve = solve,
};
