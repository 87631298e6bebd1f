/* A graph cut into bit matrices, of which one holds a largest clique. A dense graph is a single
 * part. A sparse one has a part for each vertex of its core: that vertex and its neighbours that
 * come before it in degeneracy order. These are built on demand, so memory is linear in the edges.
 */
#ifndef HB_CLIQUE_PARTS_H
#define HB_CLIQUE_PARTS_H

#include "clique/incumbent.h"
#include "core/halt.h"
#include "graph/graph.h"

HB_BEGIN_C

typedef struct hb_parts {
    uint32_t count;
    uint32_t largest; /* the most vertices in a part */
    hb_dense whole;   /* has no rows if the graph is sparse */
    hb_graph *core;   /* if it is sparse: in degeneracy order, listing only earlier neighbours */
    uint32_t *names;  /* the graph's number for each vertex of the core */
    uint32_t *bounds; /* on each part's cliques */
    bool unfinished;  /* the cut was halted, so there are no parts, and nothing can be proved */
} hb_parts;

/* Also gives the incumbent its first bound, its room and a first clique, which is a single vertex
 * unless `greedy`. Release the parts whether or not this succeeds. */
bool hb_parts_cut(hb_parts *parts, const hb_graph *graph, bool greedy, hb_incumbent *best,
                  hb_halt halt, hb_error *error);
void hb_parts_release(hb_parts *parts);

/* Cuts the graph anew as a sparse one, and rules out the parts of other shares. The shares depend
 * on the graph alone, and between them hold every clique. */
bool hb_parts_keep_share(hb_parts *parts, const hb_graph *graph, hb_share share, hb_halt halt,
                         hb_error *error);

/* Drops vertices of a whole graph that cannot be in a clique larger than `size`. */
bool hb_parts_trim(hb_parts *parts, uint32_t size, hb_error *error);

static inline bool hb_part_may_beat(const hb_parts *parts, uint32_t index, uint32_t size) {
    return !parts->core || parts->bounds[index] > size;
}

static inline uint32_t hb_part_size(const hb_parts *parts, uint32_t index) {
    return parts->core ? hb_degree(parts->core, index) + 1 : parts->whole.vertices;
}

/* One thread's room for a part. */
typedef struct hb_part_loader {
    const hb_parts *parts;
    hb_dense dense;
    uint16_t *places;
} hb_part_loader;

/* Close it whether or not this succeeds. */
bool hb_part_loader_open(hb_part_loader *loader, const hb_parts *parts, hb_error *error);
void hb_part_loader_close(hb_part_loader *loader);

/* The part lasts until the next call. Its names are the graph's numbers. */
const hb_dense *hb_part_load(hb_part_loader *loader, uint32_t index);

HB_END_C

#endif
