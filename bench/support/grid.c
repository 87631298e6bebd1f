#include "support/grid.h"

#include "support/files.h"
#include "support/records.h"

void grid_add_row(grid *table, const char *const *cells, size_t count) {
    APPEND(*table, (texts){0});
    for (size_t i = 0; i < count; i++)
        grid_add_cell(table, cells[i]);
}

void grid_add_cell(grid *table, const char *cell) {
    texts *last = &table->items[table->count - 1];
    APPEND(*last, cell);
}

static size_t letters_in(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static bool is_figure(const char *cell) {
    cell += strspn(cell, "<>~ -");
    return *cell >= '0' && *cell <= '9' && !strchr(cell, ',');
}

column_look *grid_looks(const grid *table) {
    column_look *looks = pool_array(table->items[0].count, sizeof *looks);
    long *figures = pool_array(table->items[0].count, sizeof *figures);
    EACH (row, *table)
        for (size_t c = 0; c < row->count; c++) {
            const char *cell = row->items[c];
            if (letters_in(cell) > looks[c].width)
                looks[c].width = letters_in(cell);
            if (row > table->items && *cell) {
                looks[c].used = true;
                figures[c] += is_figure(cell) ? 1 : -1;
            }
        }
    for (size_t c = 0; c < table->items[0].count; c++)
        looks[c].left = figures[c] < 0;
    return looks;
}

void grid_print(const grid *table, FILE *out) {
    const column_look *looks = grid_looks(table);
    EACH (row, *table) {
        size_t owed = 0; /* blanks, which are left out at the end of a line */
        for (size_t c = 0; c < row->count; c++) {
            if (!looks[c].used)
                continue;
            size_t padding = looks[c].width - letters_in(row->items[c]);
            owed += 2 + (looks[c].left ? 0 : padding);
            if (*row->items[c]) {
                fprintf(out, "%*s%s", (int)owed, "", text_on_one_line(row->items[c]));
                owed = 0;
            }
            owed += looks[c].left ? padding : 0;
        }
        fputc('\n', out);
    }
}

void grid_save_csv(const grid *table, const char *path, char guard) {
    FILE *file = file_create(path);
    const size_t mark = pool_mark();
    EACH (row, *table) {
        record_write(file, row->items, row->count, guard);
        pool_release(mark);
    }
    file_close(file, path);
}
