/* A line as the cells of a table, through libcsv. */
#ifndef HB_CORE_CELLS_H
#define HB_CORE_CELLS_H

#include "core/reader.h"

#include <csv.h>

/* Starts zeroed, and serves any number of lines. */
typedef struct hb_cells {
    char **at; /* unquoted and trimmed; the caller may edit them until the next line */
    size_t count;

    hb_reader *reader;
    struct csv_parser parser;
    char *text, separator;
    size_t capacity, text_capacity, used;
} hb_cells;

/* A blank as the separator stands for any run of blanks and tabs. */
bool hb_cells_split(hb_cells *cells, hb_reader *reader, const char *line, char separator);

void hb_cells_release(hb_cells *cells);

#endif
