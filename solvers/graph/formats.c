/* Tells the graph formats apart: by a header where they have one, then by the file's extension, and
 * last by the shape of its first lines. */
#include "graph/formats.h"

#include "core/words.h"

#include <string.h>

typedef hb_graph *format(hb_reader *reader, hb_ids *ids);

static bool is_binary_dimacs(const hb_reader *reader) {
    size_t available;
    const char *text = hb_reader_peek(reader, &available);
    size_t digits = strspn(text, "0123456789");
    return digits && text[digits] == '\n' && (text[digits + 1] == 'c' || text[digits + 1] == 'p') &&
           (hb_reader_named(reader, ".b") || strstr(text, "\np "));
}

/* "p edge 5 4" or "e 1 2", which an edge list of names cannot well begin with. */
static bool is_dimacs_line(char *line, bool first) {
    const char *kind = hb_next_word(&line);
    bool header = hb_same_name(kind, "p") && hb_next_word(&line);
    uint64_t count;
    return (header || (first && hb_same_name(kind, "e"))) &&
           hb_parse_count(hb_next_word(&line), &count) &&
           hb_parse_count(hb_next_word(&line), &count);
}

static format *by_header(hb_reader *sample) {
    enum { MAX_TITLE_LINES = 20 };
    size_t others = 0, comments = 0;
    for (char *line; others < MAX_TITLE_LINES && (line = hb_reader_line(sample));) {
        line = hb_skip_blanks(line);
        if (hb_matrix_market_banner(line))
            return hb_matrix_market_read;
        if (!*line || *line == '#' || *line == '%')
            continue;
        if ((*line | 0x20) == 'c')
            comments++;
        else if (is_dimacs_line(line, others++ == 0))
            return hb_dimacs_read;
    }
    return comments > MAX_TITLE_LINES && !others && !sample->whole ? hb_dimacs_read : NULL;
}

static format *by_extension(const hb_reader *reader) {
    static const struct {
        const char *extension;
        format *read;
    } known[] = {{".clq", hb_dimacs_read},        {".col", hb_dimacs_read},
                 {".dimacs", hb_dimacs_read},     {".gr", hb_dimacs_read},
                 {".b", hb_dimacs_binary_read},   {".mtx", hb_matrix_market_read},
                 {".graph", hb_metis_read},       {".metis", hb_metis_read},
                 {".edges", hb_edge_list_read},   {".el", hb_edge_list_read},
                 {".edgelist", hb_edge_list_read}};
    for (size_t i = 0; i < HB_COUNT(known); i++)
        if (hb_reader_named(reader, known[i].extension))
            return known[i].read;
    return NULL;
}

/* Keeps the first four. Returns how many the line has, or SIZE_MAX if it has anything else. */
static size_t scan_counts(char *line, uint64_t first[4], uint64_t *greatest) {
    size_t count = 0;
    for (const char *word; (word = hb_next_word(&line)); count++) {
        uint64_t number;
        if (!hb_parse_count(word, &number))
            return SIZE_MAX;
        if (count < 4)
            first[count] = number;
        *greatest = HB_MAX(*greatest, number);
    }
    return count;
}

/* METIS has a row for each vertex, and no number that its header does not allow for. */
static format *by_shape(hb_reader *sample) {
    uint64_t header[4] = {0}, ignored[4] = {0}, greatest = 0, rows = 0, numbers = 0;
    size_t header_width = 0, narrowest = SIZE_MAX, widest = 0;
    for (char *line; (line = hb_reader_line(sample));) {
        if (*hb_skip_blanks(line) == '%')
            continue;
        if (!header_width) {
            header_width = scan_counts(line, header, ignored);
            continue;
        }
        size_t width = scan_counts(line, ignored, &greatest);
        if (width == SIZE_MAX || (++rows > header[0] && width))
            return hb_edge_list_read;
        numbers += width;
        narrowest = width ? HB_MIN(narrowest, width) : narrowest;
        widest = HB_MAX(widest, width);
    }
    bool plain = header[2] == 0;
    if (header_width < 2 || header_width > 4 || header[2] > 111 || (plain && greatest > header[0]))
        return hb_edge_list_read;
    bool ragged = narrowest < widest && (narrowest < 2 || widest > 3);
    bool adds_up = plain && rows >= header[0] && numbers == 2 * header[1] && widest != 2;
    return ragged || adds_up || (plain && widest > HB_MAX(header_width, 3)) ? hb_metis_read
                                                                            : hb_edge_list_read;
}

static format *sampled(hb_reader *reader, format *(*judge)(hb_reader *sample)) {
    hb_reader sample;
    format *found = hb_reader_sample(reader, &sample) ? judge(&sample) : NULL;
    hb_reader_close(&sample);
    return found;
}

hb_graph *hb_graph_read(hb_reader *reader, hb_ids *ids) {
    format *read = is_binary_dimacs(reader) ? hb_dimacs_binary_read : sampled(reader, by_header);
    read = read ? read : by_extension(reader);
    read = read ? read : sampled(reader, by_shape);
    return read ? read(reader, ids) : NULL;
}
