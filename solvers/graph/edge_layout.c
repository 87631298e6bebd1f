#include "graph/edge_layout.h"

#include "core/cells.h"
#include "core/ids.h"

#include <fnmatch.h>
#include <string.h>

enum { SAMPLE_ROWS = 64, MAX_TITLE_ROWS = 20 };

typedef struct survey {
    hb_reader sample;
    hb_cells cells;
    char *rows[SAMPLE_ROWS];
    size_t lines[SAMPLE_ROWS], count;
    hb_edge_layout *layout;
} survey;

static char separator_of(char *row) {
    int64_t ids[2];
    char separator;
    if (hb_scan_plain_edge(row, ids, &separator))
        return separator;
    /* NetworkX ends a row in a dictionary, whose commas separate nothing. */
    for (const char *candidate = "\t;|,"; *candidate; candidate++)
        if (memchr(row, *candidate, strcspn(row, "{")))
            return *candidate;
    return ' ';
}

/* The commonest, with ties going to the later rows, since titles come first. */
static char choose_separator(const survey *file) {
    size_t votes[128] = {0};
    char chosen = ' ';
    for (size_t i = 0; i < file->count; i++) {
        char separator = separator_of(file->rows[i]);
        if (++votes[(size_t)separator] >= votes[(size_t)chosen])
            chosen = separator;
    }
    return chosen;
}

static bool split(survey *file, size_t row) {
    return hb_cells_split(&file->cells, &file->sample, file->rows[row], file->layout->separator);
}

static size_t find_column(const hb_cells *cells, const char *pattern) {
    size_t column = 0;
    while (column < cells->count &&
           fnmatch(pattern, cells->at[column], FNM_CASEFOLD | FNM_EXTMATCH))
        column++;
    return column;
}

static bool find_labelled_header(survey *file) {
    static const char *const labels[] = {
        "@(@(source|src|from|start|origin)?([ _.-])?(node|vertex)?([ _.-])?(id|name)|"
        "@(node|vertex|id|v)?([ _.-])1|u)",
        "@(@(target|tgt|dst|dest|destination|to|end)?([ _.-])?(node|vertex)?([ _.-])?(id|name)|"
        "@(node|vertex|id|v)?([ _.-])2|v)"};
    hb_edge_layout *layout = file->layout;
    for (size_t row = 0; row < HB_MIN(file->count, MAX_TITLE_ROWS) && split(file, row); row++) {
        size_t from = find_column(&file->cells, labels[0]),
               to = find_column(&file->cells, labels[1]);
        if (from == file->cells.count || to == file->cells.count)
            continue;
        /* Below other edges, "u v" or "node1 node2" is one more of them. */
        size_t width = file->cells.count;
        if (row && strpbrk(file->cells.at[to], "v2") && split(file, row - 1) &&
            file->cells.count == width && *file->cells.at[1])
            continue;
        *layout = (hb_edge_layout){layout->separator, {from, to}, file->lines[row], true};
        return true;
    }
    return false;
}

/* How many of the row's two ids are numbers. */
static int count_numbers(survey *file, size_t row) {
    int numbers = 0;
    for (size_t end = 0; end < 2 && (end || split(file, row)); end++) {
        size_t column = file->layout->columns[end];
        numbers += column < file->cells.count && hb_looks_numeric(file->cells.at[column]);
    }
    return numbers;
}

/* Above numbers, any text is a title or a header. Above names, only a row that is too short is. */
static size_t count_titles(survey *file) {
    size_t texts = 0, later_texts = 0;
    while (texts < file->count && count_numbers(file, texts) < 2)
        texts++;
    for (size_t row = texts; row < file->count; row++)
        later_texts += count_numbers(file, row) < 2;
    if (texts < HB_MIN(file->count, MAX_TITLE_ROWS) && later_texts < 2) {
        /* With a number in it, the last may be a count, or an edge from a name to a number. */
        bool doubtful = texts && count_numbers(file, texts - 1) && file->cells.count <= 2;
        return doubtful ? texts - 1 : texts;
    }
    size_t titles = 0, last = file->layout->columns[1];
    while (titles + 1 < file->count && split(file, titles) &&
           (file->cells.count <= last || !*file->cells.at[last]))
        titles++;
    return titles;
}

static void lay_out(survey *file) {
    hb_edge_layout *layout = file->layout;
    *layout = (hb_edge_layout){.separator = choose_separator(file), .columns = {0, 1}};
    if (!file->count || find_labelled_header(file) || !split(file, file->count - 1))
        return;
    size_t first = 0, width = file->cells.count;
    while (first + 2 < width && !*file->cells.at[first])
        first++;
    layout->columns[0] = first;
    layout->columns[1] = first + 1;
    size_t titles = count_titles(file);
    if (!titles || !split(file, titles - 1))
        return;
    layout->header_line = file->lines[titles - 1];
    /* pandas and R put the row's number first. */
    if (width > first + 2 && file->cells.count == width &&
        fnmatch("?(id|index|no|nr|row|edge?([ _])?(id))?(.)", file->cells.at[first],
                FNM_CASEFOLD | FNM_EXTMATCH) == 0) {
        layout->columns[0]++;
        layout->columns[1]++;
    }
}

bool hb_edge_layout_find(hb_reader *reader, hb_edge_layout *layout) {
    survey file = {.layout = layout};
    bool sampled = hb_reader_sample(reader, &file.sample);
    for (char *line; sampled && file.count < SAMPLE_ROWS && (line = hb_reader_line(&file.sample));)
        if (!hb_is_edge_comment(line + strspn(line, " \t,;|"))) {
            file.lines[file.count] = file.sample.line;
            file.rows[file.count++] = line;
        }
    if (sampled)
        lay_out(&file);
    hb_cells_release(&file.cells);
    hb_reader_close(&file.sample);
    return sampled;
}
