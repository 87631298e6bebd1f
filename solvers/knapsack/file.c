/* "COUNT CAPACITY", then "PROFIT WEIGHT" for each item. Pisinger's files add a solution. */
#include "core/memory.h"
#include "core/sheet.h"
#include "knapsack/goods.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TITLE_ROWS = 20 };

typedef struct table {
    hb_reader *reader;
    hb_sheet sheet;
    size_t first; /* the row of the first item */
    double capacity;
} table;

/* The row's number that has `from_end` others behind it. */
static double number_in(const table *file, size_t row, size_t from_end) {
    const hb_sheet_row *line = &file->sheet.rows[row];
    const double *cell = file->sheet.cells + line->first + line->width;
    while (isnan(*--cell) || from_end--) {
    }
    return *cell;
}

static bool is_wordless(const table *file, size_t row) {
    return file->sheet.rows[row].numbers == file->sheet.rows[row].width;
}

/* Headings above the items may say that weights come first. */
static bool weights_come_first(hb_reader *reader) {
    hb_reader sample;
    bool first = false;
    const char *line;
    for (bool open = hb_reader_sample(reader, &sample);
         open && sample.line < TITLE_ROWS && (line = hb_reader_line(&sample));) {
        const char *weight = strcasestr(line, "weight"), *profit = strcasestr(line, "profit");
        profit = profit ? profit : strcasestr(line, "value");
        first = weight && profit && strlen(line) < 40 ? weight < profit : first;
    }
    hb_reader_close(&sample);
    return first;
}

static bool read_header(table *file, uint32_t *count) {
    const hb_sheet *sheet = &file->sheet;
    size_t row = 0;
    /* A title may hold a number too. */
    while (row + 1 < sheet->row_count && row < TITLE_ROWS && !is_wordless(file, row) &&
           is_wordless(file, row + 1))
        row++;
    const bool split = row + 1 < sheet->row_count && sheet->rows[row].numbers == 1 &&
                       sheet->rows[row + 1].numbers == 1;
    file->reader->line = sheet->row_count ? sheet->rows[row].line : 1;
    if (!sheet->row_count || (!split && sheet->rows[row].numbers != 2))
        return HB_REFUSE(file->reader, "expected the number of items and the capacity");
    const double items = number_in(file, row, !split);
    file->capacity = number_in(file, row + split, 0);
    file->first = row + split + 1;
    if (items != floor(items) || items < 0 || items > HB_MAX_ITEMS)
        return HB_REFUSE(file->reader,
                         "the number of items must be a whole number up to the limit of %d",
                         HB_MAX_ITEMS);
    if (file->capacity < 0 || file->capacity > HB_MAX_AMOUNT)
        return HB_REFUSE(file->reader, "the capacity must be from 0 to 1e15");
    *count = (uint32_t)items;
    return true;
}

static bool check_rows(table *file, uint32_t count) {
    const hb_sheet *sheet = &file->sheet;
    const size_t header_line = file->reader->line, end = file->first + count;
    size_t marks = 0;
    for (size_t row = file->first; row < sheet->row_count; row++) {
        const hb_sheet_row *line = &sheet->rows[row];
        file->reader->line = line->line;
        bool marked = true;
        for (size_t i = 0; i < line->width; i++)
            marked &= sheet->cells[line->first + i] == 0 || sheet->cells[line->first + i] == 1;
        if (row >= end && (!marked || (marks += line->numbers) > count ||
                           (row + 1 == sheet->row_count && marks < count)))
            return HB_REFUSE(file->reader, "more items than the %u that line %zu declares", count,
                             header_line);
        if (row >= end)
            continue;
        const bool numbered =
            line->numbers == 3 &&
            number_in(file, row, 2) -
                    number_in(file, file->first, sheet->rows[file->first].numbers - 1) ==
                (double)(row - file->first);
        if ((line->numbers != 2 && !numbered) || line->numbers != sheet->rows[file->first].numbers)
            return HB_REFUSE(file->reader, "expected the profit and the weight of item %zu of %u",
                             row - file->first + 1, count);
        const double low = fmin(number_in(file, row, 0), number_in(file, row, 1)),
                     high = fmax(number_in(file, row, 0), number_in(file, row, 1));
        if (low < 0 || high > HB_MAX_AMOUNT)
            return HB_REFUSE(file->reader, "a profit or a weight must be from 0 to 1e15");
    }
    return end <= sheet->row_count ||
           HB_REFUSE(
               file->reader,
               "the file ends after %zu of the %u items that line %zu declares; is it cut short?",
               sheet->row_count - file->first, count, header_line);
}

static bool take_numbers(const table *file, uint32_t count, bool swapped, hb_goods *goods) {
    double *profits = hb_allocate(2 * (size_t)count, sizeof *profits, file->reader->error);
    if (!profits)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        profits[i] = number_in(file, file->first + i, !swapped);
        profits[count + i] = number_in(file, file->first + i, swapped);
    }
    hb_error error;
    bool rounded;
    const bool scaled =
        hb_goods_scale(goods, count, profits, profits + count, file->capacity, &rounded, &error);
    free(profits);
    if (scaled && rounded)
        hb_reader_note(file->reader, HB_ROUNDED_NOTE);
    if (swapped)
        hb_reader_note(file->reader, "weights come first, as the headings say");
    return scaled || HB_REFUSE(file->reader, "%.200s", error.message);
}

bool hb_goods_read(hb_reader *reader, hb_goods *goods) {
    const bool swapped = weights_come_first(reader);
    table file = {.reader = reader};
    uint32_t count = 0;
    const bool read = hb_sheet_read(reader, &file.sheet) && read_header(&file, &count) &&
                      check_rows(&file, count) && take_numbers(&file, count, swapped, goods);
    free(file.sheet.cells);
    free(file.sheet.rows);
    return read;
}

static void write_scaled(FILE *out, int64_t number, double unit, char after) {
    fprintf(out, "%lld", (long long)(number / (int64_t)unit));
    if (unit > 1)
        fprintf(out, ".%0*lld", (int)lround(log10(unit)), (long long)(number % (int64_t)unit));
    fputc(after, out);
}

bool hb_goods_write(const void *data, FILE *out, hb_error *error) {
    (void)error;
    const hb_goods *goods = data;
    fprintf(out, "%u ", goods->count);
    write_scaled(out, goods->capacity, goods->weight_unit, '\n');
    for (uint32_t i = 0; i < goods->count && !ferror(out); i++) {
        write_scaled(out, goods->items[i].profit, goods->profit_unit, ' ');
        write_scaled(out, goods->items[i].weight, goods->weight_unit, '\n');
    }
    return true;
}
