#include "support/records.h"

#include "hardbench.h"
#include "support/files.h"
#include "support/kept.h"
#include "support/numerals.h"

#include <csv.h>
#include <math.h>

#define FORMULA_STARTS "=+-@\t\r"

typedef struct parsing {
    const char *path;
    const csv_column *columns;
    size_t count, line;
    texts fields, header; /* kept */
    const char **cells;   /* of all the records */
    size_t *places;       /* of each column in the header, or SIZE_MAX */
    unsigned shown;       /* the decimal marks */
    bool failed;
    records *read;
} parsing;

static bool needs_guard(const char *text) {
    const char *bare = text + strspn(text, (char[]){CSV_GUARD, '\0'});
    return *bare && strchr(FORMULA_STARTS, *bare) && isnan(text_to_number(text));
}

void record_write(FILE *file, const char *const *fields, size_t count, char guard) {
    for (size_t i = 0; i < count; i++) {
        const char *text = text_as_utf8(
            needs_guard(fields[i]) ? text_format("%c%s", guard, fields[i]) : fields[i]);
        /* libcsv quotes all that it is given, and gnuplot takes a quoted number for text. */
        if (!*text || !isnan(text_to_number(text)))
            fputs(text, file);
        else
            csv_fwrite(file, text, strlen(text));
        fputc(i + 1 < count ? ',' : '\n', file);
    }
}

static void take_field(void *field, size_t length, void *context) {
    parsing *state = context;

    const char *text = length ? text_as_utf8(text_trimmed(field, length)) : "";
    APPEND_KEPT(state->fields, kept_text(text + (*text == CSV_GUARD && needs_guard(text))));
}

static void try_as_header(parsing *state, texts fields) {
    for (size_t c = 0; c < state->count; c++) {
        state->places[c] = SIZE_MAX;
        for (size_t i = fields.count; i-- > 0;)
            if (hb_same_name(fields.items[i], state->columns[c].name))
                state->places[c] = i;
        if (state->places[c] == SIZE_MAX && (state->columns[c].traits & CSV_REQUIRED))
            return;
    }
    EACH (field, fields)
        APPEND_KEPT(state->header, *field);
}

static bool is_optional_text(csv_column column) {
    return !(column.traits & (CSV_NUMBER | CSV_REQUIRED));
}

/* Spreadsheets drop a row's last cells if they are empty. Those that matter must be there. */
static size_t least_fields(const parsing *state) {
    size_t least = 0;
    for (size_t c = 0; c < state->count; c++)
        if (!is_optional_text(state->columns[c]) && state->places[c] != SIZE_MAX &&
            state->places[c] >= least)
            least = state->places[c] + 1;
    return least + (least < state->header.count);
}

static void take_record(parsing *state, texts fields) {
    while (fields.count > state->header.count && !*fields.items[fields.count - 1])
        fields.count--;
    if (fields.count > state->header.count || fields.count < least_fields(state)) {
        complain("%s:%zu: this row has %zu fields, but the header has %zu", state->path,
                 state->line, fields.count, state->header.count);
        state->failed = true;
        return;
    }
    state->cells = kept_grow(state->cells, state->read->count, state->count * sizeof *state->cells);
    const char **taken = state->cells + state->read->count * state->count;
    for (size_t c = 0; c < state->count; c++) {
        const char *text = state->places[c] < fields.count ? fields.items[state->places[c]] : "";
        /* R writes NA all down a column that it read as empty. */
        taken[c] = is_optional_text(state->columns[c]) && same(text, "NA") ? "" : text;
        if (state->columns[c].traits & CSV_NUMBER)
            state->shown |= numeral_shows(text);
    }
    APPEND_KEPT(*state->read, (record){state->line});
}

static bool make_numbers_plain(const parsing *state, record *line) {
    for (size_t c = 0; c < state->count; c++) {
        if (!(state->columns[c].traits & CSV_NUMBER))
            continue;
        const char *text = line->fields[c], *plain = numeral_plain(text, state->shown);
        if (!plain) {
            complain("%s:%zu: %s must be a number%s, not '%.40s'", state->path, line->line,
                     state->columns[c].name,
                     strchr(text, ',') ? " whose comma has one meaning" : "",
                     text_on_one_line(text));
            return false;
        }
        line->fields[c] = plain == text ? text : kept_text(plain);
    }
    return true;
}

static bool finish_records(const parsing *state) {
    bool sound = !state->failed;
    const size_t mark = pool_mark();
    for (size_t i = 0; sound && i < state->read->count; i++, pool_release(mark)) {
        state->read->items[i].fields = state->cells + i * state->count;
        sound = make_numbers_plain(state, &state->read->items[i]);
    }
    return sound;
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    parsing *state = context;
    const texts fields = state->fields;
    state->fields.count = 0;
    size_t filled = 0;
    EACH (field, fields)
        filled += **field != '\0';
    if (!filled || state->failed)
        return;
    if (!state->header.count)
        try_as_header(state, fields);
    /* Files joined with cat repeat their header. */
    else if (!same(fields.items[0], state->header.items[0]) ||
             !same(text_join(fields, ","), text_join(state->header, ",")))
        take_record(state, fields);
}

static void parse_lines(parsing *state, texts lines, size_t first, size_t end, char separator) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    bool parsed = true;
    const size_t mark = pool_mark();
    for (size_t i = first; i < end && parsed && !state->failed; i++, pool_release(mark)) {
        size_t length = strlen(lines.items[i]);
        state->line = i + 1;
        parsed = csv_parse(&parser, lines.items[i], length, take_field, end_row, state) == length &&
                 csv_parse(&parser, "\n", 1, take_field, end_row, state) == 1;
    }
    parsed = parsed && csv_fini(&parser, take_field, end_row, state) == 0;
    if (!parsed && state->header.count && !state->failed) {
        complain("%s:%zu: a quote is misplaced or never closed", state->path, state->line);
        state->failed = true;
    }
    state->fields.count = 0;
    csv_free(&parser);
}

bool records_parse(const char *path, texts lines, const csv_column *columns, size_t count,
                   records *read) {
    enum { MAX_TITLE_LINES = 20 };
    *read = (records){0};
    parsing state = {.path = path,
                     .columns = columns,
                     .count = count,
                     .read = read,
                     .places = pool_array(count, sizeof(size_t))};
    texts required = {0};
    for (size_t i = 0; i < lines.count && i <= MAX_TITLE_LINES; i++)
        for (const char *separator = ",;\t|"; *separator; separator++) {
            parse_lines(&state, lines, i, i + 1, *separator);
            if (state.header.count) {
                parse_lines(&state, lines, i + 1, lines.count, *separator);
                kept_free(state.fields.items);
                kept_free(state.header.items);
                return finish_records(&state);
            }
        }
    for (size_t c = 0; c < count; c++)
        if (columns[c].traits & CSV_REQUIRED)
            APPEND(required, columns[c].name);
    complain("%s:1: expected a header with the columns %s", path, text_join(required, ", "));
    return false;
}

bool records_read(const char *path, const csv_column *columns, size_t count, records *read) {
    texts lines;
    *read = (records){0};
    return file_lines(path, &lines) && records_parse(path, lines, columns, count, read);
}

void records_release(records read) {
    kept_free(read.count ? read.items->fields : NULL);
    kept_free(read.items);
}
