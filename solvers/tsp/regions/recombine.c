/* Recombines two tours as partition crossover does (Whitley, Hains and Howe, 2009): the edges in
 * which they differ fall into connected sets, and each set is taken from the tour in which it is
 * cheaper.
 *
 * Here any choice is allowed that leaves one tour, which is tested by walking it. */
#include "tsp/regions/recombine.h"

/* Sets that break the tour alone are tried in pairs, up to so many. */
enum { MOST_PAIRED = 24 };

/* Each try walks the whole region while other threads wait, so their steps are limited. */
enum { MOST_STEPS = 1 << 21 };

static int by_falling_gain(const void *a, const void *b) {
    const hb_edge_set *x = a, *y = b;
    return x->gain != y->gain ? (x->gain < y->gain) - (x->gain > y->gain)
                              : (x->first > y->first) - (x->first < y->first);
}

static bool differs(hb_links a, hb_links b) {
    return !hb_is_linked(a, b.node[0]) || !hb_is_linked(a, b.node[1]);
}

bool hb_recombination_open(hb_recombination *parents, const hb_costs *costs, const hb_links *first,
                           hb_links *second, hb_arena *arena) {
    *parents = (hb_recombination){costs->count, 0, second, HB_NEW(arena, uint32_t, costs->count),
                                  HB_NEW(arena, hb_edge_set, costs->count / 2)};
    bool *seen = HB_NEW(arena, bool, costs->count);
    for (uint32_t start = 0, end = 0; seen && start < costs->count; start++) {
        if (seen[start] || !differs(first[start], second[start]))
            continue;
        hb_edge_set found = {0, end};
        seen[parents->nodes[end++] = start] = true;
        for (uint32_t i = found.first; i < end; i++)
            for (uint32_t k = 0, node = parents->nodes[i]; k < 4; k++) {
                const uint32_t other = (k < 2 ? first : second)[node].node[k % 2];
                if (hb_is_linked((k < 2 ? second : first)[node], other))
                    continue;
                found.gain +=
                    other < node ? 0 : (k < 2 ? 1 : -1) * hb_edge_cost(costs, node, other);
                if (!seen[other])
                    seen[parents->nodes[end++] = other] = true;
            }
        found.end = end;
        parents->sets[parents->count++] = found;
    }
    if (seen)
        qsort(parents->sets, parents->count, sizeof(hb_edge_set), by_falling_gain);
    return seen;
}

typedef struct child {
    hb_recombination *parents;
    const hb_surroundings *outside;
    hb_links *links;
    hb_cost gain;
    uint32_t tries; /* that are left */
} child;

static bool is_tour(const child *made) {
    uint32_t count = 1;
    for (hb_walker at = {made->links[0].node[0], 0};
         (at = hb_walk_on(made->outside, made->links, at)).node;)
        count++;
    return count == made->parents->size;
}

static hb_cost gain_of_toggling(const hb_edge_set *set) {
    return set->taken ? -set->gain : set->gain;
}

static void toggle(child *made, hb_edge_set *set) {
    made->gain += gain_of_toggling(set);
    set->taken = !set->taken;
    for (const uint32_t *node = made->parents->nodes + set->first;
         node < made->parents->nodes + set->end; node++) {
        const hb_links held = made->links[*node];
        made->links[*node] = made->parents->other[*node];
        made->parents->other[*node] = held;
    }
}

/* Takes just the sets that gain at least so much. */
static void take_from(child *made, hb_cost least) {
    for (hb_edge_set *set = made->parents->sets; set < made->parents->sets + made->parents->count;
         set++)
        if (set->taken != (set->gain >= least))
            toggle(made, set);
}

/* `second` may be NULL. */
static bool try_toggling(child *made, hb_edge_set *first, hb_edge_set *second) {
    if (!made->tries)
        return false;
    made->tries--;
    for (int undone = 0; undone < 2; undone++) {
        toggle(made, first);
        if (second)
            toggle(made, second);
        if (!undone && is_tour(made))
            return true;
    }
    return false;
}

hb_cost hb_recombine(hb_recombination *parents, const hb_surroundings *outside, hb_links *first) {
    child made = {parents, outside, first, 0, MOST_STEPS / parents->size + 1};
    take_from(&made, 0);
    if (is_tour(&made))
        return made.gain;
    take_from(&made, INT64_MIN);
    if (made.gain < 0 || !is_tour(&made))
        take_from(&made, INT64_MAX);
    hb_edge_set *breaking[MOST_PAIRED];
    uint32_t count = 0;
    for (hb_edge_set *set = parents->sets; set < parents->sets + parents->count; set++)
        if (gain_of_toggling(set) > 0 && !try_toggling(&made, set, NULL) && count < MOST_PAIRED)
            breaking[count++] = set;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = i + 1; k < count && gain_of_toggling(breaking[i]) > 0; k++)
            if (gain_of_toggling(breaking[i]) + gain_of_toggling(breaking[k]) > 0)
                try_toggling(&made, breaking[i], breaking[k]);
    return made.gain;
}
