#include "core/sheet.h"

#include "core/memory.h"
#include "core/words.h"

#include <csv.h>
#include <math.h>
#include <string.h>

typedef struct splitter {
    hb_reader *reader;
    hb_sheet *sheet;
    size_t cell_capacity, row_capacity;
    hb_sheet_row row;
    size_t cells_seen;
    char separator;
    bool misread; /* a cell held several numbers, so this is not the separator */
    /* "1,234" may be a thousand, unless another number shows that commas mark decimals. */
    bool row_doubtful, row_decimal, decimal;
    size_t doubtful_line;
} splitter;

static bool parse_number(splitter *state, char *text, double *value) {
    char *comma = strchr(text, ',');
    if (!comma)
        return hb_parse_real(text, value);
    *comma = '.';
    bool parsed = hb_parse_real(text, value);
    *comma = ',';
    bool doubtful = state->separator != ';' && strlen(comma) == 4 && fabs(*value) >= 1;
    state->row_doubtful |= parsed && doubtful;
    state->row_decimal |= parsed && !doubtful;
    return parsed;
}

static bool holds_several_numbers(char *text) {
    size_t count = 0;
    double ignored;
    for (const char *word; (word = hb_next_word(&text)); count++)
        if (!hb_parse_real(word, &ignored))
            return false;
    return count > 1;
}

static void take_cell(void *field, size_t length, void *context) {
    splitter *state = context;
    hb_sheet *sheet = state->sheet;
    if (state->reader->failed || (!length && state->separator == ' '))
        return;
    size_t place = state->row.first + state->cells_seen++;
    double *cells = hb_reserve(sheet->cells, &state->cell_capacity, place + 1, sizeof *cells,
                               state->reader->error);
    if (!cells) {
        state->reader->failed = true;
        return;
    }
    sheet->cells = cells;
    cells[place] = NAN;
    if (!length)
        return;
    double value = 0;
    if (parse_number(state, hb_trim(field), &value)) {
        cells[place] = value;
        state->row.width = state->cells_seen;
        state->row.numbers++;
    } else {
        state->misread |= holds_several_numbers(field);
    }
}

static bool split(splitter *state, const char *line, char separator) {
    state->row = (hb_sheet_row){.line = state->reader->line, .first = state->sheet->cell_count};
    state->cells_seen = 0;
    state->separator = separator;
    state->misread = state->row_doubtful = state->row_decimal = false;
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    if (csv_parse(&parser, line, strlen(line), take_cell, NULL, state) != strlen(line))
        hb_reader_fail(state->reader, "%s", csv_strerror(csv_error(&parser)));
    csv_fini(&parser, take_cell, NULL, state);
    csv_free(&parser);
    return state->cells_seen > 1 && !state->misread;
}

/* Each line finds its own separator, since a title above the table need not share it. */
static void split_line(splitter *state, char *line) {
    for (const char *separator = ";\t|,"; *separator; separator++)
        if (strchr(line, *separator) && split(state, line, *separator))
            return;
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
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
        hb_sheet_row *rows = hb_reserve(sheet->rows, &state.row_capacity, sheet->row_count + 1,
                                        sizeof *rows, reader->error);
        if (!rows)
            return false;
        sheet->rows = rows;
        rows[sheet->row_count++] = state.row;
        sheet->cell_count += state.row.width;
        state.decimal |= state.row_decimal;
        if (state.row_doubtful && !state.doubtful_line)
            state.doubtful_line = reader->line;
    }
    if (!state.doubtful_line || state.decimal)
        return !reader->failed;
    reader->line = state.doubtful_line;
    return HB_REFUSE(reader, "a comma before three digits may mark thousands or decimals; "
                             "save the numbers without grouping and with a decimal point");
}
