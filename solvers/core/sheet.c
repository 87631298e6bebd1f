#include "core/sheet.h"

#include "core/cells.h"
#include "core/words.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* What the numbers show of their marks. "1,234" may be a thousand, and so may "1.234" between
 * semicolons, unless another number shows that the mark is for decimals. */
enum { DOUBTFUL_COMMA = 1, DECIMAL_COMMA = 2, DOUBTFUL_POINT = 4, DECIMAL_POINT = 8, BARE = 16 };

#define GROUP "[0-9][0-9][0-9]"
#define ADVICE "; save the numbers without grouping, separated by commas"

typedef struct splitter {
    hb_reader *reader;
    hb_sheet *sheet;
    size_t cell_capacity, row_capacity;
    hb_sheet_row row;
    hb_cells cells;
    char separator;
    unsigned row_signs, signs;
    size_t doubtful_line;
} splitter;

static bool parse_number(splitter *state, char *text, double *value) {
    char *mark = strpbrk(text, ".,"), *comma = mark && *mark == ',' ? mark : NULL;
    if (comma)
        *comma = '.';
    bool parsed = hb_parse_real(text, value);
    if (comma)
        *comma = ',';
    if (!parsed)
        return false;
    bool thousands = mark && strlen(mark) == 4 && fabs(*value) >= 1 && fabs(*value) < 1000;
    if (comma)
        state->row_signs |= thousands && state->separator != ';' ? DOUBTFUL_COMMA : DECIMAL_COMMA;
    else if (mark)
        state->row_signs |= thousands && state->separator == ';' ? DOUBTFUL_POINT : DECIMAL_POINT;
    else if (*value != 0)
        state->row_signs |= BARE;
    return true;
}

static bool is_grouped(const char *text, char separator) {
    return hb_is_digit(*text) && separator != ' ' && (separator != ',' || strchr(text, ',')) &&
           fnmatch("[1-9]?([0-9])?([0-9])+(@([., ']|\u00A0|\u202F)" GROUP ")?([.,]+([0-9]))", text,
                   FNM_EXTMATCH) == 0;
}

static bool holds_several_numbers(char *text) {
    size_t count = 0;
    double ignored;
    for (const char *word; (word = hb_next_word(&text)); count++)
        if (!hb_parse_real(word, &ignored))
            return false;
    return count > 1;
}

static bool split(splitter *state, const char *line, char separator) {
    hb_sheet *sheet = state->sheet;
    const hb_cells *cells = &state->cells;
    state->row = (hb_sheet_row){.line = state->reader->line, .first = sheet->cell_count};
    state->separator = separator;
    state->row_signs = 0;
    double *numbers = hb_cells_split(&state->cells, state->reader, line, separator)
                          ? hb_reader_reserve(state->reader, sheet->cells, &state->cell_capacity,
                                              sheet->cell_count + cells->count, sizeof *numbers)
                          : NULL;
    if (!numbers)
        return false;
    sheet->cells = numbers;
    bool misread = false; /* a cell holds several numbers, so this is not the separator */
    for (size_t i = 0; i < cells->count; i++) {
        double *number = &numbers[sheet->cell_count + i];
        if (parse_number(state, cells->at[i], number)) {
            state->row.width = i + 1;
            state->row.numbers++;
        } else if (cells->count > 1 && strlen(cells->at[i]) < 32 &&
                   is_grouped(cells->at[i], separator)) {
            return HB_REFUSE(state->reader, "'%s' has its thousands marked" ADVICE, cells->at[i]);
        } else {
            *number = NAN;
            misread |= holds_several_numbers(cells->at[i]);
        }
    }
    return cells->count > 1 && !misread;
}

/* Each line finds its own separator, since a title above the table need not share it. */
static void split_line(splitter *state, char *line) {
    for (const char *separator = ";\t|,"; *separator; separator++)
        if (strchr(line, *separator) && split(state, line, *separator))
            return;
    split(state, line, ' ');
}

bool hb_sheet_read(hb_reader *reader, hb_sheet *sheet) {
    *sheet = (hb_sheet){0};
    splitter state = {.reader = reader, .sheet = sheet};
    for (char *line; (line = hb_reader_line(reader));) {
        if (*line == '#')
            continue;
        split_line(&state, line);
        if (!state.row.numbers)
            continue;
        hb_sheet_row *rows = hb_reader_reserve(reader, sheet->rows, &state.row_capacity,
                                               sheet->row_count + 1, sizeof *rows);
        if (!rows)
            break;
        sheet->rows = rows;
        rows[sheet->row_count++] = state.row;
        sheet->cell_count += state.row.width;
        state.signs |= state.row_signs;
        if ((state.row_signs & (DOUBTFUL_COMMA | DOUBTFUL_POINT)) && !state.doubtful_line)
            state.doubtful_line = reader->line;
    }
    hb_cells_release(&state.cells);
    bool comma = (state.signs & (DOUBTFUL_COMMA | DECIMAL_COMMA)) == DOUBTFUL_COMMA;
    bool point = (state.signs & (DOUBTFUL_POINT | DECIMAL_POINT)) == DOUBTFUL_POINT &&
                 (state.signs & (BARE | DECIMAL_COMMA));
    if (!comma && !point)
        return !reader->failed;
    reader->line = state.doubtful_line;
    return HB_REFUSE(reader, "a %s before three digits may mark thousands or decimals" ADVICE,
                     comma ? "comma" : "point");
}
