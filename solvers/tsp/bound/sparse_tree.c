/* Computes a minimum spanning tree of a sparse graph by Borůvka's method.
 *
 * Nodes with near numbers lie near each other. So each block of numbers is first contracted by
 * itself, in one core's cache, for as long as its components' lightest edges stay within it. */
#include "tsp/bound/sparse_tree.h"

enum { BLOCK_NODES = 8192 };

/* It is listed at its lower node, and also at the higher if that is in another block. */
typedef struct hb_sparse_edge {
    uint32_t own, other;
    int64_t weight;
} sparse_edge;

/* An edge between two components, which are named by their roots. */
typedef struct arc {
    uint32_t a, b, edge;
    int64_t weight;
} arc;

typedef struct choice {
    int64_t weight;
    uint32_t arc;
} choice;

/* Components that are being merged, and the arcs at them. */
typedef struct contraction {
    uint32_t first, size; /* of the nodes that take part */
    uint32_t *roots, root_count;
    arc *arcs;
    size_t arc_count;
    int64_t weight;
} contraction;

typedef struct hb_sparse_scratch {
    const hb_sparse_graph *graph;
    uint32_t *parents, *roots;
    choice *choices;
    arc *arcs;
    contraction *blocks;
    uint32_t block_count;
    int32_t *degrees;
    atomic_uint next;
} scratch;

/* Lists the edge at `own`, or with no `edges` only counts it there. */
static void place(hb_sparse_graph *graph, uint32_t own, uint32_t other) {
    if (own < other || own / BLOCK_NODES != other / BLOCK_NODES) {
        if (graph->edges)
            graph->edges[graph->starts[own + 1]++].other = other;
        else
            graph->starts[own + 2]++;
    }
}

static void place_all(hb_sparse_graph *graph, const hb_sparse_graph *old, const hb_edge *edges,
                      size_t count) {
    const uint32_t nodes = graph->relaxed->special;
    for (size_t i = 0; old->starts && i < old->starts[nodes]; i++)
        place(graph, old->edges[i].own, old->edges[i].other);
    for (const hb_edge *edge = edges; edge < edges + count; edge++)
        if (edge->a < nodes && edge->b < nodes) {
            place(graph, edge->a, edge->b);
            place(graph, edge->b, edge->a);
        }
}

/* Drops repeats, and fills in the rest. `seen` has a word for each node. */
static void tidy(hb_sparse_graph *graph, uint32_t *seen) {
    uint32_t kept = 0, from = 0;
    for (uint32_t node = 0; node < graph->relaxed->special; node++) {
        for (; from < graph->starts[node + 1]; from++) {
            const uint32_t other = graph->edges[from].other;
            if (seen[other] != node + 1)
                graph->edges[kept++] =
                    (sparse_edge){node, other, hb_plain_weight(graph->relaxed, node, other)};
            seen[other] = node + 1;
        }
        graph->starts[node + 1] = kept;
    }
}

bool hb_add_sparse_edges(hb_sparse_graph *graph, const hb_edge *edges, size_t count) {
    const uint32_t nodes = graph->relaxed->special, blocks = (nodes - 1) / BLOCK_NODES + 1;
    hb_sparse_graph old = *graph;
    *graph = (hb_sparse_graph){old.relaxed, old.run, {old.run->error}};
    hb_arena *arena = &graph->arena;
    uint32_t *seen = HB_NEW(arena, uint32_t, nodes);
    if ((graph->starts = HB_NEW(arena, uint32_t, (size_t)nodes + 2))) {
        place_all(graph, &old, edges, count);
        for (uint32_t node = 0; node < nodes; node++)
            graph->starts[node + 2] += graph->starts[node + 1];
        graph->edges = HB_NEW(arena, sparse_edge, graph->starts[nodes + 1]);
    }
    if (graph->edges) {
        place_all(graph, &old, edges, count);
        tidy(graph, seen);
    }
    hb_arena_release(&old.arena);
    if (!graph->edges || !(graph->scratch = HB_NEW(arena, scratch, 1)))
        return false;
    *graph->scratch = (scratch){graph,
                                seen,
                                HB_NEW(arena, uint32_t, nodes),
                                HB_NEW(arena, choice, nodes),
                                HB_NEW(arena, arc, graph->starts[nodes]),
                                HB_NEW(arena, contraction, blocks),
                                blocks};
    return !arena->failed;
}

static inline void offer(choice *own, int64_t weight, uint32_t number) {
    own->arc = weight < own->weight ? number : own->arc;
    own->weight = HB_MIN(weight, own->weight);
}

/* An arc's first end always takes part. */
static void choose_arcs(const scratch *shared, contraction *part) {
    choice *choices = shared->choices, ignored = {0};
    for (uint32_t i = 0; i < part->root_count; i++)
        choices[part->roots[i]].weight = INT64_MAX;
    uint32_t kept = 0;
    for (size_t i = 0; i < part->arc_count; i++) {
        arc own = part->arcs[i];
        const bool is_inside = own.b - part->first < part->size;
        own.a = shared->parents[own.a];
        own.b = is_inside ? shared->parents[own.b] : own.b;
        const int64_t weight = own.a == own.b ? INT64_MAX : own.weight;
        offer(&choices[own.a], weight, kept);
        offer(is_inside ? &choices[own.b] : &ignored, weight, kept);
        part->arcs[kept] = own;
        kept += own.a != own.b;
    }
    part->arc_count = kept;
}

static void merge_chosen(const scratch *shared, contraction *part) {
    for (uint32_t i = 0; i < part->root_count; i++) {
        const choice chosen = shared->choices[part->roots[i]];
        if (chosen.weight == INT64_MAX || part->arcs[chosen.arc].b - part->first >= part->size)
            continue;
        const arc own = part->arcs[chosen.arc];
        const uint32_t a = hb_find_root(shared->parents, own.a),
                       b = hb_find_root(shared->parents, own.b);
        const sparse_edge edge = shared->graph->edges[own.edge];
        shared->parents[HB_MAX(a, b)] = HB_MIN(a, b);
        shared->degrees[edge.own] += a != b;
        shared->degrees[edge.other] += a != b;
        part->weight += a != b ? edge.weight : 0;
    }
    /* A parent is lower than its child, so it has its root by now. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < part->root_count; i++) {
        const uint32_t root = part->roots[kept] = part->roots[i];
        shared->parents[root] = shared->parents[shared->parents[root]];
        kept += shared->parents[root] == root;
    }
    part->root_count = kept;
}

static void contract(const scratch *shared, contraction *part) {
    for (uint32_t before = 0; part->root_count != before && part->arc_count;) {
        before = part->root_count;
        choose_arcs(shared, part);
        merge_chosen(shared, part);
    }
}

static void contract_blocks(void *context, int thread) {
    scratch *shared = context;
    const hb_sparse_graph *graph = shared->graph;
    const hb_relaxation *relaxed = graph->relaxed;
    (void)thread;
    for (uint32_t block; (block = shared->next++) < shared->block_count;) {
        const uint32_t first = block * BLOCK_NODES,
                       end = HB_MIN(first + BLOCK_NODES, relaxed->special);
        for (uint32_t node = first; node < end; node++) {
            shared->parents[node] = shared->roots[node] = node;
            shared->degrees[node] = 0;
        }
        for (uint32_t i = graph->starts[first]; i < graph->starts[end]; i++) {
            const sparse_edge edge = graph->edges[i];
            shared->arcs[i] =
                (arc){edge.own, edge.other, i,
                      hb_is_fixed(relaxed->costs, edge.own, edge.other)
                          ? HB_FIXED_WEIGHT
                          : edge.weight + relaxed->prices[edge.own] + relaxed->prices[edge.other]};
        }
        contraction part = {first,
                            end - first,
                            shared->roots + first,
                            end - first,
                            shared->arcs + graph->starts[first],
                            graph->starts[end] - graph->starts[first]};
        contract(shared, &part);
        shared->blocks[block] = part;
    }
}

bool hb_find_sparse_tree(hb_sparse_graph *graph, int32_t *degrees, int64_t *weight) {
    scratch *shared = graph->scratch;
    shared->degrees = degrees;
    shared->next = 0;
    if (!hb_threads_run(&(hb_threads){0},
                        (int)HB_MIN((uint32_t)graph->run->threads, shared->block_count),
                        contract_blocks, shared, graph->run->error))
        return false;
    contraction rest = {0, graph->relaxed->special, shared->roots, 0, shared->arcs};
    for (const contraction *part = shared->blocks; part < shared->blocks + shared->block_count;
         part++) {
        memmove(rest.roots + rest.root_count, part->roots, part->root_count * sizeof *rest.roots);
        rest.root_count += part->root_count;
        rest.weight += part->weight;
        for (size_t i = 0; i < part->arc_count; i++) {
            arc own = part->arcs[i];
            if (own.b < part->first)
                continue;
            own.b = hb_find_root(shared->parents, own.b);
            rest.arcs[rest.arc_count++] = own;
        }
    }
    contract(shared, &rest);
    *weight = rest.weight;
    return true;
}
