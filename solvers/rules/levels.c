/* What a table's columns mean: which hold numbers, and which is to be predicted. */
#include "core/memory.h"
#include "core/reader.h"
#include "core/words.h"
#include "rules/table.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 16 };

static bool parse_number(char *text, double *number) {
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    const bool parsed = hb_parse_real(text, number);
    if (comma)
        *comma = ',';
    return parsed;
}

static bool parse_column(hb_reader *reader, hb_column *column, char separator) {
    const hb_level *word = NULL, *doubtful = NULL;
    uint32_t numbers = 0;
    bool decimal_commas = separator == ';';
    for (uint32_t i = 0; i < column->level_count; i++) {
        hb_level *level = &column->levels[i];
        if (!parse_number(level->text, &level->number)) {
            word = word ? word : level;
            continue;
        }
        numbers++;
        if (strchr(level->text, ',') &&
            fnmatch("?(-)[1-9]?([0-9])?([0-9]),[0-9][0-9][0-9]", level->text, FNM_EXTMATCH) == 0)
            doubtful = level;
        else
            decimal_commas |= strchr(level->text, ',') != NULL;
    }
    column->numeric = !word;
    if (word && numbers > 3 * (column->level_count - numbers))
        hb_reader_note(reader, "%.30s is taken as categories, for '%.20s' on line %zu",
                       column->name, word->text, word->line);
    if (word || !doubtful || decimal_commas)
        return true;
    reader->line = doubtful->line;
    return HB_REFUSE(
        reader,
        "the comma in '%s' may mark thousands or decimals; save the numbers without grouping",
        doubtful->text);
}

static int compare_levels(const hb_column *column, const hb_level *a, const hb_level *b) {
    if (column->numeric)
        return (a->number > b->number) - (a->number < b->number);
    const int order = strcasecmp(a->text, b->text);
    return order ? order : strcmp(a->text, b->text);
}

static int by_level(const void *first, const void *second, void *context) {
    const hb_column *column = context;
    const uint32_t i = *(const uint32_t *)first, j = *(const uint32_t *)second;
    const int order = compare_levels(column, &column->levels[i], &column->levels[j]);
    return order ? order : (i > j) - (i < j);
}

static void renumber_cells(hb_table *table, uint32_t c, const uint32_t *places) {
    for (size_t at = c; at < (size_t)table->rows * table->width; at += table->width)
        table->cells[at] = table->cells[at] == HB_MISSING ? HB_MISSING : places[table->cells[at]];
}

/* Also joins the spellings of one number, such as 1 and 1.0. */
static bool sort_column(hb_table *table, uint32_t c, hb_error *error) {
    hb_column *column = &table->columns[c];
    const uint32_t count = column->level_count;
    uint32_t *order = hb_allocate(2 * (size_t)count, sizeof *order, error), kept = 0;
    hb_level *sorted = order ? hb_allocate(count, sizeof *sorted, error) : NULL;
    if (!sorted) {
        free(order);
        return false;
    }
    uint32_t *places = order + count;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, by_level, column);
    for (uint32_t i = 0; i < count; i++) {
        const hb_level *level = &column->levels[order[i]];
        if (kept && compare_levels(column, &sorted[kept - 1], level) == 0)
            free(level->text);
        else
            sorted[kept++] = *level;
        places[order[i]] = kept - 1;
    }
    renumber_cells(table, c, places);
    free(column->levels);
    free(order);
    column->levels = sorted;
    column->level_count = kept;
    return true;
}

/* Such as the words of a row of units, or of totals, that has been left out. */
static bool drop_unused_levels(hb_table *table, uint32_t c, hb_error *error) {
    hb_column *column = &table->columns[c];
    uint32_t *places = hb_allocate(column->level_count, sizeof *places, error), kept = 0;
    if (!places)
        return false;
    for (size_t row = 0; row < table->rows; row++)
        if (hb_cell(table, row, c) != HB_MISSING)
            places[hb_cell(table, row, c)] = 1;
    for (uint32_t i = 0; i < column->level_count; i++)
        if (places[i])
            column->levels[places[i] = kept++] = column->levels[i];
        else
            free(column->levels[i].text);
    column->level_count = kept;
    renumber_cells(table, c, places);
    free(places);
    return true;
}

static bool find_target(hb_reader *reader, hb_table *table, const char *wanted) {
    table->target = wanted ? HB_MISSING : table->width - 1;
    for (uint32_t c = 0; wanted && c < table->width; c++)
        if (strcmp(table->columns[c].name, wanted) == 0 ||
            (table->target == HB_MISSING && hb_same_name(table->columns[c].name, wanted)))
            table->target = c;
    if (table->target != HB_MISSING)
        return true;
    const char **names = hb_allocate(table->width, sizeof *names, reader->error);
    if (!names)
        return false;
    for (uint32_t c = 0; c < table->width; c++)
        names[c] = table->columns[c].name;
    hb_error hint;
    hb_error_unknown(&hint, "column", wanted, names, table->width);
    free(names);
    return HB_REFUSE(reader, "%.400s", hint.message);
}

static uint32_t level_named(const hb_column *column, const char *wanted) {
    uint32_t found = HB_MISSING;
    double number;
    const bool numeric = column->numeric && hb_parse_real(wanted, &number);
    for (uint32_t i = 0; i < column->level_count; i++) {
        const hb_level *level = &column->levels[i];
        if (strcmp(level->text, wanted) == 0 ||
            (found == HB_MISSING &&
             (numeric ? level->number == number : strcasecmp(level->text, wanted) == 0)))
            found = i;
    }
    return found;
}

static bool find_positive(hb_reader *reader, hb_table *table, const char *wanted) {
    static const char *const usual[] = {"yes", "true", "positive", "1"};
    const hb_column *column = &table->columns[table->target];
    table->positive = wanted ? level_named(column, wanted) : HB_MISSING;
    for (size_t i = 0; !wanted && column->level_count <= 2 && table->positive == HB_MISSING &&
                       i < HB_COUNT(usual);
         i++)
        table->positive = level_named(column, usual[i]);
    if (table->positive != HB_MISSING)
        return true;
    char listed[MOST_LISTED * 24] = "";
    for (uint32_t i = 0; i < column->level_count && i < MOST_LISTED; i++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%.20s", i ? ", " : "",
                 column->levels[i].text);
    if (wanted)
        return HB_REFUSE(reader, "column %.40s never has the value '%.40s'; its values include: %s",
                         column->name, wanted, listed);
    return HB_REFUSE(reader, "set the option 'positive' to one of column %.40s's values: %s",
                     column->name, listed);
}

bool hb_table_interpret(hb_reader *reader, hb_table *table, const char *column,
                        const char *positive) {
    if (!find_target(reader, table, column))
        return false;
    const size_t width = table->width;
    const uint32_t all = table->rows;
    table->rows = 0;
    for (size_t row = 0; row < all; row++)
        if (hb_cell(table, row, table->target) != HB_MISSING)
            memmove(table->cells + table->rows++ * width, table->cells + row * width,
                    width * sizeof *table->cells);
    if (table->rows < all)
        hb_reader_note(reader, "rows left out for lack of %.40s: %u",
                       table->columns[table->target].name, all - table->rows);
    for (uint32_t c = 0; c < width; c++)
        if ((table->rows < all && !drop_unused_levels(table, c, reader->error)) ||
            !parse_column(reader, &table->columns[c], table->separator) ||
            !sort_column(table, c, reader->error))
            return false;
    if (!find_positive(reader, table, positive))
        return false;
    for (size_t row = 0; row < table->rows; row++)
        table->positives += hb_is_positive(table, row);
    return true;
}
