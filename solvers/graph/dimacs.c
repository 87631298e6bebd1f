/* DIMACS graphs. The ASCII form has comments (c), one header (p edge VERTICES EDGES), edges (e U V)
 * and weights (n V WEIGHT). The binary form has the length of its text header on the first line,
 * that header, and then the lower triangle of the adjacency matrix, each row in whole bytes. */
#include "graph/dimacs.h"

#include "core/memory.h"
#include "core/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BINARY_HEADER = 1 << 20 };

typedef struct dimacs {
    hb_reader *reader;
    size_t header_line; /* 0 until the p line */
    uint64_t vertices, declared_edges;
    hb_edge_list list;
    bool weighted;
} dimacs;

static bool parse_header(dimacs *file, char *rest) {
    hb_reader *reader = file->reader;
    if (file->header_line)
        return HB_REFUSE(reader, "a second 'p' line; the first is on line %zu", file->header_line);
    const char *format = hb_next_word(&rest), *vertices = hb_next_word(&rest);
    if (format && (hb_same_name(format, "cnf") || hb_same_name(format, "wcnf")))
        return HB_REFUSE(reader, "this is a SAT formula, not a graph");
    if (!hb_parse_count(vertices, &file->vertices) ||
        !hb_parse_count(hb_next_word(&rest), &file->declared_edges))
        return HB_REFUSE(reader, "expected 'p edge VERTICES EDGES'");
    if (file->vertices > HB_MAX_VERTICES)
        return HB_REFUSE(reader, "%.40s vertices are more than the limit of %d", vertices,
                         HB_MAX_VERTICES);
    if (file->declared_edges > HB_MAX_EDGES)
        return HB_REFUSE(reader, "the header has more edges than the limit of %d", HB_MAX_EDGES);
    file->header_line = reader->line;
    return true;
}

static bool parse_edge(dimacs *file, char *rest) {
    hb_reader *reader = file->reader;
    if (!file->header_line)
        return HB_REFUSE(reader, "an edge comes before the 'p edge VERTICES EDGES' line");
    uint64_t ends[2];
    for (int i = 0; i < 2; i++) {
        const char *word = hb_next_word(&rest);
        if (!word)
            return HB_REFUSE(reader, "an edge needs two vertices; is the file cut short?");
        if (!hb_parse_count(word, &ends[i]))
            return HB_REFUSE(reader, "'%.40s' is not a vertex number", word);
        if (ends[i] < 1 || ends[i] > file->vertices)
            return HB_REFUSE(reader, "vertex %.40s is outside the header's 1 to %" PRIu64, word,
                             file->vertices);
    }
    const char *weight = hb_next_word(&rest);
    double ignored;
    if (weight && (!hb_parse_real(weight, &ignored) || hb_next_word(&rest)))
        return HB_REFUSE(reader, "unexpected '%.40s' after an edge", weight);
    file->weighted |= weight != NULL;
    return hb_edge_list_add(&file->list, (uint32_t)ends[0] - 1, (uint32_t)ends[1] - 1,
                            reader->error);
}

static bool parse_line(dimacs *file, char *line) {
    const char *word = hb_next_word(&line);
    if (!word || strchr("cC#%", word[0]))
        return true;
    switch (word[1] ? '?' : word[0] | 0x20) {
    case 'e':
        return parse_edge(file, line);
    case 'p':
        return parse_header(file, line);
    case 'n':
        file->weighted = true;
        return true;
    case 'd': /* the geometric descriptors of the DIMACS format say nothing about edges */
    case 'v':
    case 'x':
        return true;
    default:
        return HB_REFUSE(file->reader,
                         "a line of a DIMACS graph starts with c, p, e or n, not '%.40s'", word);
    }
}

static bool require_header(dimacs *file) {
    return file->header_line || HB_REFUSE(file->reader, "no 'p edge VERTICES EDGES' line");
}

static bool read_ascii(dimacs *file) {
    for (char *line; (line = hb_reader_line(file->reader));)
        if (!parse_line(file, line))
            return false;
    return !file->reader->failed && require_header(file);
}

static bool read_binary_header(dimacs *file) {
    hb_reader *reader = file->reader;
    char *first = hb_reader_line(reader);
    uint64_t length;
    if (!first || !hb_parse_count(hb_trim(first), &length) || length > MAX_BINARY_HEADER)
        return HB_REFUSE(reader, "expected the length of the binary format's header");
    char *text = hb_allocate(length + 1, 1, reader->error);
    if (!text)
        return false;
    bool good = hb_reader_bytes(reader, text, length) == length ||
                HB_REFUSE(reader, "the file is cut short inside its header");
    for (char *rest = text; good && rest && *rest;) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        reader->line++;
        good = parse_line(file, line);
    }
    free(text);
    return good && require_header(file);
}

static bool read_binary_row(dimacs *file, uint32_t v) {
    for (uint32_t first = 0; first <= v; first += 8) {
        uint8_t bits;
        if (!hb_reader_bytes(file->reader, &bits, 1))
            return HB_REFUSE(file->reader, "the file is cut short in row %u of %" PRIu64, v + 1,
                             file->vertices);
        for (uint32_t u = first; bits && u <= v; u++, bits = (uint8_t)(bits << 1))
            if ((bits & 0x80) && !hb_edge_list_add(&file->list, u, v, file->reader->error))
                return false;
    }
    return true;
}

static bool read_binary(dimacs *file) {
    if (!read_binary_header(file))
        return false;
    for (uint32_t v = 0; v < file->vertices; v++)
        if (!read_binary_row(file, v))
            return false;
    uint8_t extra;
    if (hb_reader_bytes(file->reader, &extra, 1))
        return HB_REFUSE(file->reader, "data follows the last row; was the file copied as text?");
    return !file->reader->failed;
}

static bool is_binary(const hb_reader *reader) {
    size_t available;
    const char *text = hb_reader_peek(reader, &available);
    size_t digits = strspn(text, "0123456789");
    return digits && text[digits] == '\n' && (text[digits + 1] == 'c' || text[digits + 1] == 'p');
}

/* Real files count lines, distinct edges, or each edge twice. Anything else has lost some. */
static bool check_edge_count(const dimacs *file, const hb_graph *graph, uint64_t listed) {
    uint64_t loops = 0, declared = file->declared_edges;
    for (uint32_t v = 0; graph->has_loop && v < graph->vertices; v++)
        loops += graph->has_loop[v];
    if (declared == listed || declared == graph->edges || declared == graph->edges + loops)
        return true;
    if (declared == 2 * listed) {
        hb_reader_note(file->reader, "the header counts each edge twice");
        return true;
    }
    return HB_REFUSE(
        file->reader,
        "the header on line %zu promises %" PRIu64 " edges, but there are %" PRIu64 "%s",
        file->header_line, declared, listed, listed < declared ? "; the file is cut short" : "");
}

hb_graph *hb_dimacs_read(hb_reader *reader) {
    dimacs file = {.reader = reader};
    if (!(is_binary(reader) ? read_binary(&file) : read_ascii(&file))) {
        free(file.list.ends);
        return NULL;
    }
    size_t listed = file.list.count;
    hb_graph *graph = hb_graph_build((uint32_t)file.vertices, &file.list, reader->error);
    if (graph && !check_edge_count(&file, graph, listed)) {
        hb_graph_free(graph);
        return NULL;
    }
    if (file.weighted)
        hb_reader_note(reader, "weights are ignored");
    return graph;
}
