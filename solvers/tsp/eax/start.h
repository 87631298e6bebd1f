/* A starting tour: a random walk over the neighbour lists, taken to a 2-opt optimum. */
#ifndef HB_TSP_EAX_START_H
#define HB_TSP_EAX_START_H

#include "tsp/eax/herd.h"

/* The walk passes over each free neighbour with this chance. Its tours then breed as well as those
 * from a shuffle, and are far quicker to improve. With no chance they are too much alike. */
enum { HB_SKIPPED_PER_CENT = 40 };

/* The first of a node's neighbours that is not marked, after `skipped` others; or the last such. */
HB_BY_LANES uint32_t hb_unvisited_neighbour(const hb_atlas *atlas, const uint8_t *visited,
                                            uint32_t node, uint32_t skipped) {
    const uint32_t *neighbours = atlas->neighbours + (size_t)node * HB_NEIGHBOURS;
    uint32_t chosen = HB_NOWHERE;
    HB_EACH_TOGETHER(k, atlas->breadth) {
        uint32_t other = neighbours[k];
        for (uint32_t votes = hb_ballot(k < atlas->breadth && !visited[other]); votes;
             votes &= votes - 1) {
            chosen = hb_from_lane(other, hb_lowest_bit(votes));
            if (!skipped--)
                return chosen;
        }
    }
    return chosen;
}

/* Places are numbered so that the next one is fairly near. A table has to be read. */
HB_BY_LANES uint32_t hb_unvisited_node(const hb_atlas *atlas, const uint8_t *visited,
                                       uint32_t node) {
    hb_cost least = INT64_MAX;
    uint64_t nearest = UINT64_MAX;
    HB_EACH_TOGETHER(steps, atlas->count) {
        uint32_t other = node + steps < atlas->count ? node + steps : node + steps - atlas->count;
        bool allowed = steps < atlas->count && !visited[other] && !(atlas->directed && other & 1);
        hb_cost cost = !allowed ? INT64_MAX : atlas->table ? hb_leg(atlas, node, other) : 0;
        nearest = cost < least ? hb_ranked(steps, other) : nearest;
        least = HB_MIN(cost, least);
        if (!atlas->table && hb_ballot(allowed))
            break;
    }
    return (uint32_t)hb_lanes_least(least == hb_lanes_least_signed(least) ? nearest : UINT64_MAX);
}

HB_BY_LANES void hb_walk_at_random(const hb_herd *herd, const hb_stall *stall, uint64_t dice) {
    const hb_atlas *atlas = &herd->atlas;
    uint32_t node = hb_roll(dice, 0, atlas->count) & ~(uint32_t)atlas->directed;
    HB_EACH_OWN (i, atlas->count)
        stall->marks[i] = 0;
    for (uint32_t position = 0;; position++) {
        hb_lanes_meet();
        if (hb_lane() == 0) {
            stall->order[position] = node;
            stall->positions[node] = position;
            stall->marks[node] = 1;
        }
        hb_lanes_meet();
        if (position + 1 == atlas->count)
            return;
        if (atlas->directed && position % 2 == 0) {
            node++;
            continue;
        }
        uint32_t skipped = 0;
        while (skipped + 1 < HB_NEIGHBOURS &&
               hb_roll(dice, (uint64_t)position * HB_NEIGHBOURS + skipped + 1, 100) <
                   HB_SKIPPED_PER_CENT)
            skipped++;
        uint32_t next = hb_unvisited_neighbour(atlas, stall->marks, node, skipped);
        node = next != HB_NOWHERE ? next : hb_unvisited_node(atlas, stall->marks, node);
    }
}

/* Reverses the positions from `first` to `last`, or all the others if they are fewer. */
HB_BY_LANES void hb_reverse(const hb_stall *stall, uint32_t count, uint32_t first, uint32_t last) {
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
        uint32_t a = stall->order[left], b = stall->order[right];
        stall->order[left] = b;
        stall->order[right] = a;
        stall->positions[b] = left;
        stall->positions[a] = right;
    }
}

HB_BY_LANES uint32_t hb_node_beside(const hb_stall *stall, uint32_t count, uint32_t node,
                                    uint32_t forwards) {
    uint32_t at = stall->positions[node];
    return stall->order[forwards ? hb_next_position(at, count) : hb_previous_position(at, count)];
}

/* The best move that joins `a` to a neighbour, as twice its place in the list plus its direction;
 * or HB_NOWHERE. */
HB_BY_LANES uint32_t hb_best_two_opt(const hb_atlas *atlas, const hb_stall *stall, uint32_t a) {
    const size_t list = (size_t)a * HB_NEIGHBOURS;
    hb_cost least = 0;
    uint32_t move = HB_NOWHERE;
    for (uint32_t forwards = 0; forwards < 2; forwards++) {
        uint32_t b = hb_node_beside(stall, atlas->count, a, forwards);
        hb_cost removed = hb_leg(atlas, a, b);
        HB_EACH_OWN (k, atlas->breadth) {
            hb_cost change = atlas->neighbour_costs[list + k] - removed;
            if (change >= 0)
                break;
            uint32_t c = atlas->neighbours[list + k];
            uint32_t d = hb_node_beside(stall, atlas->count, c, forwards);
            change += hb_leg(atlas, b, d) - hb_leg(atlas, c, d);
            if (change < least || (change == least && least && 2 * k + forwards < move)) {
                least = change;
                move = 2 * k + forwards;
            }
        }
    }
    return (uint32_t)hb_lanes_least(least == hb_lanes_least_signed(least) ? move : HB_NOWHERE);
}

/* The nodes whose edges have changed since they were looked at. They are the marked ones. */
typedef struct hb_waiting {
    uint32_t head, count;
} hb_waiting;

HB_BY_LANES hb_waiting hb_start_tour(const hb_herd *herd, const hb_stall *stall, uint32_t index) {
    const uint32_t count = herd->atlas.count;
    hb_walk_at_random(herd, stall, hb_herd_dice(herd, 0, index));
    HB_STREAM(i, 0, count, uint32_t, node, stall->order[i], stall->scratch[i] = node)
    hb_lanes_meet();
    /* A reversal would turn an asymmetric tour's edges round. */
    hb_waiting waiting = {0, herd->atlas.directed ? 0 : count};
    return waiting;
}

/* Looks at one waiting node. */
HB_BY_LANES void hb_improve_tour(const hb_atlas *atlas, const hb_stall *stall,
                                 hb_waiting *waiting) {
    const uint32_t count = atlas->count, a = stall->scratch[waiting->head];
    uint32_t move = hb_best_two_opt(atlas, stall, a);
    hb_lanes_meet();
    if (move == HB_NOWHERE) {
        if (hb_lane() == 0)
            stall->marks[a] = 0;
        waiting->head = hb_next_position(waiting->head, count);
        waiting->count--;
        return;
    }
    uint32_t forwards = move % 2, c = atlas->neighbours[(size_t)a * HB_NEIGHBOURS + move / 2];
    uint32_t b = hb_node_beside(stall, count, a, forwards);
    uint32_t d = hb_node_beside(stall, count, c, forwards);
    uint32_t first = stall->positions[forwards ? b : c], last = stall->positions[forwards ? c : b];
    hb_lanes_meet();
    hb_reverse(stall, count, first, last);
    for (uint32_t i = 0; i < 3 && hb_lane() == 0; i++) {
        uint32_t node = i == 0 ? b : i == 1 ? c : d, tail = waiting->head + waiting->count;
        if (!stall->marks[node]) {
            stall->marks[node] = 1;
            stall->scratch[tail < count ? tail : tail - count] = node;
            waiting->count++;
        }
    }
    waiting->count = hb_from_lane(waiting->count, 0);
    hb_lanes_meet();
}

/* Measures the tour, and leaves all its edges for hb_count_gained_edges. */
HB_BY_LANES void hb_enter_tour(const hb_atlas *atlas, const hb_stall *stall) {
    const hb_links none = {{0, 0}};
    hb_cost length = 0;
    HB_EACH_OWN (i, atlas->count) {
        length += hb_leg(atlas, stall->order[i], stall->order[hb_next_position(i, atlas->count)]);
        stall->links[i] = none;
        stall->trail[i] = i;
    }
    length = hb_warp_sum(length);
    if (hb_lane() == 0) {
        stall->pair->length = length;
        stall->pair->touched = atlas->count;
    }
    hb_lanes_meet();
}

#endif
