/* How an edge list is laid out, judged from its first lines. */
#ifndef HB_GRAPH_EDGE_LAYOUT_H
#define HB_GRAPH_EDGE_LAYOUT_H

#include "core/reader.h"
#include "core/words.h"

typedef struct hb_edge_layout {
    char separator;
    size_t columns[2];  /* of an edge's ends */
    size_t header_line; /* it and the lines above it hold no edges; 0 if there is none */
    bool labelled;      /* the header names the two columns */
} hb_edge_layout;

bool hb_edge_layout_find(hb_reader *reader, hb_edge_layout *layout);

static inline bool hb_is_edge_comment(const char *line) {
    return !*line || *line == '#' || *line == '%' || (line[0] == '/' && line[1] == '/');
}

static inline bool hb_is_edge_separator(char letter) {
    return letter == ',' || letter == ';' || letter == '|';
}

static inline char *hb_scan_plain_id(char *text, int64_t *id) {
    uint64_t count;
    char *end = hb_scan_count(text, &count);
    if (!end || count > INT64_MAX || (*text == '0' && end > text + 1))
        return NULL;
    *id = (int64_t)count;
    return end;
}

/* Nearly every line of a large file starts with two plain numbers. Returns what follows them, or
 * NULL for any other line. */
static inline char *hb_scan_plain_edge(char *line, int64_t ids[2], char *separator) {
    char *gap = hb_scan_plain_id(line, &ids[0]);
    if (!gap)
        return NULL;
    char *next = hb_skip_blanks(gap);
    *separator = ' ';
    if (hb_is_edge_separator(*next)) {
        *separator = *next;
        next = hb_skip_blanks(next + 1);
    }
    char *end = hb_scan_plain_id(next, &ids[1]);
    return end && (!*end || hb_is_blank(*end) || *end == *separator) ? end : NULL;
}

#endif
