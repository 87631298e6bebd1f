/* Checks a clique against the graph as it was read, using none of the solvers' code. */
#include "clique/clique.h"
#include "core/memory.h"

#include <stdlib.h>

/* marks[v] is the last member, counted from 1, that was seen to neighbour v. */
static bool check_pairs(const hb_graph *graph, const uint32_t *clique, size_t size, size_t *marks,
                        hb_error *error) {
    for (size_t i = 0; i < size; i++) {
        uint32_t v = clique[i];
        if (v >= graph->vertices)
            return HB_FAIL(error, HB_ERROR_FAILED, "vertex %llu is not in the graph", v + 1ULL);
        for (uint32_t at = graph->offsets[v]; at < graph->offsets[v + 1]; at++)
            marks[graph->neighbours[at]] = i + 1;
        for (size_t j = 0; j < i; j++) {
            if (clique[j] == v)
                return HB_FAIL(error, HB_ERROR_FAILED, "vertex %u is listed twice", v + 1);
            if (marks[clique[j]] != i + 1)
                return HB_FAIL(error, HB_ERROR_FAILED, "vertices %u and %u are not adjacent",
                               clique[j] + 1, v + 1);
        }
    }
    return true;
}

bool hb_clique_verify(const void *data, const uint32_t *solution, size_t size, double value,
                      hb_error *error) {
    const hb_graph *graph = data;
    if (value != (double)size)
        return HB_FAIL(error, HB_ERROR_FAILED, "the clique has %zu vertices, not %.15g", size,
                       value);
    size_t *marks = hb_allocate(graph->vertices, sizeof *marks, error);
    bool valid = marks && check_pairs(graph, solution, size, marks, error);
    free(marks);
    return valid;
}
