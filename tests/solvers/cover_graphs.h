/* Seeded graphs on which each cover reduction has work, and their covers by brute force. */
#ifndef TESTS_SOLVERS_COVER_GRAPHS_H
#define TESTS_SOLVERS_COVER_GRAPHS_H

#include "graph/graph.h"
#include "harness.h"

/* A bit for each neighbour; a vertex's own bit is a self-loop. */
typedef struct small_graph {
    unsigned vertices;
    uint64_t rows[64];
} small_graph;

/* The seed chooses among sparse, dense, bipartite and clustered ones, with twins and self-loops. */
small_graph varied_graph(unsigned vertices, uint64_t seed, bool looped);

void join(small_graph *graph, unsigned u, unsigned v);

unsigned largest_independent_set(const small_graph *graph);

/* It lives in the pool. */
const hb_graph *as_lists(const small_graph *graph);
const char *as_file(const small_graph *graph);

/* Returns the set's size. */
unsigned assert_independent(const hb_graph *graph, const bool *in_set);

#endif
