/* The graph readers. Each fills `ids`, which the caller releases whether or not it succeeds. */
#ifndef HB_GRAPH_FORMATS_H
#define HB_GRAPH_FORMATS_H

#include "core/ids.h"
#include "core/reader.h"
#include "graph/graph.h"

/* Chooses among the others. */
hb_graph *hb_graph_read(hb_reader *reader, hb_ids *ids);

hb_graph *hb_dimacs_read(hb_reader *reader, hb_ids *ids);
hb_graph *hb_dimacs_binary_read(hb_reader *reader, hb_ids *ids);
hb_graph *hb_matrix_market_read(hb_reader *reader, hb_ids *ids);
hb_graph *hb_metis_read(hb_reader *reader, hb_ids *ids);
hb_graph *hb_edge_list_read(hb_reader *reader, hb_ids *ids);

/* The text after a line's Matrix Market banner, or NULL if it has none. */
char *hb_matrix_market_banner(char *line);

#endif
