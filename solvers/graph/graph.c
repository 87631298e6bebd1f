#include "graph/graph.h"

#include "core/digest.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

bool hb_edge_list_add(hb_edge_list *list, uint32_t u, uint32_t v, hb_error *error) {
    if (list->count == HB_MAX_EDGES)
        return HB_FAIL(error, HB_ERROR_INPUT, "more edges than the limit of %d", HB_MAX_EDGES);
    if (list->count == list->capacity) {
        void *ends =
            hb_reserve(list->ends, &list->capacity, list->count + 1, sizeof *list->ends, error);
        if (!ends)
            return false;
        list->ends = ends;
    }
    list->ends[list->count][0] = u;
    list->ends[list->count++][1] = v;
    return true;
}

static hb_graph *new_graph(uint32_t vertices, size_t entries, hb_error *error) {
    hb_graph *graph = hb_allocate(1, sizeof *graph, error);
    if (!graph)
        return NULL;
    graph->vertices = vertices;
    graph->offsets = hb_allocate((size_t)vertices + 1, sizeof *graph->offsets, error);
    graph->neighbours = hb_allocate(entries, sizeof *graph->neighbours, error);
    if (graph->offsets && graph->neighbours)
        return graph;
    hb_graph_free(graph);
    return NULL;
}

/* Fills the offsets, counting repeated edges, and notes the self-loops. */
static bool count_ends(hb_graph *graph, const hb_edge_list *list, hb_error *error) {
    for (size_t e = 0; e < list->count; e++) {
        uint32_t u = list->ends[e][0], v = list->ends[e][1];
        if (u != v) {
            graph->offsets[u + 1]++;
            graph->offsets[v + 1]++;
            continue;
        }
        if (!graph->has_loop && !(graph->has_loop = hb_allocate(graph->vertices, 1, error)))
            return false;
        graph->has_loop[u] = true;
    }
    for (uint32_t v = 0; v < graph->vertices; v++)
        graph->offsets[v + 1] += graph->offsets[v];
    return true;
}

static void drop_repeats(hb_graph *graph) {
    uint32_t kept = 0, begin = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        uint32_t end = graph->offsets[v + 1], previous = UINT32_MAX;
        for (; begin < end; begin++)
            if (graph->neighbours[begin] != previous)
                previous = graph->neighbours[kept++] = graph->neighbours[begin];
        graph->offsets[v + 1] = kept;
    }
    graph->edges = kept / 2;
}

hb_graph *hb_graph_build(uint32_t vertices, hb_edge_list *list, hb_error *error) {
    hb_graph *graph = new_graph(vertices, 2 * list->count, error);
    uint32_t *unsorted = hb_allocate(2 * list->count, sizeof *unsorted, error);
    uint32_t *next = hb_allocate(vertices, sizeof *next, error);
    bool ready = graph && unsorted && next && count_ends(graph, list, error);
    if (ready) {
        memcpy(next, graph->offsets, vertices * sizeof *next);
        for (size_t e = 0; e < list->count; e++) {
            uint32_t u = list->ends[e][0], v = list->ends[e][1];
            if (u != v) {
                unsorted[next[u]++] = v;
                unsorted[next[v]++] = u;
            }
        }
    }
    free(list->ends);
    *list = (hb_edge_list){0};
    if (ready) {
        /* Transposing a symmetric matrix changes nothing, but sorts its rows in linear time. */
        memcpy(next, graph->offsets, vertices * sizeof *next);
        for (uint32_t v = 0; v < vertices; v++)
            for (uint32_t i = graph->offsets[v]; i < graph->offsets[v + 1]; i++)
                graph->neighbours[next[unsorted[i]]++] = v;
        drop_repeats(graph);
    }
    free(unsorted);
    free(next);
    if (ready)
        return graph;
    hb_graph_free(graph);
    return NULL;
}

hb_graph *hb_graph_complement(const hb_graph *graph, hb_error *error) {
    uint64_t n = graph->vertices, edges = n * (n - 1) / 2 - graph->edges;
    if (edges > HB_MAX_EDGES) {
        hb_error_set(error, HB_ERROR_INPUT, "the complement has %llu edges; the limit is %d",
                     (unsigned long long)edges, HB_MAX_EDGES);
        return NULL;
    }
    hb_graph *complement = new_graph(graph->vertices, 2 * edges, error);
    if (!complement)
        return NULL;
    complement->edges = (uint32_t)edges;
    uint32_t used = 0;
    for (uint32_t v = 0; v < n; v++) {
        uint32_t at = graph->offsets[v];
        for (uint32_t u = 0; u < n; u++)
            if (at < graph->offsets[v + 1] && graph->neighbours[at] == u)
                at++;
            else if (u != v)
                complement->neighbours[used++] = u;
        complement->offsets[v + 1] = used;
    }
    return complement;
}

void hb_graph_free(hb_graph *graph) {
    if (!graph)
        return;
    free(graph->offsets);
    free(graph->neighbours);
    free(graph->has_loop);
    free(graph);
}

void hb_graph_digest(const hb_graph *graph, hb_digest *digest) {
    hb_digest_u32(digest, graph->vertices);
    for (uint32_t u = 0; u < graph->vertices; u++) {
        if (graph->has_loop && graph->has_loop[u]) {
            hb_digest_u32(digest, u);
            hb_digest_u32(digest, u);
        }
        for (uint32_t i = graph->offsets[u]; i < graph->offsets[u + 1]; i++)
            if (graph->neighbours[i] > u) {
                hb_digest_u32(digest, u);
                hb_digest_u32(digest, graph->neighbours[i]);
            }
    }
}
