/* Builds a tour by the greedy edge heuristic, which Bentley (1992) calls multiple fragment: it
 * takes edges from the cheapest up, unless they would give a node a third edge or close a cycle.
 *
 * Only candidate edges are tried. The ends of the paths that are left get candidate lists among
 * themselves, and so on, until one path remains. */
#include "tsp/greedy.h"

#include "tsp/candidates.h"

/* Further candidates seldom join two paths, and would have to be sorted. */
enum { TRIED_NEIGHBOURS = 6 };

/* After a round that joins less than one path in this many, the rest are joined as they come. */
enum { LEAST_PROGRESS = 16 };

typedef struct edge {
    hb_cost cost;
    uint32_t from, to;

} edge;

typedef struct paths {
    const hb_costs *costs;
    hb_links *links;
    uint32_t *far_ends; /* for each end of a path, its other end */
    uint32_t count;
} paths;

static int by_cost(const void *a, const void *b) {
    const edge *x = a, *y = b;
    return x->cost != y->cost ? (x->cost > y->cost) - (x->cost < y->cost)

           : x->from != y->from ? (x->from > y->from) - (x->from < y->from)
                                : (x->to > y->to) - (x->to < y->to);
}

static bool is_end(const paths *all, uint32_t node) {
    return hb_is_linked(all->links[node], HB_NONE);
}

static void join(paths *all, uint32_t from, uint32_t to) {
    if (!is_end(all, from) || !is_end(all, to) || all->far_ends[from] == to)
        return;
    if (all->costs->directed) {
        all->links[from].node[from & 1] = to;
        all->links[to].node[to & 1] = from;
    } else {
        hb_add_link(&all->links[from], to);
        hb_add_link(&all->links[to], from);
    }
    const uint32_t first = all->far_ends[from], last = all->far_ends[to];
    all->far_ends[first] = last;
    all->far_ends[last] = first;
    all->count--;
}

static void join_fixed_edges(paths *all) {
    const hb_costs *costs = all->costs;
    for (uint32_t node = 0; node < costs->count; node++) {
        all->links[node] = !costs->directed ? (hb_links){{HB_NONE, HB_NONE}}
                           : node & 1       ? (hb_links){{node - 1, HB_NONE}}
                                            : (hb_links){{HB_NONE, node + 1}};
        all->far_ends[node] = node ^ costs->directed;
    }
    for (uint32_t node = 0; costs->fixed && node < costs->count; node++)
        for (int side = 0; side < 2; side++) {
            const uint32_t other = costs->fixed[node].node[side];
            if (other != HB_NONE && !hb_is_linked(all->links[node], other))
                join(all, node, other);
        }
}

/* `among` has the candidates of some nodes, and `names` their numbers, unless it has all. The depot
 * is left for the end, when it takes the place of the longest edge. */
static void join_candidates(paths *all, const hb_costs *among, const uint32_t *names, edge *edges) {
    size_t count = 0;
    for (uint32_t node = 0; node < among->count; node++)
        for (uint32_t k = 0; k < HB_MIN(among->breadth, TRIED_NEIGHBOURS); k++) {
            const size_t listed = (size_t)node * HB_NEIGHBOURS + k;
            const uint32_t other = among->neighbours[listed];
            const edge made = {among->neighbour_costs[listed], names ? names[node] : node,
                               names ? names[other] : other};
            const bool listed_twice =
                other < node &&
                made.cost <
                    among->neighbour_costs[(size_t)other * HB_NEIGHBOURS + TRIED_NEIGHBOURS - 1];
            if (!listed_twice && made.from != all->costs->depot && made.to != all->costs->depot)
                edges[count++] = made;
        }

    qsort(edges, count, sizeof *edges, by_cost);
    for (size_t i = 0; i < count; i++)
        join(all, edges[i].from, edges[i].to);
}

static bool join_ends_of_points(paths *all, const hb_costs *ends, edge *edges, hb_run *run) {
    hb_run aside = hb_run_aside(run);
    hb_costs among = *ends;
    among.points = HB_NEW(&aside.arena, hb_point3, among.count);
    for (uint32_t i = 0; among.points && i < among.count; i++)
        among.points[i] = all->costs->points[among.cities[i]];
    const bool listed = among.points && hb_list_candidates(&among, &aside);
    if (listed)
        join_candidates(all, &among, among.cities, edges);
    hb_run_close(&aside);
    return listed;
}

/* Each end in turn takes the cheapest end that it may. */
static void join_ends_of_table(paths *all, const hb_costs *ends, hb_run *run) {
    const hb_costs *costs = all->costs;
    for (const uint32_t *from = ends->cities;
         from < ends->cities + ends->count && !hb_run_should_stop(run); from++) {
        edge best = {INT64_MAX};
        for (const uint32_t *to = ends->cities;
             is_end(all, *from) && to < ends->cities + ends->count; to++)
            if (to != from && is_end(all, *to) && all->far_ends[*from] != *to &&
                (!costs->directed || (*from ^ *to) & 1) &&
                hb_edge_cost(costs, *from, *to) < best.cost)
                best = (edge){hb_edge_cost(costs, *from, *to), *from, *to};
        if (best.cost != INT64_MAX)
            join(all, best.from, best.to);
    }
}

static bool join_ends(paths *all, uint32_t *names, edge *edges, hb_run *run) {
    const hb_costs *costs = all->costs;
    for (uint32_t before = UINT32_MAX; all->count > 1 &&
                                       before - all->count > before / LEAST_PROGRESS &&
                                       !hb_run_should_stop(run);) {
        hb_costs ends = {
            .depot = HB_NONE, .weight = costs->weight, .flat = costs->flat, .cities = names};
        for (uint32_t node = 0; node < costs->count; node++)
            if (is_end(all, node) && node != costs->depot)
                names[ends.count++] = node;
        before = all->count;
        if (costs->table)
            join_ends_of_table(all, &ends, run);
        else if (ends.count > 1 && !join_ends_of_points(all, &ends, edges, run))
            return false;
    }
    return true;
}

bool hb_offer_greedy_tour(hb_tour_search *search) {
    const hb_costs *costs = &search->costs;
    hb_arena arena = {search->run->error};
    paths all = {costs, HB_NEW(&arena, hb_links, costs->count),
                 HB_NEW(&arena, uint32_t, costs->count), costs->count >> costs->directed};
    uint32_t *order = HB_NEW(&arena, uint32_t, costs->count);
    edge *edges = HB_NEW(&arena, edge, (size_t)costs->count * TRIED_NEIGHBOURS);
    if (!arena.failed) {
        join_fixed_edges(&all);
        join_candidates(&all, costs, NULL, edges);
    }
    const bool built = !arena.failed && join_ends(&all, order, edges, search->run);
    if (built && hb_tour_of_links(all.links, costs->count, order))
        hb_offer_tour(search, order);
    hb_arena_release(&arena);
    return built;
}
