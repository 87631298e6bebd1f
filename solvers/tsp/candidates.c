/* Computes each node's candidate list. For points these are the nearest neighbours and the quadrant
 * neighbours, from a k-d tree. For a table they are the cheapest edges, which if it is asymmetric
 * go by their reduced costs in the assignment problem. */
#include "tsp/candidates.h"

#include "tsp/assignment.h"
#include "tsp/kd_tree.h"

/* Among a node's few candidates, the nearest are always kept. A later one is left out if an earlier
 * one is nearer to it than the node is, by one part in so many. */
enum { NEAREST_KEPT = 4, SHORTCUT_ONE_IN = 8, MOST_FAR_KEPT = 2 };

enum { NODES_PER_JOB = 64, NODES_PER_THREAD = 128 };

typedef struct shared_state {
    hb_costs *costs;
    hb_run *run;
    hb_kd_tree tree;
    hb_cost *prices; /* NULL unless the costs are directed */
    uint32_t breadth;
    atomic_uint next;
} shared_state;

static bool is_listed(const hb_nearest *list, uint32_t node) {
    for (uint32_t k = 0; k < list->count; k++)
        if (list->points[k] == node)
            return true;
    return false;
}

static void offer(const shared_state *state, hb_nearest *list, uint32_t from, uint32_t to) {
    hb_cost price = state->prices ? state->prices[to] : 0;
    hb_nearest_offer(list, to, (double)(hb_edge_cost(state->costs, from, to) - price));
}

/* The nearest point in each quadrant is listed too, however far, or nothing would lead out of a
 * cluster. */
static void choose_from_tree(const shared_state *state, uint32_t node, hb_nearest *list) {
    const hb_costs *costs = state->costs;
    hb_nearest nearest = {.wanted = state->breadth};
    if (costs->depot != HB_NONE)
        offer(state, list, node, costs->depot);
    hb_kd_tree_search(&state->tree, node, HB_ANY_QUADRANT, &nearest);
    uint32_t extras[HB_QUADRANTS], found = 0;
    for (unsigned quadrant = 0; quadrant < HB_QUADRANTS; quadrant++) {
        uint32_t k = 0;
        while (k < nearest.count &&
               !hb_in_quadrant(costs->points[node], costs->points[nearest.points[k]], quadrant))
            k++;
        hb_nearest in_quadrant = {.wanted = 1};
        if (k == nearest.count)
            hb_kd_tree_search(&state->tree, node, quadrant, &in_quadrant);
        if (in_quadrant.count && !is_listed(&nearest, in_quadrant.points[0]))
            extras[found++] = in_quadrant.points[0];
    }
    for (uint32_t k = 0; list->count + found < state->breadth; k++)
        offer(state, list, node, nearest.points[k]);
    while (found)
        offer(state, list, node, extras[--found]);
}

/* Starting after the node itself spreads ties over all nodes. */
static void choose_from_all(const shared_state *state, uint32_t node, hb_nearest *list) {
    const hb_costs *costs = state->costs;
    uint32_t step = costs->directed ? 2 : 1, other = costs->directed ? node ^ 1 : node;
    for (uint32_t left = costs->count / step - 1; left; left--) {
        other = other + step < costs->count ? other + step : other + step - costs->count;
        offer(state, list, node, other);
    }
}

static void list_for(const shared_state *state, uint32_t node) {
    hb_costs *costs = state->costs;
    hb_nearest list = {.wanted = state->breadth};
    if (!costs->table && node != costs->depot)
        choose_from_tree(state, node, &list);
    else
        choose_from_all(state, node, &list);
    /* A short list repeats its last entry. */
    for (size_t k = 0, row = (size_t)node * HB_NEIGHBOURS; k < HB_NEIGHBOURS; k++) {
        uint32_t other = costs->neighbours[row + k] = list.points[HB_MIN(k, list.count - 1)];
        costs->neighbour_costs[row + k] = hb_edge_cost(costs, node, other);
    }
}

static void work(void *context, int thread) {
    (void)thread;
    shared_state *state = context;
    uint32_t count = state->costs->count, first;
    while (!hb_run_should_stop(state->run) &&
           (first = atomic_fetch_add(&state->next, NODES_PER_JOB)) < count) {
        for (uint32_t node = first; node < HB_MIN(first + NODES_PER_JOB, count); node++)
            list_for(state, node);
    }
}

bool hb_list_candidates(hb_costs *costs, hb_run *run) {
    size_t count = costs->count;
    shared_state state = {.costs = costs, .run = run};
    state.breadth = HB_MIN(costs->count / (costs->directed ? 2 : 1) - 1, HB_NEIGHBOURS);
    costs->neighbours = HB_NEW(&run->arena, uint32_t, count * HB_NEIGHBOURS);
    costs->neighbour_costs = HB_NEW(&run->arena, hb_cost, count * HB_NEIGHBOURS);
    int threads = (int)HB_MIN((size_t)run->threads, count / NODES_PER_THREAD + 1);
    bool listed = !run->arena.failed &&
                  (costs->table ||
                   hb_kd_tree_build(&state.tree, costs->points, costs->cities,
                                    HB_MIN(costs->count, costs->depot), &run->stop, run->error)) &&
                  (!costs->directed || (state.prices = hb_assignment_prices(costs, run)));
    listed = listed && hb_threads_run(&(hb_threads){0}, threads, work, &state, run->error);
    costs->boxes = state.tree.boxes;
    costs->prices = state.prices;
    listed = (!costs->boxes || hb_arena_adopt(&run->arena, costs->boxes)) && listed;
    costs->breadth = hb_stop_raised(&run->stop) ? 0 : state.breadth;
    return listed;
}

void hb_choose_few_candidates(const hb_costs *costs, uint32_t node, hb_few_candidates *chosen) {
    uint32_t count = 0;
    for (size_t k = 0, row = (size_t)node * HB_NEIGHBOURS;
         k < costs->breadth && count < HB_FEW_NEIGHBOURS; k++) {
        const uint32_t other = costs->neighbours[row + k];
        const hb_cost cost = costs->neighbour_costs[row + k];
        bool kept = other != node && (!k || other != costs->neighbours[row + k - 1]);
        for (uint32_t i = 0; kept && count >= NEAREST_KEPT && !costs->directed && i < count; i++)
            kept = chosen->costs[i] <= 0 ||
                   hb_edge_cost(costs, chosen->nodes[i], other) >= cost - cost / SHORTCUT_ONE_IN;
        chosen->nodes[count] = other;
        chosen->costs[count] = cost;
        count += kept;
    }
    /* The list ends in any quadrant neighbours that lie far beyond the rest. They lead out of a
     * cluster. */
    const size_t far = (size_t)(node + 1) * HB_NEIGHBOURS - HB_QUADRANTS;
    const hb_cost near = costs->neighbour_costs[far - 1];
    for (size_t k = far, replaced = 0;
         !costs->table && k < far + HB_QUADRANTS && replaced < MOST_FAR_KEPT; k++) {
        bool is_new = costs->neighbour_costs[k] > near + near / SHORTCUT_ONE_IN;
        for (uint32_t i = 0; i < count; i++)
            is_new &= chosen->nodes[i] != costs->neighbours[k];
        if (!is_new)
            continue;
        const size_t at = count < HB_FEW_NEIGHBOURS ? count++ : HB_FEW_NEIGHBOURS - 1 - replaced;
        chosen->nodes[at] = costs->neighbours[k];
        chosen->costs[at] = costs->neighbour_costs[k];
        replaced++;
    }
    chosen->count = count;
    for (; count < HB_FEW_NEIGHBOURS; count++) {
        chosen->nodes[count] = node;
        chosen->costs[count] = INT64_MAX;
    }
}
