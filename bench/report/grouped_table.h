/* A table as the page and LaTeX print it. A plain grid is one with only its `cells`. */
#ifndef REPORT_GROUPED_TABLE_H
#define REPORT_GROUPED_TABLE_H

#include "support/grid.h"

typedef struct grouped_table {
    grid cells;
    texts groups; /* the heading above each column, or none at all. One group's are one pointer. */
    bool *bold;   /* for each cell, by row; or NULL */
    bool has_total; /* as its last row */
} grouped_table;

static inline bool grouped_is_bold(const grouped_table *table, const texts *line, size_t column) {
    return table->bold && table->bold[(size_t)(line - table->cells.items) * line->count + column];
}

/* The column behind the last of this one's group. */
static inline size_t grouped_end(const grouped_table *table, size_t column) {
    size_t end = column;
    while (end < table->groups.count && table->groups.items[end] == table->groups.items[column])
        end++;
    return end;
}

/* A group's cells are figures, even where most of them say "missed". */
static inline const column_look *grouped_looks(const grouped_table *table) {
    column_look *looks = grid_looks(&table->cells);
    for (size_t c = 0; c < table->groups.count; c++)
        looks[c].left = c == 0;
    return looks;
}

/* How many of a group's columns are printed. */
static inline size_t grouped_span(const grouped_table *table, size_t first,
                                  const column_look *looks) {
    size_t span = 0;
    for (size_t c = first; c < grouped_end(table, first); c++)
        span += looks[c].used;
    return span;
}

#endif
