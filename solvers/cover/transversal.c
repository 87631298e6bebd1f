#include "cover/transversal.h"

#include "core/memory.h"
#include "cover/clauses.h"
#include "cover/heap.h"

#include <stdlib.h>

enum {
    WORK_PER_SLICE = 50000,
    CONFLICTS_PER_RESTART = 256,
    FIRST_FORGETTING = 2000,
    FORGETTING_STEP = 200
};
enum { CONFLICTS_PER_TARGET = 4096, DEEPEST_MINIMISING = 32 };

#define ACTIVITY_GROWTH 1.04

struct hb_transversal {
    hb_clauses clauses;
    hb_heap heap;
    double bump;
    uint32_t size;
    bool refuted;
    bool *wanted;     /* what each vertex was in the longest assignment without a conflict */
    uint32_t longest; /* of late */
    uint32_t *learnt, learnt_size;
    uint64_t *stamps; /* by vertex, and then by level; see `seen` */
    uint64_t conflicts, restarts, restart_at, forgettings, forget_at;
};

static void add_cliques(hb_transversal *search, const hb_partition *partition) {
    hb_clauses *clauses = &search->clauses;
    const hb_graph *graph = clauses->graph;
    for (uint32_t c = 0; c < partition->count; c++) {
        const uint32_t *members = partition->members + partition->starts[c];
        const uint32_t size = partition->starts[c + 1] - partition->starts[c];
        for (uint32_t i = 0; i < size; i++)
            search->learnt[i] = 2 * members[i];
        if (size > 1)
            hb_add_clause(clauses, search->learnt, size, 0);
        else
            hb_assign(clauses, 2 * *members, HB_NO_REASON);
    }
    for (uint32_t v = 0; graph->has_loop && v < graph->vertices; v++) {
        search->refuted |= graph->has_loop[v] && clauses->values[2 * v];
        if (graph->has_loop[v] && !clauses->values[2 * v])
            hb_assign(clauses, 2 * v + 1, HB_NO_REASON);
    }
}

hb_transversal *hb_transversal_new(const hb_partition *partition, uint64_t seed, hb_error *error) {
    const hb_graph *graph = partition->graph;
    const size_t n = graph->vertices;
    hb_transversal *search = hb_allocate(1, sizeof *search, error);
    if (!search)
        return NULL;
    *search = (hb_transversal){.heap = {hb_allocate(n, sizeof(double), error),
                                        hb_allocate(n + 1, sizeof(uint32_t), error),
                                        hb_allocate(n, sizeof(uint32_t), error)},
                               .bump = 1,
                               .size = partition->count,
                               .wanted = hb_allocate(n, sizeof(bool), error),
                               .learnt = hb_allocate(n + 1, sizeof(uint32_t), error),
                               .stamps = hb_allocate(2 * n + 1, sizeof(uint64_t), error),
                               .forget_at = FIRST_FORGETTING};
    bool ready = hb_clauses_open(&search->clauses, graph, error) && search->heap.activities &&
                 search->heap.items && search->heap.places && search->wanted && search->learnt &&
                 search->stamps;
    for (uint32_t v = 0; ready && v < n; v++) {
        search->heap.activities[v] = 1e-6 * hb_degree(graph, v) * (1 + hb_random_real(seed, 0, v));
        search->wanted[v] = true;
        hb_heap_add(&search->heap, v);
    }
    if (ready)
        add_cliques(search, partition);
    if (ready && !search->clauses.failed)
        return search;
    hb_transversal_free(search);
    return NULL;
}

void hb_transversal_free(hb_transversal *search) {
    if (!search)
        return;
    hb_clauses_close(&search->clauses);
    free(search->heap.activities);
    free(search->heap.items);
    free(search->heap.places);
    free(search->wanted);
    free(search->learnt);
    free(search->stamps);
    free(search);
}

static void backtrack(hb_transversal *search, uint32_t level) {
    hb_clauses *clauses = &search->clauses;
    for (; clauses->assigned; clauses->assigned--) {
        const uint32_t literal = clauses->trail[clauses->assigned - 1];
        if (clauses->levels[literal / 2] <= level)
            break;
        clauses->values[literal] = clauses->values[literal ^ 1] = 0;
        hb_heap_add(&search->heap, literal / 2);
    }
    clauses->propagated = HB_MIN(clauses->propagated, clauses->assigned);
    clauses->level = level;
}

static void bump(hb_transversal *search, uint32_t v) {
    if (search->bump > 1e100) {
        for (uint32_t u = 0; u < search->clauses.graph->vertices; u++)
            search->heap.activities[u] *= 1e-100;
        search->bump *= 1e-100;
    }
    search->heap.activities[v] += search->bump;
    hb_heap_raise(&search->heap, v);
}

/* The stamp of a vertex that this conflict's clause accounts for. One less marks one that it
 * cannot. */
static uint64_t seen(const hb_transversal *search) {
    return 2 * search->conflicts;
}

/* A vertex that a neighbour shut out gives way to that neighbour, which says more. */
static uint32_t cause_of(const hb_clauses *clauses, uint32_t v) {
    const uint32_t reason = clauses->reasons[v];
    return reason != HB_NO_REASON && reason >= HB_BY_NEIGHBOUR ? reason - HB_BY_NEIGHBOUR : v;
}

static uint32_t false_literal(const hb_clauses *clauses, uint32_t v) {
    return 2 * v + (clauses->values[2 * v] > 0);
}

/* Resolves back to the first vertex through which the level's decision led to the conflict. */
static void learn(hb_transversal *search, const uint32_t *literals, uint32_t size) {
    const hb_clauses *clauses = &search->clauses;
    search->learnt_size = 1;
    for (uint32_t pending = 0, at = clauses->assigned;;) {
        for (uint32_t i = 0; i < size; i++) {
            const uint32_t v = cause_of(clauses, literals[i] / 2);
            if (search->stamps[v] == seen(search) || !clauses->levels[v])
                continue;
            search->stamps[v] = seen(search);
            bump(search, v);
            if (clauses->levels[v] == clauses->level)
                pending++;
            else
                search->learnt[search->learnt_size++] = false_literal(clauses, v);
        }
        while (search->stamps[clauses->trail[--at] / 2] != seen(search))
            continue;
        search->learnt[0] = clauses->trail[at] ^ 1;
        if (!--pending)
            return;
        const hb_clause *reason = hb_clause_at(clauses, clauses->reasons[clauses->trail[at] / 2]);
        literals = reason->literals + 1;
        size = reason->size - 1;
    }
}

/* Whether the clause's other literals imply this vertex's. */
static bool is_implied(hb_transversal *search, uint32_t v, int depth) {
    const hb_clauses *clauses = &search->clauses;
    if (clauses->reasons[v] == HB_NO_REASON || depth == DEEPEST_MINIMISING)
        return false;
    const hb_clause *reason = hb_clause_at(clauses, clauses->reasons[v]);
    for (uint32_t i = 1; i < reason->size; i++) {
        const uint32_t u = cause_of(clauses, reason->literals[i] / 2);
        if (search->stamps[u] < seen(search) - 1)
            search->stamps[u] =
                seen(search) - (clauses->levels[u] && !is_implied(search, u, depth + 1));
        if (search->stamps[u] != seen(search))
            return false;
    }
    return true;
}

/* Drops implied literals, and puts the latest of the others second. Returns the glue. */
static uint32_t tidy_learnt(hb_transversal *search) {
    const uint32_t *levels = search->clauses.levels;
    uint64_t *level_stamps = search->stamps + search->clauses.graph->vertices;
    uint32_t *learnt = search->learnt, kept = 1, glue = 1;
    for (uint32_t i = 1; i < search->learnt_size; i++) {
        const uint32_t literal = learnt[i], level = levels[literal / 2];
        if (is_implied(search, literal / 2, 0))
            continue;
        glue += level_stamps[level] != seen(search);
        level_stamps[level] = seen(search);
        const bool latest = kept == 1 || level > levels[learnt[1] / 2];
        learnt[kept++] = latest ? learnt[1] : literal;
        learnt[1] = latest ? literal : learnt[1];
    }
    search->learnt_size = kept;
    return glue;
}

static void resolve_conflict(hb_transversal *search, const uint32_t *literals, uint32_t size) {
    hb_clauses *clauses = &search->clauses;
    if (++search->conflicts % CONFLICTS_PER_TARGET == 0)
        search->longest = 0;
    learn(search, literals, size);
    const uint32_t glue = tidy_learnt(search);
    backtrack(search, clauses->level - 1);
    for (uint32_t i = 0; clauses->assigned > search->longest && i < clauses->assigned; i++)
        search->wanted[clauses->trail[i] / 2] = clauses->trail[i] % 2 == 0;
    search->longest = HB_MAX(search->longest, clauses->assigned);
    const bool unit = search->learnt_size == 1;
    backtrack(search, unit ? 0 : clauses->levels[search->learnt[1] / 2]);
    hb_assign(clauses, search->learnt[0],
              unit ? HB_NO_REASON
                   : hb_add_clause(clauses, search->learnt, search->learnt_size, glue));
    search->bump *= ACTIVITY_GROWTH;
}

/* Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ... */
static uint64_t luby(uint64_t term) {
    const unsigned digits = 64 - (unsigned)__builtin_clzll(term);
    const uint64_t half = (uint64_t)1 << (digits - 1);
    return term == 2 * half - 1 ? half : luby(term - half + 1);
}

static void restart_if_due(hb_transversal *search) {
    if (search->conflicts >= search->restart_at) {
        backtrack(search, 0);
        search->restart_at = search->conflicts + CONFLICTS_PER_RESTART * luby(++search->restarts);
    }
    if (search->conflicts >= search->forget_at) {
        backtrack(search, 0);
        hb_forget_clauses(&search->clauses);
        search->forget_at =
            search->conflicts + FIRST_FORGETTING + FORGETTING_STEP * ++search->forgettings;
    }
}

bool hb_transversal_advance(hb_transversal *search, hb_best_set *best) {
    hb_clauses *clauses = &search->clauses;
    const uint32_t n = clauses->graph->vertices;
    for (uint64_t until = clauses->work + WORK_PER_SLICE;
         clauses->work < until && !search->refuted;) {
        uint32_t size, v;
        const uint32_t *violated = hb_propagate(clauses, &size);
        if (clauses->failed)
            return false;
        search->refuted = violated && !clauses->level;
        if (violated) {
            if (clauses->level)
                resolve_conflict(search, violated, size);
            continue;
        }
        if (clauses->assigned == n) {
            for (v = 0; v < n; v++)
                search->wanted[v] = clauses->values[2 * v] > 0;
            hb_offer_set(best, search->wanted, search->size);
            return true;
        }
        restart_if_due(search);
        while (clauses->values[2 * (v = hb_heap_pop(&search->heap))])
            continue;
        clauses->level++;
        hb_assign(clauses, 2 * v + !search->wanted[v], HB_NO_REASON);
    }
    if (search->refuted)
        hb_offer_bound(best, search->size - 1);
    return !clauses->failed;
}
