/* A distance matrix as text or CSV. Titles, a line with the size, and labels above or beside it are
 * passed over, and the diagonal may hold anything. */
#include "core/memory.h"
#include "core/sheet.h"
#include "tsp/cities.h"

#include <math.h>
#include <stdlib.h>

/* The part of the sheet that is still taken for the matrix. */
typedef struct region {
    const hb_sheet *sheet;
    size_t top, left, rows, columns;
} region;

static double cell(const region *area, size_t row, size_t column) {
    const hb_sheet_row *at = &area->sheet->rows[area->top + row];
    column += area->left;
    return column < at->width ? area->sheet->cells[at->first + column] : NAN;
}

static region below_titles(const hb_sheet *sheet) {
    /* The last row may end in an empty diagonal, so the one above it has a say in the width. */
    const hb_sheet_row *last = &sheet->rows[sheet->row_count - 1], *row = sheet->rows;
    size_t width = last->width;
    if (last > row && last[-1].numbers + 2 >= last[-1].width)
        width = HB_MAX(width, last[-1].width);
    while (row < last && (row->width < width || row->numbers + 2 < row->width))
        row++;
    return (region){sheet, (size_t)(row - sheet->rows), 0, (size_t)(last - row) + 1, width};
}

/* Whether the first row or column runs 0, 1, 2, ... or 1, 2, 3, ... from the given place. */
static bool counts_up(const region *area, bool down, size_t from) {
    size_t end = down ? area->rows : area->columns;
    double first = from < end ? cell(area, down ? from : 0, down ? 0 : from) : NAN;
    for (size_t i = from; i < end; i++)
        if (cell(area, down ? i : 0, down ? 0 : i) != first + (double)(i - from))
            return false;
    return end > from + 1 && (first == 0 || first == 1);
}

/* Numbers as labels, around a corner that is empty or text, which a diagonal could be too. */
static bool framed_by_numbers(const region *area) {
    if (area->rows != area->columns || area->rows < 2 || !isnan(cell(area, 0, 0)))
        return false;
    for (size_t i = 1; i < area->rows; i++)
        if (cell(area, 0, i) != cell(area, i, 0))
            return false;
    return !isnan(cell(area, 1, 1)) || counts_up(area, true, 1);
}

static void drop_labels(region *area) {
    if (framed_by_numbers(area) || isnan(cell(area, area->rows - 1, 0))) {
        if (area->rows == area->columns)
            area->top++, area->rows--;
        area->left++, area->columns--;
    } else if (area->columns == area->rows + 1 && counts_up(area, true, 0)) {
        area->left++, area->columns--;
    } else if (area->rows == area->columns + 1 && counts_up(area, false, 0)) {
        area->top++, area->rows--;
    }
}

static bool copy_row(hb_reader *reader, const region *area, size_t row, double *to) {
    const hb_sheet_row *at = &area->sheet->rows[area->top + row];
    size_t n = area->columns, width = at->width - area->left;
    reader->line = at->line;
    if (width != n && !(width == n - 1 && row == n - 1))
        return HB_REFUSE(reader, "this row has %zu distances, but others have %zu", width, n);
    for (size_t column = 0; column < n; column++) {
        to[column] = column == row ? 0 : cell(area, row, column);
        if (!(fabs(to[column]) <= HB_MAX_MAGNITUDE))
            return HB_REFUSE(reader, "column %zu is not a number from %g to %g",
                             area->left + column + 1, -HB_MAX_MAGNITUDE, HB_MAX_MAGNITUDE);
    }
    return true;
}

static bool extract(hb_reader *reader, const hb_sheet *sheet, hb_cities *cities) {
    if (!sheet->row_count)
        return HB_REFUSE(reader,
                         "expected a TSPLIB file or a distance matrix, but found no numbers");
    region area = below_titles(sheet);
    drop_labels(&area);
    size_t n = area.rows;
    if (n != area.columns || !n)
        return HB_REFUSE(reader,
                         "a distance matrix must be square, but this has %zu full rows of %zu", n,
                         area.columns);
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
    bool read = hb_sheet_read(reader, &sheet) && extract(reader, &sheet, cities);
    free(sheet.cells);
    free(sheet.rows);
    return read;
}
