/* "COUNT CAPACITY", then "PROFIT WEIGHT" for each item. Pisinger's files add a solution. */
#include "core/memory.h"
#include "core/sheet.h"
#include "knapsack/goods.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of one number, and of a sum once it is scaled. */
#define MAX_NUMBER 1e15
#define MAX_SUM 2e18

enum { MOST_DECIMALS = 15, TITLE_ROWS = 20 };

typedef struct table {
    hb_reader *reader;
    hb_sheet sheet;
    size_t first; /* the row of the first item */
    double capacity;
    size_t profit, weight; /* their places among a row's numbers, counted from its end */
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
    if (file->capacity < 0 || file->capacity > MAX_NUMBER)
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
        if (low < 0 || high > MAX_NUMBER)
            return HB_REFUSE(file->reader, "a profit or a weight must be from 0 to 1e15");
    }
    return end <= sheet->row_count ||
           HB_REFUSE(
               file->reader,
               "the file ends after %zu of the %u items that line %zu declares; is it cut short?",
               sheet->row_count - file->first, count, header_line);
}

static bool is_whole_in(double number, double unit) {
    return round(number * unit) / unit == number;
}

/* The least power of ten that makes a column and `extra` whole, as far as their sum allows. */
static bool find_unit(const table *file, uint32_t count, size_t column, double extra,
                      const char *name, double *unit) {
    double sum = extra;
    for (uint32_t i = 0; i < count; i++)
        sum += number_in(file, file->first + i, column);
    if (sum > MAX_SUM)
        return HB_REFUSE(file->reader, "the %s add up to more than the limit of 2e18", name);
    int decimals = 0;
    for (uint32_t i = 0; i <= count; i++)
        while (!is_whole_in(i < count ? number_in(file, file->first + i, column) : extra, *unit)) {
            if (decimals == MOST_DECIMALS || sum * *unit * 10 > MAX_SUM) {
                hb_reader_note(file->reader, "%s are rounded to %d decimals", name, decimals);
                return true;
            }
            decimals++;
            *unit *= 10;
        }
    return true;
}

bool hb_goods_read(hb_reader *reader, hb_goods *goods) {
    const bool swapped = weights_come_first(reader);
    table file = {.reader = reader, .profit = !swapped, .weight = swapped};
    goods->profit_unit = goods->weight_unit = 1;
    bool read = hb_sheet_read(reader, &file.sheet) && read_header(&file, &goods->count) &&
                check_rows(&file, goods->count) &&
                find_unit(&file, goods->count, file.profit, 0, "profits", &goods->profit_unit) &&
                find_unit(&file, goods->count, file.weight, file.capacity, "weights",
                          &goods->weight_unit) &&
                (goods->items = hb_allocate(goods->count, sizeof *goods->items, reader->error));
    goods->capacity = read ? llround(file.capacity * goods->weight_unit) : 0;
    for (uint32_t i = 0; read && i < goods->count; i++)
        goods->items[i] =
            (hb_item){llround(number_in(&file, file.first + i, file.profit) * goods->profit_unit),
                      llround(number_in(&file, file.first + i, file.weight) * goods->weight_unit)};
    if (read && swapped)
        hb_reader_note(reader, "weights come first, as the headings say");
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
