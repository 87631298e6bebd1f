/* A table of numbers as people type it or a spreadsheet saves it: separated by commas, semicolons,
 * tabs, bars or blanks, with a decimal point or comma. Rows without a number are left out. */
#ifndef HB_CORE_SHEET_H
#define HB_CORE_SHEET_H

#include "core/reader.h"

typedef struct hb_sheet_row {
    size_t line;
    size_t first;   /* its first cell's place in `cells` */
    size_t width;   /* up to its last number */
    size_t numbers; /* how many of its cells are */
} hb_sheet_row;

typedef struct hb_sheet {
    double *cells; /* NAN where a cell is empty or holds text */
    hb_sheet_row *rows;
    size_t cell_count, row_count;
} hb_sheet;

/* The caller frees `cells` and `rows` whether or not this succeeds. */
bool hb_sheet_read(hb_reader *reader, hb_sheet *sheet);

#endif
