/* A distance matrix as text or CSV. Titles, a line with the size, labels and columns of text are
 * passed over, and the diagonal may hold anything. */
#include "core/memory.h"
#include "core/sheet.h"
#include "tsp/cities.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The part of the sheet that is still taken for the matrix. */
typedef struct region {
    const hb_sheet *sheet;
    size_t top, rows;
    size_t *places; /* of its columns in the sheet */
    size_t columns, sheet_width;
    bool lined_up;
} region;

static double cell(const region *area, size_t row, size_t column) {
    const hb_sheet_row *at = &area->sheet->rows[area->top + row];
    size_t place = area->places[column];
    return place < at->width ? area->sheet->cells[at->first + place] : NAN;
}

static region below_titles(const hb_sheet *sheet) {
    /* The last row may end in an empty diagonal, so the one above it has a say in the width. */
    const hb_sheet_row *last = &sheet->rows[sheet->row_count - 1], *row = sheet->rows;
    size_t width = last > row ? HB_MAX(last->width, last[-1].width) : last->width;
    while (row < last && (row->width < width || row->numbers + 2 < last->numbers ||
                          (row->width > width && row->numbers < row->width)))
        row++;
    return (region){.sheet = sheet,
                    .top = (size_t)(row - sheet->rows),
                    .rows = (size_t)(last - row) + 1,
                    .sheet_width = width};
}

static void keep_columns_with_numbers(region *area) {
    for (size_t place = 0; place < area->sheet_width; place++) {
        area->places[area->columns] = place;
        size_t row = 0;
        while (row < area->rows && isnan(cell(area, row, area->columns)))
            row++;
        area->columns += row < area->rows;
    }
}

/* Whether the first column, or the first row, rises all the way from the given place. */
static bool rises(const region *area, bool down, size_t from) {
    for (size_t i = from + 1; i < (down ? area->rows : area->columns); i++)
        if (!(down ? cell(area, i, 0) > cell(area, i - 1, 0)
                   : cell(area, 0, i) > cell(area, 0, i - 1)))
            return false;
    return true;
}

static bool has_even_diagonal(const region *area) {
    double first = cell(area, 0, 0);
    for (size_t i = 1; i < area->rows; i++)
        if (isnan(first) ? !isnan(cell(area, i, i)) : cell(area, i, i) != first)
            return false;
    return true;
}

/* Whether the first row repeats the first column around a corner that holds no number. */
static bool is_framed(const region *area) {
    for (size_t i = 1; i < area->rows; i++)
        if (cell(area, 0, i) != cell(area, i, 0))
            return false;
    return isnan(cell(area, 0, 0));
}

/* Numbers count as labels only if they rise, and leave a square with one value on its diagonal. */
static bool drop_numeric_labels(hb_reader *reader, region *area) {
    bool framed = area->rows == area->columns && area->rows > 1 && is_framed(area);
    bool above = framed || area->rows == area->columns + 1,
         beside = framed || area->columns == area->rows + 1;
    region inner = *area;
    inner.top += above;
    inner.rows -= above;
    inner.places += beside;
    inner.columns -= beside;
    if (!(above || beside) || inner.rows < 2 || !has_even_diagonal(&inner))
        return true;
    /* With no number anywhere on the diagonal, a frame is a plain symmetric matrix unless it
     * counts. */
    bool counts = cell(area, 0, area->columns - 1) - cell(area, 0, 1) == (double)inner.columns - 1;
    if (framed && isnan(cell(&inner, 0, 0)) && !(counts && cell(area, 0, 1) <= 1))
        return true;
    if (rises(area, !above, framed) || (framed && area->lined_up)) {
        *area = inner;
        return true;
    }
    if (!framed)
        return true;
    reader->line = area->sheet->rows[area->top].line;
    return HB_REFUSE(reader, "this row could be labels or distances; begin labels with a letter, "
                             "or begin distances with a 0");
}

/* Where a row has its only 0 or gap, or `columns` if it has not just one. */
static size_t own_column(const region *area, size_t row) {
    size_t found = area->columns, count = 0;
    for (size_t column = 0; column < area->columns; column++)
        if (!(fabs(cell(area, row, column)) > 0)) {
            found = column;
            count++;
        }
    return count == 1 ? found : area->columns;
}

/* Sorting a labelled sheet moves its rows but not its columns, which its zeros give away. */
static bool line_up_columns(hb_reader *reader, region *area) {
    size_t n = area->rows, row = 0;
    bool labelled =
        area->sheet->rows[area->top].line > 1 || area->places[0] || isnan(cell(area, 0, 0));
    if (n != area->columns || n < 3 || !labelled)
        return true;
    size_t *places = hb_allocate(2 * n, sizeof *places, reader->error), *taken = places + n;
    if (!places)
        return false;
    bool moved = false;
    for (size_t column; row < n && (column = own_column(area, row)) < n && !taken[column]++;
         row++) {
        places[row] = area->places[column];
        moved |= column != row;
    }
    if (row == n && moved && !has_even_diagonal(area)) {
        memcpy(area->places, places, n * sizeof *places);
        area->lined_up = true;
        hb_reader_note(reader, "the columns are put in the order of the rows");
    }
    free(places);
    return true;
}

static bool copy_row(hb_reader *reader, const region *area, size_t row, double *to) {
    const hb_sheet_row *at = &area->sheet->rows[area->top + row];
    reader->line = at->line;
    if (at->width > area->sheet_width)
        return HB_REFUSE(reader,
                         "this row has numbers up to column %zu, but the last rows only up to %zu",
                         at->width, area->sheet_width);
    for (size_t column = 0; column < area->columns; column++) {
        to[column] = column == row ? 0 : cell(area, row, column);
        if (isnan(to[column]))
            return HB_REFUSE(reader, "column %zu is missing or not a number",
                             area->places[column] + 1);
        if (fabs(to[column]) > HB_MAX_MAGNITUDE)
            return HB_REFUSE(reader, "column %zu is beyond the limit of %g",
                             area->places[column] + 1, HB_MAX_MAGNITUDE);
    }
    return true;
}

static bool extract(hb_reader *reader, region area, hb_cities *cities) {
    keep_columns_with_numbers(&area);
    if (!line_up_columns(reader, &area) || !drop_numeric_labels(reader, &area))
        return false;
    size_t n = area.rows;
    if (n != area.columns)
        return HB_REFUSE(
            reader,
            "a distance matrix must be square, but from line %zu this has %zu rows of %zu numbers",
            area.sheet->rows[area.top].line, n, area.columns);
    if (n > HB_MAX_MATRIX_CITIES)
        return HB_REFUSE(reader, "more cities than a matrix's limit of %d", HB_MAX_MATRIX_CITIES);
    cities->count = (uint32_t)n;
    cities->matrix = hb_allocate(n * n, sizeof *cities->matrix, reader->error);
    for (size_t row = 0; row < n; row++)
        if (!cities->matrix || !copy_row(reader, &area, row, cities->matrix + row * n))
            return false;
    return true;
}

bool hb_matrix_text_read(hb_reader *reader, hb_cities *cities) {
    hb_sheet sheet;
    bool read =
        hb_sheet_read(reader, &sheet) &&
        (sheet.row_count ||
         HB_REFUSE(reader, "expected a TSPLIB file or a distance matrix, but found no numbers"));
    if (read) {
        region area = below_titles(&sheet);
        area.places = hb_allocate(area.sheet_width, sizeof *area.places, reader->error);
        read = area.places && extract(reader, area, cities);
        free(area.places);
    }
    free(sheet.cells);
    free(sheet.rows);
    return read;
}
