/* Edge lists, as SNAP, NetworkX and spreadsheets write them: a row for each edge, with any ids.
 * Almost any text could pass for one, so most of this file tells them from what they are not. */
#include "core/cells.h"
#include "graph/edge_layout.h"
#include "graph/formats.h"
#include "graph/listing.h"
#include "graph/numbering.h"
#include "graph/plain_edges.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct edge_file {
    hb_listing listing; /* its counts come from SNAP's comment or an opening row, if at all */
    hb_edge_layout layout;
    hb_numbering numbering;
    hb_cells cells;
    char labels[2][64]; /* the header's words for the two columns */
    size_t width, width_line, first_line;
    /* A first row of up to three numbers may be counts, which only the rest can show. */
    uint64_t opening[3];
    size_t opening_width;
    /* Rows with an id that is no number, and the first such id. */
    size_t named_rows, name_line;
    char name[64];
} edge_file;

static bool refuse_at(edge_file *file, size_t line, const char *cause) {
    file->listing.reader->line = line;
    return HB_REFUSE(file->listing.reader, "%s", cause);
}

/* "# Nodes: 12 Edges: 54" */
static void parse_comment(edge_file *file, char *line) {
    char *edges = strstr(line, "Edges:");
    if (edges && strstr(line, "Nodes:") && !file->first_line &&
        hb_scan_count(hb_skip_blanks(edges + strlen("Edges:")), &file->listing.declared_edges))
        file->listing.header_line = file->listing.reader->line;
}

/* Rows of many lengths are lists of neighbours, and reading two from each would lose the rest. */
static bool check_width(edge_file *file, size_t width) {
    file->listing.weighted |= width > 2;
    if (!file->width) {
        file->width = width;
        file->width_line = file->listing.reader->line;
    }
    return width == file->width || HB_MAX(width, file->width) <= 3 || file->layout.header_line ||
           HB_REFUSE(file->listing.reader,
                     "this row has %zu columns, but line %zu has %zu; an edge list has one edge in "
                     "each row",
                     width, file->width_line, file->width);
}

static size_t count_further_numbers(const char *rest, char separator) {
    for (size_t count = 0;; count++) {
        while (hb_is_blank(*rest) || *rest == separator)
            rest++;
        if (!hb_is_digit(*rest) && *rest != '-' && *rest != '.')
            return count;
        while (*rest && *rest != separator && (separator != ' ' || *rest != '\t'))
            rest++;
    }
}

static bool add_numbered_edge(edge_file *file, const int64_t ids[2]) {
    uint32_t u, v;
    return hb_code_of_number(&file->numbering, ids[0], &u) &&
           hb_code_of_number(&file->numbering, ids[1], &v) && hb_listing_add(&file->listing, u, v);
}

static bool code_of_cell(edge_file *file, const char *id, uint32_t *code, bool *named) {
    hb_reader *reader = file->listing.reader;
    int64_t number;
    if (hb_id_is_number(id, &number))
        return hb_code_of_number(&file->numbering, number, code);
    if (!*id)
        return HB_REFUSE(reader, "an edge needs two vertices; is the file cut short?");
    bool numeric = hb_looks_numeric(id);
    if (numeric && strchr(id, '+'))
        return HB_REFUSE(reader, "the id %.40s has lost its last digits; save ids as text", id);
    if (!numeric && !file->name_line) {
        file->name_line = reader->line;
        snprintf(file->name, sizeof file->name, "%s", id);
    }
    *named |= !numeric;
    return hb_code_of_name(&file->numbering, id, code);
}

static const char *end_of_row(const edge_file *file, int end) {
    size_t column = file->layout.columns[end];
    return column < file->cells.count ? file->cells.at[column] : "";
}

static bool add_edge_between(edge_file *file, const char *from, const char *to) {
    uint32_t u, v;
    bool named = false;
    if (!code_of_cell(file, from, &u, &named) || !code_of_cell(file, to, &v, &named))
        return false;
    file->named_rows += named;
    return hb_listing_add(&file->listing, u, v);
}

static bool add_row_of_cells(edge_file *file) {
    const hb_cells *cells = &file->cells;
    const char *from = end_of_row(file, 0), *to = end_of_row(file, 1);
    /* Files joined with cat repeat their header. */
    if (*from && strcmp(from, file->labels[0]) == 0 && strcmp(to, file->labels[1]) == 0)
        return true;
    size_t next = HB_MAX(file->layout.columns[0], file->layout.columns[1]) + 1, width = 2;
    for (; next < cells->count && hb_looks_numeric(cells->at[next]); next++)
        width++;
    if (next < cells->count && file->layout.separator == ' ' && !file->layout.header_line &&
        !strchr("{#%", *cells->at[next]))
        return HB_REFUSE(file->listing.reader,
                         "this is no graph format that we know: as an edge, this row has "
                         "'%.40s' after its two vertices",
                         cells->at[next]);
    return add_edge_between(file, from, to) && check_width(file, width);
}

static bool keep_as_opening(edge_file *file) {
    const hb_cells *cells = &file->cells;
    size_t width = cells->count;
    while (width && !*cells->at[width - 1])
        width--;
    if (!width || width > 3 || file->layout.labelled || file->layout.columns[0])
        return false;
    for (size_t i = 0; i < width; i++)
        if (!hb_parse_count(cells->at[i], &file->opening[i]) || file->opening[i] > HB_MAX_EDGES ||
            (cells->at[i][0] == '0' && cells->at[i][1]))
            return false;
    if (!file->opening[0] || (width == 3 && file->opening[0] != file->opening[1]))
        return false;
    file->opening_width = width;
    return true;
}

static bool parse_line(edge_file *file, char *line) {
    hb_reader *reader = file->listing.reader;
    const hb_edge_layout *layout = &file->layout;
    int64_t ids[2];
    char separator, *rest;
    if (file->first_line && layout->columns[0] + layout->columns[1] == 1 &&
        (rest = hb_scan_plain_edge(hb_skip_blanks(line), ids, &separator)))
        return check_width(file, *rest ? 2 + count_further_numbers(rest, separator) : 2) &&
               add_numbered_edge(file, ids);
    char *start = line + strspn(line, " \t,;|");
    if (hb_is_edge_comment(start))
        parse_comment(file, start);
    if (hb_is_edge_comment(start) || reader->line < layout->header_line)
        return true;
    if (!hb_cells_split(&file->cells, reader, line, layout->separator))
        return false;
    if (reader->line == layout->header_line) {
        for (int end = 0; end < 2; end++)
            snprintf(file->labels[end], sizeof file->labels[end], "%s", end_of_row(file, end));
        return true;
    }
    bool first = !file->first_line;
    file->first_line = first ? reader->line : file->first_line;
    return (first && keep_as_opening(file)) || add_row_of_cells(file);
}

/* The opening row is "VERTICES [[VERTICES] EDGES]" if the rest bears that out, and else an edge. */
static bool settle_opening(edge_file *file) {
    hb_listing *listing = &file->listing;
    size_t width = file->opening_width, rows = listing->list.count;
    uint64_t vertices = file->opening[0], edges = file->opening[width - 1];
    bool fits = rows && !file->numbering.tabled && file->numbering.small_end <= vertices + 1 &&
                vertices <= HB_MAX_VERTICES;
    if (fits && (width == 1 || edges == rows)) {
        if (width == 2 && file->width == 2 && edges <= vertices)
            return refuse_at(file, file->first_line,
                             "this row could be an edge or the counts of vertices and edges; put "
                             "'#' before counts, or the line 'source target' above an edge");
        listing->vertices = vertices;
        return true;
    }
    if (width == 1)
        return refuse_at(file, file->first_line, "an edge needs two vertices");
    if (fits && edges > HB_MAX(rows, vertices + 1) && edges <= vertices * vertices &&
        (width != file->width || 4 * rows >= vertices)) {
        listing->header_line = file->first_line;
        listing->declared_edges = edges;
        return hb_listing_refuse_count(listing, rows);
    }
    return add_numbered_edge(file, (int64_t[]){(int64_t)vertices, (int64_t)file->opening[1]});
}

/* Row i of a matrix has a zero in column i, and there are as many rows as columns. */
static bool is_adjacency_matrix(const edge_file *file) {
    const hb_edge_list *list = &file->listing.list;
    return !file->layout.labelled && list->count > 2 &&
           (file->named_rows
                ? list->count + 1 == file->width && list->ends[0][1] == 0
                : list->count == file->width && !list->ends[0][0] && !list->ends[1][1]);
}

static bool check_whole(edge_file *file) {
    hb_listing *listing = &file->listing;
    size_t rows = listing->list.count;
    if (!rows)
        return HB_REFUSE(listing->reader, "the file has no edges, and no header that we know");
    if (rows < listing->declared_edges && 2 * rows != listing->declared_edges)
        return hb_listing_refuse_count(listing, rows);
    if (is_adjacency_matrix(file))
        return refuse_at(file, file->first_line,
                         "this is a matrix, not an edge list; save it in Matrix Market's format");
    bool missing =
        file->numbering.named == 1 &&
        fnmatch("@(na|nan|?(#)n/a|null|none|-|[?])", file->name, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
    if (!missing && (file->named_rows != 1 || rows == 1))
        return true;
    listing->reader->line = file->name_line;
    return HB_REFUSE(listing->reader, "'%.40s' is not a number, as the other ids are", file->name);
}

static bool settle(edge_file *file) {
    if (file->opening_width && !settle_opening(file))
        return false;
    /* A header whose words turn up again as ids was an edge. */
    bool header_is_edge = *file->labels[0] && *file->labels[1] &&
                          (hb_numbering_has_name(&file->numbering, file->labels[0]) ||
                           hb_numbering_has_name(&file->numbering, file->labels[1]));
    return (!header_is_edge || add_edge_between(file, file->labels[0], file->labels[1])) &&
           check_whole(file);
}

/* Counts name the vertices without edges too. They count from 0 if any id is 0. */
static bool number_vertices(edge_file *file) {
    hb_listing *listing = &file->listing;
    uint32_t first = 1, count = (uint32_t)listing->vertices;
    for (size_t e = 0; count && e < listing->list.count; e++)
        first &= listing->list.ends[e][0] && listing->list.ends[e][1];
    return hb_numbering_apply(&file->numbering, &listing->list, first,
                              hb_mostly_isolated(count, listing->list.count) ? 0 : count,
                              listing->ids);
}

static hb_graph *build(edge_file *file) {
    hb_listing *listing = &file->listing;
    size_t rows = listing->list.count;
    uint32_t u = listing->list.ends[0][0], v = listing->list.ends[0][1];
    hb_graph *graph = hb_graph_build(listing->ids->count, &listing->list, listing->reader->error);
    if (!graph)
        return NULL;
    if (listing->weighted)
        hb_reader_note(listing->reader, "weights are ignored");
    if (file->layout.header_line && !file->layout.labelled)
        hb_reader_note(
            listing->reader, "line %zu is taken as a header, and columns %zu and %zu as edges",
            file->layout.header_line, file->layout.columns[0] + 1, file->layout.columns[1] + 1);
    bool stands_alone = hb_degree(graph, u) == 1 && hb_degree(graph, v) == 1 &&
                        (rows == 1 || graph->vertices < 2 * graph->edges);
    if (!stands_alone || file->layout.labelled || file->name_line != file->first_line)
        return graph;
    refuse_at(file, file->first_line,
              "this row could be a header or an edge, as its names never recur; begin the file "
              "with a header that calls the columns source and target");
    hb_graph_free(graph);
    return NULL;
}

static char *next_line(edge_file *file) {
    hb_listing *listing = &file->listing;
    if (file->width == 2 && file->layout.columns[0] == 0 && file->layout.columns[1] == 1) {
        hb_plain_form form = {.separator = file->layout.separator, .count = HB_SMALL_IDS};
        uint32_t end = hb_take_plain_edges(listing->reader, form, &listing->list);
        file->numbering.small_end = HB_MAX(file->numbering.small_end, end);
    }
    return hb_reader_line(listing->reader);
}

hb_graph *hb_edge_list_read(hb_reader *reader, hb_ids *ids) {
    edge_file file = {.listing = {.reader = reader, .ids = ids}, .numbering = {.reader = reader}};
    bool parsed = hb_edge_layout_find(reader, &file.layout);
    for (char *line; parsed && (line = next_line(&file));)
        parsed = parse_line(&file, line);
    hb_graph *graph =
        parsed && !reader->failed && settle(&file) && number_vertices(&file) ? build(&file) : NULL;
    free(file.listing.list.ends);
    hb_numbering_release(&file.numbering);
    hb_cells_release(&file.cells);
    return graph;
}
