#include "clique/parts.h"

#include "clique/by_degree.h"
#include "core/bitset.h"
#include "core/memory.h"
#include "graph/order.h"

#include <stdlib.h>
#include <string.h>

/* Whether a matrix is small, or at least no larger than the adjacency lists. */
static bool suits_a_matrix(uint64_t vertices, uint64_t edges) {
    return vertices <= 512 ||
           (vertices <= HB_DENSE_MAX_VERTICES && vertices * vertices <= 64 * edges);
}

static bool start_incumbent(hb_incumbent *best, uint32_t bound, const uint32_t *clique,
                            uint32_t size, hb_error *error) {
    best->clique = hb_allocate(bound, sizeof *best->clique, error);
    if (!best->clique)
        return false;
    memcpy(best->clique, clique, size * sizeof *clique);
    best->size = size;
    best->bound = bound;
    return true;
}

static bool same_word(const hb_graph *graph, uint32_t at, uint32_t end, uint32_t word) {
    return at < end && graph->neighbours[at] / 64 == word;
}

static bool copy_graph(hb_dense *dense, const hb_graph *graph, hb_error *error) {
    if (!hb_dense_allocate(dense, graph->vertices, error))
        return false;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        uint64_t *row = hb_dense_row(dense, v);
        for (uint32_t at = graph->offsets[v], end = graph->offsets[v + 1]; at < end;) {
            uint32_t word = graph->neighbours[at] / 64;
            uint64_t bits = 0;
            for (; same_word(graph, at, end, word); at++)
                bits |= (uint64_t)1 << graph->neighbours[at] % 64;
            row[word] = bits;
        }
        hb_bitset_add(row, v);
        dense->names[v] = v;
    }
    return true;
}

static uint32_t earlier_neighbours(const hb_dense *dense, uint32_t v) {
    const uint64_t *row = hb_dense_row(dense, v);
    uint64_t partial = row[v / 64] & (((uint64_t)1 << v % 64) - 1);
    return (uint32_t)(hb_bitset_count(row, v / 64) + hb_bitset_count(&partial, 1));
}

/* The degeneracy order opens with a clique for as long as each vertex neighbours all before it. */
static bool cut_dense(hb_parts *parts, const hb_graph *graph, bool greedy, hb_incumbent *best,
                      hb_error *error) {
    hb_dense *whole = &parts->whole;
    uint32_t n = parts->largest = graph->vertices, size = HB_MIN(n, 1), bound = 0;
    uint32_t *order = hb_allocate(n, sizeof *order, error);
    bool sorted = order && copy_graph(whole, graph, error);
    if (sorted) {
        uint64_t all[HB_DENSE_MAX_WORDS];
        hb_bitset_fill(all, whole->words, n);
        bound = hb_dense_colours(whole);
        hb_dense_sort(whole, all, order);
        sorted = hb_dense_reorder(whole, order, n, error);
    }
    free(order);
    if (!sorted)
        return false;
    while (greedy && size < n && earlier_neighbours(whole, size) == size)
        size++;
    uint32_t colours = hb_dense_colours(whole);
    return start_incumbent(best, HB_MIN(bound, colours), whole->names, size, error);
}

/* `places` is scratch space for a number per vertex of the graph. */
static bool list_core(hb_parts *parts, const hb_graph *graph, const uint32_t *earlier,
                      uint32_t *places, hb_halt_poll *poll, hb_error *error) {
    size_t edges = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        edges += earlier[i];
        parts->largest = HB_MAX(parts->largest, earlier[i] + 1);
    }
    hb_graph *core = parts->core = hb_graph_new(parts->count, edges + 1, error);
    if (!core)
        return false;
    for (uint32_t i = 0; i < graph->vertices && !hb_poll_due(poll, 1); i++)
        places[parts->names[i]] = i;
    for (uint32_t i = 0;
         i < parts->count && !hb_poll_due(poll, 1 + hb_degree(graph, parts->names[i])); i++) {
        uint32_t v = parts->names[i];
        for (uint32_t at = graph->offsets[v]; at < graph->offsets[v + 1]; at++)
            core->edges += (core->neighbours[core->edges] = places[graph->neighbours[at]]) < i;
        core->offsets[i + 1] = core->edges;
    }
    return true;
}

/* Colours the core greedily. A part's cliques have no more vertices than it has colours. Returns
 * the number of colours; `seen` has a zero for each that there could be. */
static uint32_t bound_parts(hb_parts *parts, uint32_t *colours, uint32_t *seen,
                            hb_halt_poll *poll) {
    const hb_graph *core = parts->core;
    uint32_t used = 0;
    for (uint32_t v = 0; v < core->vertices && !hb_poll_due(poll, 1 + hb_degree(core, v)); v++) {
        uint32_t distinct = 1, colour = 0;
        for (uint32_t at = core->offsets[v]; at < core->offsets[v + 1]; at++) {
            uint32_t *mark = &seen[colours[core->neighbours[at]]];
            distinct += *mark != v + 1;
            *mark = v + 1;
        }
        while (seen[colour] == v + 1)
            colour++;
        colours[v] = colour;
        parts->bounds[v] = distinct;
        used = HB_MAX(used, colour + 1);
    }
    return used;
}

static bool join_core(hb_parts *parts, hb_error *error) {
    hb_graph *core = parts->core;
    hb_dense *whole = &parts->whole;
    if (!hb_dense_allocate(whole, core->vertices, error))
        return false;
    for (uint32_t v = 0; v < core->vertices; v++) {
        whole->names[v] = parts->names[v];
        hb_bitset_add(hb_dense_row(whole, v), v);
        for (uint32_t at = core->offsets[v]; at < core->offsets[v + 1]; at++) {
            hb_bitset_add(hb_dense_row(whole, v), core->neighbours[at]);
            hb_bitset_add(hb_dense_row(whole, core->neighbours[at]), v);
        }
    }
    parts->largest = whole->vertices;
    parts->count = 1;
    parts->core = NULL;
    hb_graph_free(core);
    return true;
}

/* A vertex with fewer earlier neighbours than the first clique has members cannot end a larger one,
 * so the core ends at the last vertex that could. */
static bool cut_sparse(hb_parts *parts, const hb_graph *graph, bool greedy, hb_incumbent *best,
                       hb_halt halt, hb_error *error) {
    hb_halt_poll poll = {halt};
    uint32_t n = parts->count = graph->vertices, size = 1;
    uint32_t *earlier = hb_allocate(n, sizeof *earlier, error), *scratch = NULL;
    parts->names = hb_allocate(n, sizeof *parts->names, error);
    bool cut =
        earlier && parts->names && hb_degeneracy_order(graph, parts->names, earlier, &poll, error);
    if (cut && !poll.due) {
        while (greedy && size < n && earlier[size] == size)
            size++;
        while (parts->count > size && earlier[parts->count - 1] < size)
            parts->count--;
        scratch = hb_allocate(n, sizeof *scratch, error);
        parts->bounds = hb_allocate(parts->count, sizeof *parts->bounds, error);
        cut = scratch && parts->bounds && list_core(parts, graph, earlier, scratch, &poll, error);
    }
    if (cut && !poll.due) {
        memset(earlier, 0, parts->largest * sizeof *earlier);
        const uint32_t bound = bound_parts(parts, scratch, earlier, &poll);
        cut = poll.due || start_incumbent(best, bound, parts->names, size, error);
    }
    free(earlier);
    free(scratch);
    if (poll.due) {
        parts->unfinished = true;
        parts->count = parts->largest = 0;
    }
    return cut;
}

bool hb_parts_cut(hb_parts *parts, const hb_graph *graph, bool greedy, hb_incumbent *best,
                  hb_halt halt, hb_error *error) {
    *parts = (hb_parts){.count = 1};
    if (suits_a_matrix(graph->vertices, graph->edges))
        return cut_dense(parts, graph, greedy, best, error);
    if (!cut_sparse(parts, graph, greedy, best, halt, error))
        return false;
    if (parts->unfinished)
        return hb_clique_by_degree(graph, best, error);
    return !suits_a_matrix(parts->count, parts->core->edges) || join_core(parts, error);
}

/* Parts grow along the order, so they are dealt out back and forth. */
bool hb_parts_keep_share(hb_parts *parts, const hb_graph *graph, hb_share share, hb_halt halt,
                         hb_error *error) {
    hb_incumbent unused = {0};
    hb_parts_release(parts);
    *parts = (hb_parts){0};
    bool cut = cut_sparse(parts, graph, true, &unused, halt, error);
    free(unused.clique);
    for (uint32_t v = 0; cut && v < parts->count; v++) {
        uint32_t turn = v % (2 * share.count);
        if (HB_MIN(turn, 2 * share.count - 1 - turn) != share.index - 1)
            parts->bounds[v] = 0;
    }
    return cut;
}

void hb_parts_release(hb_parts *parts) {
    hb_dense_release(&parts->whole);
    hb_graph_free(parts->core);
    free(parts->names);
    free(parts->bounds);
}

bool hb_parts_trim(hb_parts *parts, uint32_t size, hb_error *error) {
    hb_dense *whole = &parts->whole;
    uint32_t kept = whole->vertices;
    while (kept > size && earlier_neighbours(whole, kept - 1) < size)
        kept--;
    if (kept == whole->vertices)
        return true;
    uint32_t *order = hb_allocate(kept, sizeof *order, error);
    for (uint32_t v = 0; order && v < kept; v++)
        order[v] = v;
    bool trimmed = order && hb_dense_reorder(whole, order, kept, error);
    parts->largest = whole->vertices;
    free(order);
    return trimmed;
}

bool hb_part_loader_open(hb_part_loader *loader, const hb_parts *parts, hb_error *error) {
    *loader = (hb_part_loader){.parts = parts};
    if (!parts->core)
        return true;
    loader->places = hb_allocate(parts->count, sizeof *loader->places, error);
    return loader->places && hb_dense_allocate(&loader->dense, parts->largest, error);
}

void hb_part_loader_close(hb_part_loader *loader) {
    hb_dense_release(&loader->dense);
    free(loader->places);
    loader->places = NULL;
}

/* The part's own vertex comes first, at the place that also stands for "not in the part". */
const hb_dense *hb_part_load(hb_part_loader *loader, uint32_t index) {
    const hb_graph *core = loader->parts->core;
    if (!core)
        return &loader->parts->whole;
    hb_dense *dense = &loader->dense;
    const uint32_t *neighbours = core->neighbours + core->offsets[index];
    uint32_t count = dense->vertices = hb_part_size(loader->parts, index);
    dense->words = hb_dense_words(count);
    memset(dense->rows, 0, (size_t)count * dense->words * sizeof *dense->rows);
    hb_bitset_fill(dense->rows, dense->words, count);
    dense->names[0] = loader->parts->names[index];
    for (uint32_t i = 1; i < count; i++)
        loader->places[neighbours[i - 1]] = (uint16_t)i;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t v = neighbours[i - 1];
        uint64_t *row = hb_dense_row(dense, i);
        dense->names[i] = loader->parts->names[v];
        hb_bitset_add(row, 0);
        hb_bitset_add(row, i);
        for (uint32_t at = core->offsets[v]; at < core->offsets[v + 1]; at++) {
            uint32_t j = loader->places[core->neighbours[at]];
            if (j) {
                hb_bitset_add(row, j);
                hb_bitset_add(hb_dense_row(dense, j), i);
            }
        }
    }
    for (uint32_t i = 1; i < count; i++)
        loader->places[neighbours[i - 1]] = 0;
    return dense;
}
