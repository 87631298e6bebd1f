/* Computes a minimum spanning tree of the complete graph under prices, by Borůvka's method: in each
 * round, every component takes its lightest edge to another.
 *
 * A table's rows are read. Points are searched in their k-d tree, where a box is passed over if it
 * lies in the node's own component, or if its distance and its least price rule it out. */
#include "tsp/bound/full_tree.h"

#include "tsp/kd_tree.h"

enum { NODES_PER_JOB = 256, NODES_PER_THREAD = 1024 };

/* A node's lightest edge to another component. With no node, none is lighter than the weight. */
typedef struct nearest {
    int64_t weight;
    uint32_t node;
} nearest;

typedef struct forest {
    const hb_relaxation *relaxed;
    hb_stop *stop;
    uint32_t count, *parents; /* flat during a round's search */
    nearest *nearest;
    int64_t *lightest; /* of each component; atomic */
    int64_t *box_prices;
    uint32_t *box_components; /* or HB_NONE if there are several */
    atomic_uint next;
    hb_edge *edges;
    uint32_t edge_count;
} forest;

static void summarise_box(forest *trees, size_t box, uint32_t first, uint32_t end) {
    int64_t price = INT64_MAX;
    uint32_t component = trees->parents[first];
    if (end - first <= HB_LEAF_POINTS) {
        for (uint32_t i = first; i < HB_MIN(end, trees->count); i++) {
            price = HB_MIN(price, trees->relaxed->prices[i]);
            component = trees->parents[i] == component ? component : HB_NONE;
        }
    } else {
        summarise_box(trees, 2 * box, first, (first + end) / 2);
        summarise_box(trees, 2 * box + 1, (first + end) / 2, end);
        price = HB_MIN(trees->box_prices[2 * box], trees->box_prices[2 * box + 1]);
        component = trees->box_components[2 * box] == trees->box_components[2 * box + 1]
                        ? trees->box_components[2 * box]
                        : HB_NONE;
    }
    trees->box_prices[box] = price;
    trees->box_components[box] = component;
}

static void try_nodes(const forest *trees, uint32_t node, uint32_t first, uint32_t end,
                      nearest *best) {
    for (uint32_t other = first; other < end; other++)
        if (trees->parents[other] != trees->parents[node] &&
            hb_is_edge(trees->relaxed->costs, node, other)) {
            const int64_t weight = hb_priced_weight(trees->relaxed, node, other);
            *best = weight < best->weight ? (nearest){weight, other} : *best;
        }
}

static int64_t least_weight_to(const forest *trees, uint32_t node, size_t box) {
    const hb_costs *costs = trees->relaxed->costs;
    if (trees->box_components[box] == trees->parents[node])
        return INT64_MAX;
    const hb_point3 at = costs->points[node], low = costs->boxes[box].low,
                    high = costs->boxes[box].high;
    const hb_point3 closest = {HB_MIN(HB_MAX(at.x, low.x), high.x),
                               HB_MIN(HB_MAX(at.y, low.y), high.y),
                               HB_MIN(HB_MAX(at.z, low.z), high.z)};
    return hb_in_price_units(trees->relaxed, hb_least_cost_between(costs->weight, at, closest)) +
           trees->relaxed->prices[node] + trees->box_prices[box];
}

static void search_box(const forest *trees, uint32_t node, size_t box, uint32_t first, uint32_t end,
                       nearest *best) {
    if (end - first <= HB_LEAF_POINTS) {
        try_nodes(trees, node, first, HB_MIN(end, trees->count), best);
        return;
    }
    const uint32_t borders[] = {first, (first + end) / 2, end};
    /* The node's own half is likely to be the better, and needs no distance. */
    const bool inside = node >= first && node < end;
    const size_t sooner = node >= borders[1];
    for (size_t turn = 0, half = sooner; turn < 2; turn++, half ^= 1)
        if (inside && !turn ? trees->box_components[2 * box + half] != trees->parents[node]
                            : least_weight_to(trees, node, 2 * box + half) < best->weight)
            search_box(trees, node, 2 * box + half, borders[half], borders[half + 1], best);
}

static void lower(int64_t *lightest, int64_t weight) {
    for (int64_t seen = HB_READ(*lightest);
         weight < seen && !__atomic_compare_exchange_n(lightest, &seen, weight, true,
                                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED);)
        continue;
}

static void search_from_nodes(void *context, int thread) {
    forest *trees = context;
    const hb_costs *costs = trees->relaxed->costs;
    (void)thread;
    for (uint32_t first; !hb_stop_due(trees->stop) &&
                         (first = atomic_fetch_add(&trees->next, NODES_PER_JOB)) < trees->count;)
        for (uint32_t node = first; node < HB_MIN(first + NODES_PER_JOB, trees->count); node++) {
            int64_t *lightest = &trees->lightest[trees->parents[node]];
            nearest best = {HB_READ(*lightest), HB_NONE};
            if (trees->nearest[node].node != HB_NONE || trees->nearest[node].weight >= best.weight)
                continue;
            if (costs->table)
                try_nodes(trees, node, 0, trees->count, &best);
            else
                search_box(trees, node, 1, 0, HB_MIN(costs->count, costs->depot), &best);
            trees->nearest[node] = best;
            lower(lightest, best.weight);
        }
}

static void join(forest *trees, uint32_t a, uint32_t b) {
    const uint32_t first = hb_find_root(trees->parents, a),
                   second = hb_find_root(trees->parents, b);
    if (first == second)
        return;
    trees->parents[HB_MAX(first, second)] = HB_MIN(first, second);
    trees->edges[trees->edge_count++] = (hb_edge){a, b};
}

/* An edge that still leaves its component is still its node's lightest. */
static void begin_round(forest *trees) {
    const hb_costs *costs = trees->relaxed->costs;
    for (uint32_t node = 0; node < trees->count; node++) {
        trees->parents[node] = trees->parents[trees->parents[node]];
        trees->lightest[node] = INT64_MAX;
    }
    for (uint32_t node = 0; node < trees->count; node++) {
        nearest *own = &trees->nearest[node];
        if (own->node != HB_NONE && trees->parents[own->node] == trees->parents[node])
            own->node = HB_NONE;
        if (own->node != HB_NONE)
            lower(&trees->lightest[trees->parents[node]], own->weight);
    }
    if (!costs->table)
        summarise_box(trees, 1, 0, HB_MIN(costs->count, costs->depot));
    trees->next = 0;
}

static void end_round(forest *trees, uint32_t *chosen) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < trees->count; node++) {
        int64_t *lightest = &trees->lightest[trees->parents[node]];
        if (trees->nearest[node].node != HB_NONE && trees->nearest[node].weight == *lightest) {
            chosen[count++] = node;
            *lightest = INT64_MIN;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        join(trees, chosen[i], trees->nearest[chosen[i]].node);
}

static void join_fixed_edges(forest *trees) {
    const hb_costs *costs = trees->relaxed->costs;
    for (uint32_t node = 0; node < trees->count; node++)
        for (int side = 0; side < 2; side++) {
            const uint32_t other = costs->fixed      ? costs->fixed[node].node[side]
                                   : costs->directed ? node ^ 1
                                                     : HB_NONE;
            if (other < trees->count)
                join(trees, node, other);
        }
}

bool hb_find_full_tree(const hb_relaxation *relaxed, hb_edge *edges, bool *found, hb_run *run,
                       hb_stop *stop) {
    const uint32_t count = relaxed->special;
    const size_t boxes = hb_kd_box_count(count + 1);
    hb_arena arena = {run->error};
    forest trees = {relaxed,
                    stop,
                    count,
                    HB_NEW(&arena, uint32_t, count + 1),
                    HB_NEW(&arena, nearest, count),
                    HB_NEW(&arena, int64_t, count),
                    HB_NEW(&arena, int64_t, boxes),
                    HB_NEW(&arena, uint32_t, boxes),
                    .edges = edges};
    uint32_t *chosen = HB_NEW(&arena, uint32_t, count);
    bool fine = !arena.failed;
    for (uint32_t node = 0; fine && node < count; node++) {
        trees.parents[node] = node;
        trees.nearest[node] = (nearest){INT64_MIN, HB_NONE};
    }
    if (fine)
        join_fixed_edges(&trees);
    const int threads = (int)HB_MIN((uint32_t)run->threads, count / NODES_PER_THREAD + 1);
    hb_run_use_threads(run, threads);
    while (fine && trees.edge_count + 1 < count) {
        begin_round(&trees);
        fine = hb_threads_run(&(hb_threads){0}, threads, search_from_nodes, &trees, run->error);
        if (!fine || hb_stop_raised(stop))
            break;
        end_round(&trees, chosen);
    }
    *found = trees.edge_count + 1 == count;
    hb_arena_release(&arena);
    return fine;
}
