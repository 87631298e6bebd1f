#include "core/cells.h"

#include "core/words.h"

#include <stdlib.h>
#include <string.h>

static void take_cell(void *field, size_t length, void *context) {
    hb_cells *cells = context;
    if (cells->reader->failed || (!length && cells->separator == ' '))
        return;
    char **at =
        hb_reader_reserve(cells->reader, cells->at, &cells->capacity, cells->count + 1, sizeof *at);
    if (!at)
        return;
    char *cell = cells->text + cells->used;
    if (length)
        memcpy(cell, field, length);
    cell[length] = '\0';
    cells->used += length + 1;
    cells->at = at;
    at[cells->count++] = hb_trim(cell);
}

bool hb_cells_split(hb_cells *cells, hb_reader *reader, const char *line, char separator) {
    if (!cells->reader)
        csv_init(&cells->parser, 0);
    cells->reader = reader;
    cells->separator = separator;
    cells->count = cells->used = 0;
    size_t length = strlen(line);
    char *text = hb_reader_reserve(reader, cells->text, &cells->text_capacity, 2 * length + 2, 1);
    if (!text)
        return false;
    cells->text = text;
    /* The cells fill the first half of the text, from a copy of the line in the second. */
    char *copy = memcpy(text + length + 1, line, length + 1);
    for (char *tab = copy; separator == ' ' && (tab = strchr(tab, '\t'));)
        *tab = ' ';
    csv_set_delim(&cells->parser, (unsigned char)separator);
    csv_set_blk_size(&cells->parser, length + 1);
    if (csv_parse(&cells->parser, copy, length, take_cell, NULL, cells) != length)
        hb_reader_fail(reader, "%s", csv_strerror(csv_error(&cells->parser)));
    csv_fini(&cells->parser, take_cell, NULL, cells);
    return !reader->failed;
}

void hb_cells_release(hb_cells *cells) {
    if (cells->reader)
        csv_free(&cells->parser);
    free(cells->at);
    free(cells->text);
}
