#ifndef HB_GRAPH_DIMACS_H
#define HB_GRAPH_DIMACS_H

#include "core/reader.h"
#include "graph/graph.h"

/* Reads a DIMACS graph, ASCII or binary, telling them apart by content. */
hb_graph *hb_dimacs_read(hb_reader *reader);

#endif
