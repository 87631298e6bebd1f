/* What the threads of cpu-bnb share, and what each keeps to itself. */
#ifndef HB_CLIQUE_CPU_SEARCH_H
#define HB_CLIQUE_CPU_SEARCH_H

#include "clique/dense.h"

/* Widths of 1, 2, 4, 8 and 16 words have code of their own; one more version takes any width. */
enum { HB_FIXED_WIDTHS = 5 };

/* A numbering of some vertices, with their adjacency rows in that numbering. */
typedef struct hb_view {
    uint64_t *rows;
    uint32_t *vertices; /* the dense number of each */
    size_t words;
} hb_view;

/* A node that is branching. Its set holds the candidates, then the branches not yet taken. */
typedef struct hb_frame {
    uint64_t *set;
    const hb_view *view;
} hb_frame;

typedef struct hb_searcher {
    /* Its own cache line, since every node writes here. */
    _Alignas(64) uint64_t nodes;
    int64_t words_until_poll;
    uint32_t best; /* as of the last poll */
    bool stopped;
    uint32_t first_depth; /* of the shallowest frame that may have branches left */
    hb_frame *frames;     /* by depth */
    uint32_t *path;
    uint64_t *sets;
    hb_view narrowed[HB_FIXED_WIDTHS];
    struct hb_cpu_search *search;
    int member;
} hb_searcher;

/* Searches below a node with `depth` vertices on the path. Its candidates are at `set`, and the
 * memory behind them is free for the search. */
typedef void hb_expander(hb_searcher *searcher, const hb_view *view, uint64_t *set, uint32_t depth);

/* The code for this width; with `vector`, the fastest that this CPU can run. */
hb_expander *hb_choose_expander(size_t words, bool vector);

/* The expanders call these: now and then, and on finding a larger clique. */
void hb_searcher_poll(hb_searcher *searcher, uint32_t depth);
void hb_searcher_record(hb_searcher *searcher, uint32_t depth);

#endif
