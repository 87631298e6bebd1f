#include "cover/partition.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

/* Choosing the next member costs a list for each candidate that is compared. */
enum { MOST_COMPARED = 12 };

/* Lists the vertices by increasing key. `counts` has a place for each key up to `highest`, and one
 * more. */
static void sort_by(const uint32_t *keys, uint32_t n, uint32_t highest, uint32_t *counts,
                    uint32_t *sorted) {
    memset(counts, 0, ((size_t)highest + 2) * sizeof *counts);
    for (uint32_t v = 0; v < n; v++)
        counts[keys[v] + 1]++;
    for (uint32_t key = 0; key < highest; key++)
        counts[key + 1] += counts[key];
    for (uint32_t v = 0; v < n; v++)
        sorted[counts[keys[v]]++] = v;
}

/* The candidate with most neighbours among the others; of equals, the one with fewest in all. */
static uint32_t choose_member(const hb_graph *graph, const uint32_t *candidates, uint32_t count,
                              const uint32_t *marks, uint32_t mark) {
    uint32_t best = candidates[0];
    uint64_t best_score = 0;
    for (uint32_t i = 0; count > 1 && i < HB_MIN(count, MOST_COMPARED); i++) {
        uint64_t shared = 0;
        HB_EACH_LISTED (u, graph, candidates[i])
            shared += marks[*u] == mark;
        const uint64_t score = shared << 32 | ~hb_degree(graph, candidates[i]);
        best = score > best_score ? candidates[i] : best;
        best_score = HB_MAX(score, best_score);
    }
    return best;
}

/* Vertices of low degree have least choice, so they start the cliques. */
static void grow_cliques(hb_partition *partition, hb_halt halt) {
    const hb_graph *graph = partition->graph;
    const uint32_t n = graph->vertices;
    uint32_t *order = partition->scratch, *marks = order + n + 2, *candidates = marks + n + 2,
             placed = 0, mark = 0;
    for (uint32_t v = 0; v < n; v++)
        marks[v] = hb_degree(graph, v);
    sort_by(marks, n, n, candidates, order);
    memset(marks, 0, n * sizeof *marks);
    hb_halt_poll poll = {halt};
    for (uint32_t i = 0; i < n && !poll.due; i++) {
        if (marks[order[i]] == NONE)
            continue;
        for (uint32_t v = order[i], lowest = 0;; lowest = mark) {
            uint32_t count = 0;
            marks[partition->members[placed++] = v] = NONE;
            hb_poll_due(&poll, (size_t)MOST_COMPARED * (1 + hb_degree(graph, v)));
            mark++;
            HB_EACH_LISTED (u, graph, v)
                if (marks[*u] >= lowest && marks[*u] != NONE)
                    marks[candidates[count++] = *u] = mark;
            if (!count)
                break;
            v = choose_member(graph, candidates, count, marks, mark);
        }
        partition->starts[++partition->count] = placed;
    }
    for (uint32_t v = 0; placed < n; v++)
        if (marks[v] != NONE) {
            partition->members[placed++] = v;
            partition->starts[++partition->count] = placed;
        }
}

bool hb_partition_open(hb_partition *partition, const hb_graph *graph, hb_halt halt,
                       hb_error *error) {
    const size_t room = (size_t)graph->vertices + 2;
    uint32_t *memory = hb_allocate(6 * room, sizeof *memory, error);
    *partition = (hb_partition){.graph = graph, .members = memory};
    if (!memory)
        return false;
    partition->starts = memory + room;
    partition->scratch = memory + 2 * room;
    grow_cliques(partition, halt);
    return true;
}

void hb_partition_close(hb_partition *partition) {
    free(partition->members);
}

/* The largest clique so far to which v could belong, or NONE. */
static uint32_t find_home(const hb_graph *graph, uint32_t v, const uint32_t *homes,
                          const uint32_t *sizes, uint32_t *seen) {
    uint32_t best = NONE;
    HB_EACH_LISTED (u, graph, v) {
        const uint32_t home = homes[*u];
        if (home != NONE && ++seen[home] == sizes[home] &&
            (best == NONE || sizes[home] > sizes[best]))
            best = home;
    }
    HB_EACH_LISTED (u, graph, v)
        if (homes[*u] != NONE)
            seen[homes[*u]] = 0;
    return best;
}

/* Taking the vertices clique by clique, in any order of cliques, opens at most one for each. */
void hb_partition_improve(hb_partition *partition) {
    const uint32_t n = partition->graph->vertices, before = partition->count;
    const uint64_t round = partition->rounds++;
    uint32_t *order = partition->scratch, *homes = order + n + 2, *sizes = homes + n + 2,
             *seen = sizes + n + 2;
    for (uint32_t c = 0; c < before; c++) {
        uint32_t size = partition->starts[c + 1] - partition->starts[c];
        homes[c] = round % 3 == 0   ? before - c
                   : round % 3 == 1 ? n - size
                                    : hb_random_below((uint32_t)hb_scramble(round << 32 | c), n);
    }
    sort_by(homes, before, n, seen, order);
    memset(homes, 0xFF, n * sizeof *homes);
    memset(seen, 0, n * sizeof *seen);
    partition->count = 0;
    for (uint32_t i = 0; i < before; i++)
        for (uint32_t at = partition->starts[order[i]]; at < partition->starts[order[i] + 1];
             at++) {
            uint32_t v = partition->members[at],
                     home = find_home(partition->graph, v, homes, sizes, seen);
            if (home == NONE)
                sizes[home = partition->count++] = 0;
            sizes[homes[v] = home]++;
        }
    sort_by(homes, n, partition->count, seen, partition->members);
    for (uint32_t c = 0; c < partition->count; c++)
        partition->starts[c + 1] = partition->starts[c] + sizes[c];
}
