/* A table of text, and its plain printers. The first row is the header. */
#ifndef BENCH_SUPPORT_GRID_H
#define BENCH_SUPPORT_GRID_H

#include "support/text.h"

#include <stdio.h>

typedef LIST(texts) grid;

#define GRID_ROW(table, ...)                                                                       \
    grid_add_row(table, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))
void grid_add_row(grid *table, const char *const *cells, size_t count);

/* Adds to the last row. */
void grid_add_cell(grid *table, const char *cell);

typedef struct column_look {
    size_t width;
    bool used, left; /* a column of mostly figures is set right */
} column_look;

column_look *grid_looks(const grid *table);

/* It leaves out columns that are empty below the header. */
void grid_print(const grid *table, FILE *out);

/* See record_write for `guard`. */
void grid_save_csv(const grid *table, const char *path, char guard);

#endif
