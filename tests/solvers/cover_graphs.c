#include "solvers/cover_graphs.h"

void join(small_graph *graph, unsigned u, unsigned v) {
    graph->rows[u] |= (uint64_t)1 << v;
    graph->rows[v] |= (uint64_t)1 << u;
}

static double chance_of_edge(unsigned vertices, uint64_t seed, unsigned u, unsigned v) {
    const double degree = 1.5 + 6 * hb_random_real(seed, 99, 0), sparse = degree / vertices;
    switch (seed % 6) {
    case 0:
        return hb_random_real(seed, 99, 1);
    case 1:
        return (u % 3 == 0) != (v % 3 == 0) ? 2 * sparse : sparse / 8;
    case 2:
        return u / 4 == v / 4 ? 0.9 : sparse / 2;
    case 3:
        return (2 * u < vertices) == (2 * v < vertices) ? 0.45 : 8.0 / vertices / vertices;
    default:
        return sparse;
    }
}

small_graph varied_graph(unsigned vertices, uint64_t seed, bool looped) {
    small_graph graph = {vertices};
    for (unsigned u = 0; u < vertices; u++) {
        const bool twin = seed % 6 == 4 && u && u + 3 >= vertices;
        for (unsigned v = 0; v < u; v++)
            if (twin ? graph.rows[vertices - 1 - u] >> v & 1
                     : hb_random_real(seed, u, v) < chance_of_edge(vertices, seed, u, v))
                join(&graph, u, v);
    }
    for (unsigned v = 0; looped && v < vertices; v++)
        if (hb_random_real(seed, v, v) < 0.08)
            join(&graph, v, v);
    return graph;
}

/* Some largest set has any given vertex or one of its neighbours. */
static unsigned largest_among(const small_graph *graph, uint64_t left) {
    uint64_t choices = left;
    for (unsigned v = 0; v < graph->vertices; v++) {
        const uint64_t around = (graph->rows[v] | (uint64_t)1 << v) & left;
        if (left >> v & 1 && __builtin_popcountll(around) < __builtin_popcountll(choices))
            choices = around;
    }
    unsigned best = 0;
    for (; choices; choices &= choices - 1) {
        left &= ~(choices & -choices);
        const unsigned size =
            1 + largest_among(graph, left & ~graph->rows[__builtin_ctzll(choices)]);
        best = size > best ? size : best;
    }
    return best;
}

unsigned largest_independent_set(const small_graph *graph) {
    uint64_t allowed = 0;
    for (unsigned v = 0; v < graph->vertices; v++)
        allowed |= ~graph->rows[v] & (uint64_t)1 << v;
    return largest_among(graph, allowed);
}

static void release_graph(void *graph) {
    hb_graph_free(graph);
}

const hb_graph *as_lists(const small_graph *graph) {
    hb_edge_list edges = {0};
    for (unsigned u = 0; u < graph->vertices; u++)
        for (unsigned v = 0; v <= u; v++)
            if (graph->rows[u] >> v & 1)
                assert_true(hb_edge_list_add(&edges, u, v, NULL));
    return pool_adopt(hb_graph_build(graph->vertices, &edges, NULL), release_graph);
}

const char *as_file(const small_graph *graph) {
    texts lines = {0};
    for (unsigned u = 0; u < graph->vertices; u++)
        for (unsigned v = 0; v <= u; v++)
            if (graph->rows[u] >> v & 1)
                APPEND(lines, text_format("%u %u\n", u + 1, v + 1));
    return scratch_write("small.gr", text_format("p td %u %zu\n%s", graph->vertices, lines.count,
                                                 text_join(lines, "")));
}

unsigned assert_independent(const hb_graph *graph, const bool *in_set) {
    unsigned size = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        size += in_set[v];
        assert_false(in_set[v] && hb_is_looped(graph, v));
        HB_EACH_LISTED (u, graph, v)
            assert_false(in_set[v] && in_set[*u]);
    }
    return size;
}
