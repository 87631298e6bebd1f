/* Makes a starting tour by a randomised nearest-neighbour construction, and takes it to a local
 * optimum of 2-opt over the candidate lists, with a queue of active nodes. */
#ifndef HB_TSP_EAX_START_H
#define HB_TSP_EAX_START_H

#include "tsp/eax/population.h"

/* The walk passes over each free neighbour with this chance. Its tours then breed as well as those
 * from a shuffle, and are far quicker to improve. With no chance they are too much alike. */
enum { HB_SKIPPED_PER_CENT = 40 };

/* The first of a node's neighbours that is not marked, after `skipped` others; or the last such. */
HB_BY_LANES uint32_t hb_unvisited_neighbour(const hb_costs *costs, const uint8_t *visited,
                                            uint32_t node, uint32_t skipped) {
    const uint32_t *neighbours = costs->neighbours + (size_t)node * HB_NEIGHBOURS;
    uint32_t chosen = HB_NONE;
    HB_EACH_TOGETHER(k, costs->breadth) {
        uint32_t other = neighbours[k];
        for (uint32_t votes = hb_ballot(k < costs->breadth && !visited[other]); votes;
             votes &= votes - 1) {
            chosen = hb_from_lane(other, hb_lowest_bit(votes));
            if (!skipped--)
                return chosen;
        }
    }
    return chosen;
}

/* Points are numbered so that the next one is fairly near. A table has to be read. */
HB_BY_LANES uint32_t hb_unvisited_node(const hb_costs *costs, const uint8_t *visited,
                                       uint32_t node) {
    hb_cost least = INT64_MAX;
    uint64_t nearest = UINT64_MAX;
    HB_EACH_TOGETHER(steps, costs->count) {
        uint32_t other = node + steps < costs->count ? node + steps : node + steps - costs->count;
        bool allowed = steps < costs->count && !visited[other] && !(costs->directed && other & 1);
        hb_cost cost = !allowed ? INT64_MAX : costs->table ? hb_edge_cost(costs, node, other) : 0;
        nearest = cost < least ? hb_ranked(steps, other) : nearest;
        least = HB_MIN(cost, least);
        if (!costs->table && hb_ballot(allowed))
            break;
    }
    return (uint32_t)hb_lanes_min(least == hb_lanes_min_signed(least) ? nearest : UINT64_MAX);
}

/* The walk gets to such a node only by one of those edges. */
HB_BY_LANES bool hb_has_two_fixed_edges(const hb_costs *costs, uint32_t node) {
    return costs->fixed && !hb_is_linked(costs->fixed[node], HB_NONE);
}

/* The node to which the walk must go on, or HB_NONE. */
HB_BY_LANES uint32_t hb_fixed_successor(const hb_costs *costs, uint32_t previous, uint32_t node) {
    if (!costs->fixed)
        return costs->directed && node % 2 == 0 ? node + 1 : HB_NONE;
    const hb_links fixed = costs->fixed[node];
    return hb_other_link(fixed, hb_is_linked(fixed, previous) ? previous : HB_NONE);
}

HB_BY_LANES void hb_walk_at_random(const hb_population *population, const hb_pair_workspace *work,
                                   uint64_t rng_key) {
    const hb_costs *costs = &population->costs;
    uint32_t node = hb_draw(rng_key, 0, costs->count) & ~(uint32_t)costs->directed;
    /* If fixed edges make up the whole tour, any node will do. */
    for (uint32_t tries = 0; tries < costs->count && hb_has_two_fixed_edges(costs, node); tries++)
        node = (node + 1 + costs->directed) % costs->count;
    HB_EACH_OWN (i, costs->count)
        work->marks[i] = hb_has_two_fixed_edges(costs, i);
    uint32_t previous = hb_has_two_fixed_edges(costs, node) ? costs->fixed[node].node[0] : HB_NONE;
    for (uint32_t position = 0;; position++) {
        hb_lanes_sync();
        if (hb_lane() == 0) {
            work->order[position] = node;
            work->positions[node] = position;
            work->marks[node] = 1;
        }
        hb_lanes_sync();
        if (position + 1 == costs->count)
            return;
        const uint32_t forced = hb_fixed_successor(costs, previous, node);
        previous = node;
        if (forced != HB_NONE) {
            node = forced;
            continue;
        }
        uint32_t skipped = 0;
        while (skipped + 1 < HB_NEIGHBOURS &&
               hb_draw(rng_key, (uint64_t)position * HB_NEIGHBOURS + skipped + 1, 100) <
                   HB_SKIPPED_PER_CENT)
            skipped++;
        uint32_t next = hb_unvisited_neighbour(costs, work->marks, node, skipped);
        node = next != HB_NONE ? next : hb_unvisited_node(costs, work->marks, node);
    }
}

/* Reverses the positions from `first` to `last`, or all the others if they are fewer. */
HB_BY_LANES void hb_reverse(const hb_pair_workspace *work, uint32_t count, uint32_t first,
                            uint32_t last) {
    uint32_t length = (last >= first ? last : last + count) - first + 1;
    if (2 * length > count) {
        uint32_t before = hb_previous_position(first, count);
        first = hb_next_position(last, count);
        last = before;
        length = count - length;
    }
    HB_EACH_OWN (i, length / 2) {
        uint32_t left = first + i < count ? first + i : first + i - count;
        uint32_t right = last >= i ? last - i : last + count - i;
        uint32_t a = work->order[left], b = work->order[right];
        work->order[left] = b;
        work->order[right] = a;
        work->positions[b] = left;
        work->positions[a] = right;
    }
}

HB_BY_LANES uint32_t hb_node_beside(const hb_pair_workspace *work, uint32_t count, uint32_t node,
                                    uint32_t forwards) {
    uint32_t at = work->positions[node];
    return work->order[forwards ? hb_next_position(at, count) : hb_previous_position(at, count)];
}

/* The best move that joins `a` to a neighbour, as twice its place in the list plus its direction;
 * or HB_NONE. */
HB_BY_LANES uint32_t hb_best_two_opt(const hb_costs *costs, const hb_pair_workspace *work,
                                     uint32_t a) {
    const size_t list = (size_t)a * HB_NEIGHBOURS;
    hb_cost least = 0;
    uint32_t move = HB_NONE;
    for (uint32_t forwards = 0; forwards < 2; forwards++) {
        uint32_t b = hb_node_beside(work, costs->count, a, forwards);
        if (hb_is_fixed(costs, a, b))
            continue;
        hb_cost removed = hb_edge_cost(costs, a, b);
        HB_EACH_OWN (k, costs->breadth) {
            hb_cost change = costs->neighbour_costs[list + k] - removed;
            if (change >= 0)
                break;
            uint32_t c = costs->neighbours[list + k];
            uint32_t d = hb_node_beside(work, costs->count, c, forwards);
            if (hb_is_fixed(costs, c, d))
                continue;
            change += hb_edge_cost(costs, b, d) - hb_edge_cost(costs, c, d);
            if (change < least || (change == least && least && 2 * k + forwards < move)) {
                least = change;
                move = 2 * k + forwards;
            }
        }
    }
    return (uint32_t)hb_lanes_min(least == hb_lanes_min_signed(least) ? move : HB_NONE);
}

/* The nodes whose edges have changed since they were looked at. They are the marked ones. */
typedef struct hb_waiting {
    uint32_t head, count;
} hb_waiting;

HB_BY_LANES hb_waiting hb_start_tour(const hb_population *population, const hb_pair_workspace *work,
                                     uint32_t index) {
    const uint32_t count = population->costs.count;
    hb_walk_at_random(population, work, hb_rng_key(population, 0, index));
    HB_STREAM(i, 0, count, uint32_t, node, work->order[i], work->scratch[i] = node)
    hb_lanes_sync();
    /* A reversal would turn an asymmetric tour's edges round. */
    hb_waiting waiting = {0, population->costs.directed ? 0 : count};
    return waiting;
}

/* Looks at one waiting node. */
HB_BY_LANES void hb_improve_tour(const hb_costs *costs, const hb_pair_workspace *work,
                                 hb_waiting *waiting) {
    const uint32_t count = costs->count, a = work->scratch[waiting->head];
    uint32_t move = hb_best_two_opt(costs, work, a);
    hb_lanes_sync();
    if (move == HB_NONE) {
        if (hb_lane() == 0)
            work->marks[a] = 0;
        waiting->head = hb_next_position(waiting->head, count);
        waiting->count--;
        return;
    }
    uint32_t forwards = move % 2, c = costs->neighbours[(size_t)a * HB_NEIGHBOURS + move / 2];
    uint32_t b = hb_node_beside(work, count, a, forwards);
    uint32_t d = hb_node_beside(work, count, c, forwards);
    uint32_t first = work->positions[forwards ? b : c], last = work->positions[forwards ? c : b];
    hb_lanes_sync();
    hb_reverse(work, count, first, last);
    for (uint32_t i = 0; i < 3 && hb_lane() == 0; i++) {
        uint32_t node = i == 0 ? b : i == 1 ? c : d, tail = waiting->head + waiting->count;
        if (!work->marks[node]) {
            work->marks[node] = 1;
            work->scratch[tail < count ? tail : tail - count] = node;
            waiting->count++;
        }
    }
    waiting->count = hb_from_lane(waiting->count, 0);
    hb_lanes_sync();
}

/* Measures the tour, and leaves all its edges for hb_count_gained_edges. */
HB_BY_LANES void hb_enter_tour(const hb_costs *costs, const hb_pair_workspace *work) {
    const hb_links none = {{0, 0}};
    hb_cost length = 0;
    HB_EACH_OWN (i, costs->count) {
        length +=
            hb_edge_cost(costs, work->order[i], work->order[hb_next_position(i, costs->count)]);
        work->links[i] = none;
        work->trail[i] = i;
    }
    length = hb_warp_sum(length);
    if (hb_lane() == 0) {
        work->pair->length = length;
        work->pair->touched = costs->count;
    }
    hb_lanes_sync();
}

#endif
