/* Reads a CSV file, and numbers each column's distinct values as they come. */
#include "rules/table.h"

#include "core/cells.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/words.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLED_LINES = 64 };

typedef struct entry {
    uint32_t column, level; /* the first counts from 1, so that 0 is a free entry */
} entry;

typedef struct table_file {
    hb_reader *reader;
    hb_table *table;
    hb_cells cells;
    char *record;
    size_t record_room, cell_room, header_line, *level_rooms;
    entry *entries; /* a hash table */
    size_t entry_count, entry_room;
} table_file;

static size_t filled_cells(const hb_cells *cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        count += *cells->at[i] != '\0';
    return count;
}

/* How many of the first lines have the commonest width under this separator, which it also gives.
 */
static size_t rate_separator(hb_reader *reader, char separator, size_t *width) {
    size_t widths[SAMPLED_LINES], count = 0, most = 0;
    hb_reader sample;
    hb_cells cells = {0};
    const char *line;
    for (bool open = hb_reader_sample(reader, &sample);
         open && count < SAMPLED_LINES && (line = hb_reader_line(&sample));)
        if (hb_cells_split(&cells, &sample, line, separator) && filled_cells(&cells) > 1)
            widths[count++] = cells.count;
    hb_cells_release(&cells);
    hb_reader_close(&sample);
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < count; j++)
            alike += widths[j] == widths[i];
        *width = alike > most ? widths[i] : *width;
        most = HB_MAX(most, alike);
    }
    return most;
}

/* Whether a quoted cell is open at the line's end, given whether one was at its start. */
static bool ends_in_quotes(const char *line, char separator, bool open) {
    for (bool at_start = !open; *line; line++) {
        if (*line == '"' && open && line[1] == '"')
            line++;
        else if (*line == '"')
            open = at_start;
        at_start = !open && (*line == separator || (at_start && *line == ' '));
    }
    return open;
}

/* Splits the next row that is not empty. A line break inside quotes becomes a blank. */
static bool next_row(table_file *file) {
    const char separator = file->table->separator;
    size_t length = 0, first_line = 0;
    bool open = false;
    for (const char *line; (line = hb_reader_line(file->reader));) {
        first_line = open ? first_line : file->reader->line;
        char *record = hb_reader_reserve(file->reader, file->record, &file->record_room,
                                         length + strlen(line) + 2, 1);
        if (!record)
            return false;
        file->record = record;
        length = (size_t)(stpcpy(stpcpy(record + length, open ? " " : ""), line) - record);
        if ((open = ends_in_quotes(line, separator, open)))
            continue;
        if (hb_cells_split(&file->cells, file->reader, record, separator) &&
            filled_cells(&file->cells))
            return true;
        length = 0;
    }
    file->reader->line = open ? first_line : file->reader->line;
    return open && HB_REFUSE(file->reader, "a quote is never closed");
}

static char *copy_of(table_file *file, const char *text) {
    char *copy = hb_reader_reserve(file->reader, NULL, &(size_t){0}, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

/* A title has fewer cells than the rows, or only one that is filled. */
static bool read_header(table_file *file, size_t width) {
    hb_table *table = file->table;
    const hb_cells *cells = &file->cells;
    bool found;
    while (
        (found = next_row(file)) &&
        (filled_cells(cells) < 2 || 2 * filled_cells(cells) < width || cells->count + 1 < width)) {
    }
    if (!found)
        return HB_REFUSE(file->reader, "expected a header and rows of two cells or more, separated "
                                       "by commas, semicolons or tabs");
    file->header_line = file->reader->line;
    size_t named = cells->count;
    while (!*cells->at[named - 1])
        named--;
    if (named > HB_MAX_COLUMNS)
        return HB_REFUSE(file->reader, "more columns than the limit of %d", HB_MAX_COLUMNS);
    table->columns = hb_allocate(named, sizeof *table->columns, file->reader->error);
    file->level_rooms = hb_allocate(named, sizeof *file->level_rooms, file->reader->error);
    if (!table->columns || !file->level_rooms)
        return false;
    for (table->width = 0; table->width < named; table->width++) {
        const char *name = cells->at[table->width];
        for (uint32_t other = 0; *name && other < table->width; other++)
            if (strcmp(table->columns[other].name, name) == 0)
                return HB_REFUSE(file->reader,
                                 "two columns are named '%.60s'; is this line the header?", name);
        if (!(table->columns[table->width].name = copy_of(file, name)))
            return false;
    }
    return true;
}

/* Single letters are often codes, in which letter case matters. */
static bool same_level(const char *a, const char *b) {
    return a[1] ? strcasecmp(a, b) == 0 : strcmp(a, b) == 0;
}

static entry *entry_for(const table_file *file, uint32_t column, const char *text) {
    uint64_t hash = column;
    for (const char *letter = text; *letter; letter++)
        hash = hash * 1099511628211U + (uint8_t)(*letter | 0x20);
    for (hash = hb_scramble(hash);; hash++) {
        entry *at = &file->entries[hash & (file->entry_room - 1)];
        if (!at->column || (at->column == column + 1 &&
                            same_level(file->table->columns[column].levels[at->level].text, text)))
            return at;
    }
}

static bool grow_entries(table_file *file) {
    free(file->entries);
    file->entry_room = HB_MAX(4 * file->entry_room, 1024);
    file->entries = hb_allocate(file->entry_room, sizeof *file->entries, file->reader->error);
    for (uint32_t c = 0; file->entries && c < file->table->width; c++)
        for (uint32_t level = 0; level < file->table->columns[c].level_count; level++)
            *entry_for(file, c, file->table->columns[c].levels[level].text) = (entry){c + 1, level};
    return file->entries != NULL;
}

static bool is_missing(const char *text) {
    static const char *const marks[] = {"",       "?",       "NA",      "N/A",   "n/a",
                                        "#N/A",   "#DIV/0!", "#VALUE!", "#REF!", "#NUM!",
                                        "#NAME?", "NaN",     "nan",     "NULL",  "null"};
    for (size_t i = 0; i < HB_COUNT(marks); i++)
        if (*text == *marks[i] && strcmp(text, marks[i]) == 0)
            return true;
    return false;
}

static bool find_level(table_file *file, uint32_t c, const char *text, uint32_t *level) {
    hb_column *column = &file->table->columns[c];
    *level = HB_MISSING;
    /* A column without a name is an index, as pandas and R write one. */
    if (is_missing(text) || !*column->name)
        return true;
    if (2 * file->entry_count >= file->entry_room && !grow_entries(file))
        return false;
    entry *at = entry_for(file, c, text);
    if (!at->column) {
        hb_level *levels = hb_reader_reserve(file->reader, column->levels, &file->level_rooms[c],
                                             (size_t)column->level_count + 1, sizeof *levels);
        if (!levels)
            return false;
        column->levels = levels;
        levels[column->level_count] = (hb_level){copy_of(file, text), 0, file->reader->line};
        if (!levels[column->level_count].text)
            return false;
        *at = (entry){c + 1, column->level_count++};
        file->entry_count++;
    }
    *level = at->level;
    return true;
}

static bool add_row(table_file *file) {
    hb_table *table = file->table;
    const hb_cells *cells = &file->cells;
    size_t count = cells->count, repeated = 0, used = (size_t)table->rows * table->width;
    while (count > table->width && !*cells->at[count - 1])
        count--;
    if (count != table->width)
        return HB_REFUSE(file->reader, "this row has %zu cells, but the header on line %zu has %u",
                         count, file->header_line, table->width);
    /* Files joined with cat repeat their header. */
    while (repeated < count && strcmp(cells->at[repeated], table->columns[repeated].name) == 0)
        repeated++;
    if (repeated == count)
        return true;
    if (used + count > HB_MAX_TABLE_CELLS)
        return HB_REFUSE(file->reader, "more cells than the limit of %d", HB_MAX_TABLE_CELLS);
    uint32_t *levels = hb_reader_reserve(file->reader, table->cells, &file->cell_room, used + count,
                                         sizeof *levels);
    if (!levels)
        return false;
    table->cells = levels;
    for (uint32_t c = 0; c < count; c++)
        if (!find_level(file, c, cells->at[c], &levels[used + c]))
            return false;
    table->rows++;
    return true;
}

bool hb_table_read(hb_reader *reader, hb_table *table) {
    size_t width = 0, most = 0;
    table->separator = ',';
    for (const char *separator = "\t;,|"; *separator; separator++) {
        size_t its_width = 0, lines = rate_separator(reader, *separator, &its_width);
        if (lines > most)
            most = lines, width = its_width, table->separator = *separator;
    }
    table_file file = {.reader = reader, .table = table};
    bool fine = read_header(&file, width);
    while (fine && next_row(&file))
        fine = add_row(&file);
    hb_cells_release(&file.cells);
    free(file.record);
    free(file.level_rooms);
    free(file.entries);
    if (!fine || reader->failed)
        return false;
    reader->line = file.header_line;
    return table->rows || HB_REFUSE(reader, "there are no rows under the header");
}
