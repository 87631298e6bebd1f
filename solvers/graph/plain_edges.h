/* The quick way through the commonest lines of any format: two short numbers and nothing else. */
#ifndef HB_GRAPH_PLAIN_EDGES_H
#define HB_GRAPH_PLAIN_EDGES_H

#include "core/reader.h"
#include "graph/graph.h"

typedef struct hb_plain_form {
    char letter;           /* that opens each line, or 0 */
    char separator;        /* a blank or a tab also serves */
    uint32_t first, count; /* the ids allowed, which become 0 .. count - 1 */
} hb_plain_form;

/* Takes the lines at hand into the list's spare room, and stops before one of any other form.
 * Returns one more than the greatest vertex among them, or 0 if it took none. */
uint32_t hb_take_plain_edges(hb_reader *reader, hb_plain_form form, hb_edge_list *list);

#endif
