/* A clique and a bound from the vertices' degrees alone, for a search that had no time to start. */
#ifndef HB_CLIQUE_BY_DEGREE_H
#define HB_CLIQUE_BY_DEGREE_H

#include "clique/incumbent.h"
#include "graph/graph.h"

/* Gives the incumbent its room, a clique and a bound. The graph has a vertex. */
bool hb_clique_by_degree(const hb_graph *graph, hb_incumbent *best, hb_error *error);

#endif
