#include "clique/dense.h"

#include "core/bitset.h"
#include "core/memory.h"
#include "graph/order.h"

#include <stdlib.h>
#include <string.h>

/* The order opens with a clique for as long as each vertex neighbours all before it. A vertex with
 * fewer earlier neighbours than that clique has members cannot end a larger one, so the order is
 * cut after the last vertex that could. */
static void take_core(hb_dense *dense, uint32_t vertices, const uint32_t *earlier) {
    while (dense->best_size < vertices && earlier[dense->best_size] == dense->best_size)
        dense->best_size++;
    dense->vertices = vertices;
    while (dense->vertices > dense->best_size && earlier[dense->vertices - 1] < dense->best_size)
        dense->vertices--;
}

/* `place` is scratch space for a number per vertex of the graph. */
static bool build_rows(hb_dense *dense, const hb_graph *graph, uint32_t *place, hb_error *error) {
    if (dense->vertices > HB_DENSE_MAX_VERTICES)
        return HB_FAIL(error, HB_ERROR_UNAVAILABLE,
                       "the graph's core has %u vertices, more than the limit of %d",
                       dense->vertices, HB_DENSE_MAX_VERTICES);
    size_t needed = hb_bitset_words(dense->vertices), words = 1;
    while (words < needed)
        words = words < 16 ? 2 * words : needed;
    dense->words = (uint32_t)words;
    dense->rows = hb_allocate(dense->vertices * words, sizeof *dense->rows, error);
    if (!dense->rows)
        return false;
    for (uint32_t i = 0; i < graph->vertices; i++)
        place[dense->original[i]] = i;
    for (uint32_t i = 0; i < dense->vertices; i++) {
        uint64_t *row = dense->rows + i * words;
        uint32_t v = dense->original[i];
        hb_bitset_add(row, i);
        for (uint32_t at = graph->offsets[v]; at < graph->offsets[v + 1]; at++)
            if (place[graph->neighbours[at]] < dense->vertices)
                hb_bitset_add(row, place[graph->neighbours[at]]);
    }
    return true;
}

static uint32_t count_greedy_colours(const hb_dense *dense) {
    uint64_t uncoloured[HB_DENSE_MAX_VERTICES / 64], open[HB_DENSE_MAX_VERTICES / 64];
    size_t words = dense->words;
    hb_bitset_fill(uncoloured, words, dense->vertices);
    uint32_t colours = 0;
    for (uint32_t left = dense->vertices; left; colours++) {
        memcpy(open, uncoloured, words * sizeof *open);
        for (size_t w = 0; w < words; w++)
            for (; open[w]; left--) {
                const uint64_t *row =
                    dense->rows + (64 * w + (size_t)__builtin_ctzll(open[w])) * words;
                uncoloured[w] ^= open[w] & -open[w];
                for (size_t i = w; i < words; i++)
                    open[i] &= ~row[i];
            }
    }
    return colours;
}

bool hb_dense_prepare(hb_dense *dense, const hb_graph *graph, hb_run *run) {
    hb_error *error = &run->error;
    *dense = (hb_dense){.original = hb_allocate(graph->vertices, sizeof(uint32_t), error)};
    uint32_t *earlier = hb_allocate(graph->vertices, sizeof *earlier, error);
    bool ready =
        dense->original && earlier && hb_degeneracy_order(graph, dense->original, earlier, error);
    if (ready) {
        take_core(dense, graph->vertices, earlier);
        ready = build_rows(dense, graph, earlier, error);
    }
    free(earlier);
    if (!ready)
        return false;
    dense->bound = count_greedy_colours(dense);
    dense->best = hb_allocate(dense->bound, sizeof *dense->best, error);
    if (!dense->best)
        return false;
    for (uint32_t i = 0; i < dense->best_size; i++)
        dense->best[i] = i;
    /* A graph of one word is proved sooner than it is walked. */
    static const hb_option start_moves = HB_DENSE_OPTION;
    if (dense->words > 1)
        hb_dense_walk(dense,
                      (uint64_t)hb_option_value(run->options, &start_moves) * dense->vertices,
                      run->seed);
    return true;
}

void hb_dense_release(hb_dense *dense) {
    free(dense->rows);
    free(dense->original);
    free(dense->best);
}

bool hb_dense_answer(hb_dense *dense, hb_run *run, bool finished) {
    for (uint32_t i = 0; i < dense->best_size; i++)
        dense->best[i] = dense->original[dense->best[i]];
    run->result->bound = dense->bound;
    return hb_clique_answer(run, dense->best, dense->best_size,
                            finished || dense->best_size == dense->bound);
}
