/* Finds a sequence of edge exchanges that shortens a tour, by the variable-depth search of Lin and
 * Kernighan (1973).
 *
 * Cutting an edge leaves a path from its head to its tail. Each step joins the head to a candidate
 * and cuts an edge there, which gives the path a new head. If that edge lies beyond the candidate,
 * the step goes on with a third exchange, as Or-opt does. Only such steps suit asymmetric costs.
 *
 * Most searches fail, so here they never touch the tour. The path is the tour with a short list of
 * reversals, through which a node's place is worked out when it is needed. */
#include "tsp/lk/chain.h"

#include "base/avx2.h"

/* How many steps are tried at each of the first depths. After those it is one. */
static const uint8_t breadths[] = {5, 3, 2};

enum { DEEPEST = 25, OR_BREADTH = 3 };

typedef struct reversal {
    int32_t first, end;
} reversal;

typedef struct chain {
    hb_lk_tour *tour;
    uint32_t tail, origin; /* the second is the first head's position */
    bool forwards;         /* from the first head, the path runs as the tour does */
    uint32_t count, best_count;
    hb_cost best_gain;
    reversal reversals[HB_MOST_EXCHANGES];
    hb_exchange *exchanges;
} chain;

typedef int32_t per_candidate __attribute__((vector_size(HB_FEW_NEIGHBOURS * sizeof(int32_t))));

/* The candidates' places in the path, and -1 where it runs through them against the tour. */
typedef struct places {
    per_candidate at, against;
} places;

/* Joins the head to `joined`, and cuts the edge from there to `freed`. */
typedef struct step {
    uint32_t joined, freed, at;
    bool beyond; /* that edge lies further along the path */
    bool side;   /* it follows `joined` in the tour */
} step;

typedef struct steps {
    uint32_t count;
    hb_cost gains[2 * HB_FEW_NEIGHBOURS];
    step all[2 * HB_FEW_NEIGHBOURS];
} steps;

bool hb_lk_tour_open(hb_lk_tour *tour, const hb_costs *costs, const uint32_t *order,
                     hb_arena *arena) {
    *tour = (hb_lk_tour){*costs, .candidates = HB_NEW(arena, hb_few_candidates, costs->count),
                         .cut = HB_NEW(arena, uint8_t, costs->count)};
    return hb_list_open(&tour->list, order, costs->count, arena);
}

HB_INLINE const hb_few_candidates *candidates_of(hb_lk_tour *tour, uint32_t node) {
    hb_few_candidates *own = &tour->candidates[node];
    if (!own->count)
        hb_choose_few_candidates(&tour->costs, node, own);
    return own;
}

HB_INLINE void locate(const chain *path, const hb_few_candidates *near, places *found) {
#define POSITION(k) (int32_t) hb_list_position(&path->tour->list, near->nodes[k])
    per_candidate at = {POSITION(0), POSITION(1), POSITION(2), POSITION(3),
                        POSITION(4), POSITION(5), POSITION(6), POSITION(7)};
    per_candidate against = (per_candidate){0} - !path->forwards;
    at = ((at - (int32_t)path->origin) ^ against) - against;
    at += (at < 0) & (int32_t)path->tour->costs.count;
    for (const reversal *each = path->reversals; each < path->reversals + path->count; each++) {
        const per_candidate inside = (at >= each->first) & (at < each->end);
        at += inside & (each->first + each->end - 1 - 2 * at);
        against ^= inside;
    }
    *found = (places){at, against};
}

/* Lists the steps that leave a gain above `least` when the edge is added, and that join a node from
 * `first` up to `end` in the path. An edge that the chain has added stays. The loop has few
 * branches, since none of them could be predicted. */
HB_INLINE void list_steps(const chain *path, uint32_t head, hb_cost gain, hb_cost least,
                          int32_t first, int32_t end, bool also_beyond, steps *found) {
    hb_lk_tour *tour = path->tour;
    const hb_few_candidates *near = candidates_of(tour, head);
    uint32_t promising = 0, count = 0;
    for (uint32_t k = 0; k < HB_FEW_NEIGHBOURS; k++)
        promising |= (uint32_t)(near->costs[k] < gain - least) << k;
    places where;
    if (promising)
        locate(path, near, &where);
    for (; promising; promising &= promising - 1)
        for (int beyond = 0, k = __builtin_ctz(promising); beyond <= also_beyond; beyond++) {
            const bool side = (where.against[k] & 1) ^ beyond;
            const uint32_t joined = near->nodes[k],
                           freed = hb_list_beside(&tour->list, joined, side);
            found->all[count] = (step){joined, freed, (uint32_t)where.at[k], beyond, side};
            found->gains[count] = gain - near->costs[k] + hb_edge_cost(&tour->costs, joined, freed);
            count += (uint32_t)((where.at[k] >= first) & (where.at[k] < end) &
                                !(tour->cut[joined] >> side & 1) &
                                !hb_is_fixed(&tour->costs, joined, freed));
        }
    found->count = count;
}

/* Takes the best step off the list, and returns its gain. */
HB_INLINE hb_cost take_best(steps *found, step *taken) {
    uint32_t best = 0;
    hb_cost gain = found->gains[0];
    for (uint32_t i = 1; i < found->count; i++) {
        best = found->gains[i] > gain ? i : best;
        gain = HB_MAX(found->gains[i], gain);
    }
    *taken = found->all[best];
    found->all[best] = found->all[--found->count];
    found->gains[best] = found->gains[found->count];
    return gain;
}

HB_INLINE void toggle_cut(const chain *path, const step *made) {
    path->tour->cut[made->joined] ^= (uint8_t)(1 << made->side);
    path->tour->cut[made->freed] ^= (uint8_t)(1 << !made->side);
}

HB_INLINE void push(chain *path, uint32_t first, uint32_t end, hb_exchange exchange) {
    path->reversals[path->count] = (reversal){(int32_t)first, (int32_t)end};
    path->exchanges[path->count++] = exchange;
}

typedef void extension(chain *path, uint32_t head, hb_cost gain, uint32_t depth);

/* The first step has closed the path's front into a cycle, which the second opens elsewhere. */
HB_INLINE void try_or_step(chain *path, uint32_t head, step first, hb_cost gain, uint32_t depth,
                           extension *extend) {
    const uint32_t end = first.at + 1, count = path->count, tail = path->tail;
    steps found;
    list_steps(path, first.freed, gain, 0, 0, (int32_t)end, true, &found);
    for (uint32_t left = depth ? 1 : OR_BREADTH; left && found.count;
         left = path->best_gain ? 0 : left - 1) {
        step second;
        gain = take_best(&found, &second);
        if (second.beyond) {
            push(path, 0, second.at + 1, (hb_exchange){tail, head, second.joined, second.freed});
            push(path, 0, end, (hb_exchange){tail, second.joined, first.joined, first.freed});
            push(path, 0, end - second.at - 1,
                 (hb_exchange){tail, first.joined, second.freed, head});
        } else {
            push(path, 0, second.at, (hb_exchange){tail, head, second.freed, second.joined});
            push(path, second.at, end,
                 (hb_exchange){head, second.joined, first.joined, first.freed});
        }
        toggle_cut(path, &second);
        extend(path, second.freed, gain, depth + 2);
        toggle_cut(path, &second);
        path->count = count;
    }
}

/* `gain` is what the cut edges cost, less the added ones. An improvement is followed as far as it
 * goes, but then no other step is tried. */
HB_INLINE void extend_with(chain *path, uint32_t head, hb_cost gain, uint32_t depth,
                           extension *extend) {
    const hb_costs *costs = &path->tour->costs;
    const hb_cost closed = gain - hb_edge_cost(costs, head, path->tail);
    if (closed > path->best_gain) {
        path->best_gain = closed;
        path->best_count = path->count;
    }
    if (depth >= DEEPEST || path->count + 3 > HB_MOST_EXCHANGES)
        return;
    steps found;
    list_steps(path, head, gain, path->best_gain, 2, (int32_t)costs->count - 1,
               !depth || costs->directed, &found);
    for (uint32_t left = depth < HB_COUNT(breadths) ? breadths[depth] : 1; left && found.count;
         left = path->best_gain ? 0 : left - 1) {
        step next;
        gain = take_best(&found, &next);
        toggle_cut(path, &next);
        if (next.beyond) {
            try_or_step(path, head, next, gain, depth, extend);
        } else {
            push(path, 0, next.at, (hb_exchange){path->tail, head, next.freed, next.joined});
            extend(path, next.freed, gain, depth + 1);
            path->count--;
        }
        toggle_cut(path, &next);
    }
}

static void extend_anywhere(chain *path, uint32_t head, hb_cost gain, uint32_t depth) {
    extend_with(path, head, gain, depth, extend_anywhere);
}

HB_WITH_AVX2 static void extend_with_avx2(chain *path, uint32_t head, hb_cost gain,
                                          uint32_t depth) {
    extend_with(path, head, gain, depth, extend_with_avx2);
}

void hb_find_lk_move(hb_lk_tour *tour, uint32_t node, hb_lk_move *move) {
    chain path;
    path.tour = tour;
    path.origin = hb_list_position(&tour->list, node);
    path.exchanges = move->exchanges;
    path.best_gain = path.count = path.best_count = 0;
    for (int side = 0; side < 2 && !path.best_gain; side++) {
        path.forwards = side;
        path.tail = hb_list_beside(&tour->list, node, !side);
        if (hb_is_fixed(&tour->costs, node, path.tail))
            continue;
        const step opening = {node, path.tail, .side = !side};
        toggle_cut(&path, &opening);
        HB_DISPATCH(extend)(&path, node, hb_edge_cost(&tour->costs, node, path.tail), 0);
        toggle_cut(&path, &opening);
    }
    move->gain = path.best_gain;
    move->count = path.best_count;
}
