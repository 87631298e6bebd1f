/* The start of both branch-and-bound searches: the vertices that could still matter, in degeneracy
 * order, as a bit matrix, with a first clique and a first bound. */
#ifndef HB_CLIQUE_DENSE_H
#define HB_CLIQUE_DENSE_H

#include "clique/clique.h"

HB_BEGIN_C

enum { HB_DENSE_MAX_VERTICES = 32768 };

typedef struct hb_dense {
    uint32_t vertices;
    uint32_t words; /* in a row: 1, 2, 4, 8, 16, or just enough above that */
    /* Each row includes its own vertex, so that one AND-NOT drops a vertex and its neighbours. */
    uint64_t *rows;
    uint32_t *original; /* the graph's number for each vertex */
    uint32_t *best;     /* in the dense numbering, with room for `bound` vertices */
    uint32_t best_size;
    uint32_t bound; /* no clique is larger */
} hb_dense;

/* For the option table of every variant that calls hb_dense_prepare. */
#define HB_DENSE_OPTION                                                                            \
    {                                                                                              \
        "start_moves", HB_OPTION_INTEGER, "2", 0, 1000,                                            \
            "moves per vertex of the local search that finds the first clique"                     \
    }

/* Release it whether or not this succeeds. */
bool hb_dense_prepare(hb_dense *dense, const hb_graph *graph, hb_run *run);
void hb_dense_release(hb_dense *dense);

/* Improves `best` by local search, in at most this many moves and a few milliseconds. */
void hb_dense_walk(hb_dense *dense, uint64_t moves, uint64_t seed);

/* Hands in `best`, after which the structure is good only for releasing. */
bool hb_dense_answer(hb_dense *dense, hb_run *run, bool finished);

HB_END_C

#endif
