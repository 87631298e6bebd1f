/* Takes the Held-Karp prices into the edges' weights, and keeps only the edges that they do not
 * rule out. Those that are left differ little, so their weights fit 32 bits with hardly any
 * rounding. */
#include "tsp/bnb/root.h"

#include "tsp/bnb/eliminate.h"
#include "tsp/bnb/one_tree.h"
#include "tsp/bnb/propagate.h"
#include "tsp/bound/ascent.h"

void hb_bnb_root_aim(hb_bnb_root *root, const hb_tour_search *search) {
    const hb_cost dearest = root->graph.dearest =
        HB_MIN(search->best.value - hb_length_resolution(search), root->aspiration);
    const int64_t in_price_units = root->price_shift < 0
                                       ? dearest >> -root->price_shift
                                       : dearest * ((int64_t)1 << root->price_shift);
    root->graph.heaviest = (in_price_units - root->offset) >> root->weight_shift;
}

hb_cost hb_cost_of_weight(const hb_bnb_root *root, int64_t weight) {
    return hb_cost_of_price_units(root->price_shift,
                                  root->offset + weight * ((int64_t)1 << root->weight_shift));
}

/* Rounds the weights down into their range. A fixed edge's is left out, since every tour has it. */
static void weigh_edges(hb_bnb_root *root, const hb_relaxation *relaxed) {
    hb_bnb_graph *graph = &root->graph;
    int64_t least = INT64_MAX, most = INT64_MIN;
    hb_cost cheapest = INT64_MAX;
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const hb_bnb_edge edge = graph->edges[i];
        graph->costs[i] = hb_edge_cost(relaxed->costs, edge.a, edge.b);
        if (hb_is_fixed(relaxed->costs, edge.a, edge.b))
            continue;
        least = HB_MIN(least, hb_priced_weight(relaxed, edge.a, edge.b));
        most = HB_MAX(most, hb_priced_weight(relaxed, edge.a, edge.b));
        cheapest = HB_MIN(cheapest, graph->costs[i]);
    }
    least = least > most ? most = 0 : least;
    for (root->weight_shift = 0; (most - least) >> root->weight_shift >= HB_BNB_HEAVIEST;)
        root->weight_shift++;
    root->offset = 0;
    for (uint32_t node = 0; node < graph->nodes; node++)
        root->offset += least - 2 * relaxed->prices[node];
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        hb_bnb_edge *edge = &graph->edges[i];
        const int64_t weight = hb_priced_weight(relaxed, edge->a, edge->b) - least;
        const bool is_fixed = hb_is_fixed(relaxed->costs, edge->a, edge->b);
        root->offset += is_fixed ? weight : 0;
        edge->weight = is_fixed ? 0 : (int32_t)(weight >> root->weight_shift);
        graph->lengths[i] = is_fixed ? 0 : (float)(graph->costs[i] - cheapest + 1);
    }
}

static void list_all_edges(hb_bnb_graph *graph, const hb_costs *costs, uint8_t *states) {
    for (uint32_t b = 1; b < graph->nodes; b++)
        for (uint32_t a = 0; a < b; a++)
            if (hb_is_edge(costs, a, b)) {
                states[graph->edge_count] = hb_is_fixed(costs, a, b) ? HB_EDGE_IN : HB_EDGE_FREE;
                graph->edges[graph->edge_count++] = (hb_bnb_edge){(uint16_t)a, (uint16_t)b};
            }
}

static void drop_edges(hb_bnb_graph *graph, uint8_t *states) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (states[i] != HB_EDGE_OUT) {
            states[kept] = states[i];
            graph->edges[kept++] = graph->edges[i];
        }
    graph->edge_count = kept;
}

/* Settles edges with the prices as they are. False if no wanted tour is left. */
static bool narrow(hb_bnb_root *root, hb_subproblem_record record, const hb_bnb_memory *memory) {
    hb_bnb_workspace work;
    hb_lay_node_arrays(&work, memory->nodes, root->graph.nodes);
    root->bound = HB_INFEASIBLE;
    if (!hb_propagate(&root->graph, record.states, &work, memory))
        return false;
    hb_copy_prices(work.prices, record.prices, work.nodes);
    root->bound = hb_find_one_tree(&work);
    if (root->bound > root->graph.heaviest)
        return false;
    hb_eliminate_edges(&work, record.states, root->graph.heaviest - root->bound);
    return true;
}

static bool build(hb_bnb_root *root, const hb_relaxation *relaxed, const hb_tour_search *search) {
    enum { ROUNDS = 3 };
    const uint32_t nodes = search->costs.count, most = nodes * (nodes - 1) / 2;
    hb_arena *arena = &root->arena;
    hb_bnb_graph *graph = &root->graph;
    *graph = (hb_bnb_graph){nodes, most, HB_NEW(arena, hb_bnb_edge, most),
                            HB_NEW(arena, hb_cost, most), HB_NEW(arena, float, most)};
    root->record = HB_NEW(arena, int32_t, hb_record_words(graph));
    const hb_bnb_memory memory = {HB_NEW(arena, char, hb_node_bytes(nodes)), NULL,
                                  HB_NEW(arena, char, hb_edge_bytes(most))};
    if (arena->failed)
        return false;
    const hb_subproblem_record record = hb_record_at(graph, root->record, 0);
    root->price_shift = relaxed->shift;
    graph->edge_count = 0;
    list_all_edges(graph, &search->costs, record.states);
    /* With fewer edges the weights are finer, and rule out more. */
    for (int round = 1;; round++) {
        weigh_edges(root, relaxed);
        hb_bnb_root_aim(root, search);
        if (!narrow(root, record, &memory) || round == ROUNDS)
            return true;
        drop_edges(graph, record.states);
    }
}

bool hb_bnb_root_open(hb_bnb_root *root, hb_tour_search *search, bool aspires) {
    hb_ascent ascent;
    *root = (hb_bnb_root){{search->run->error}, .aspiration = INT64_MAX};
    bool opened =
        hb_ascent_open(&ascent, search) && hb_ascend(&ascent, INFINITY, &search->run->stop);
    if (opened && !hb_tour_search_is_over(search)) {
        if (aspires)
            root->aspiration = search->best.bound + (search->best.value - search->best.bound) / 2;
        opened = build(root, &ascent.relaxed, search);
    }
    hb_ascent_close(&ascent);
    return opened;
}
