/* A tour in which a path is reversed in about the square root of the nodes' number of steps: a
 * two-level list (Fredman and others, 1995).
 *
 * Here the nodes lie in one array, which is cut into segments as reversals need it. Once there are
 * too many segments, the array is written afresh. */
#ifndef HB_TSP_LK_TWO_LEVEL_H
#define HB_TSP_LK_TWO_LEVEL_H

#include "base/memory.h"

typedef struct hb_list_segment {
    int32_t first, last; /* indices, in the tour's direction */
    int32_t step;        /* from one to the next: 1 or -1 */
    int32_t base;        /* a node's position is base + step * index */
    uint32_t rank;
} hb_list_segment;

typedef struct hb_list_place {
    int32_t index;
    uint32_t segment;
} hb_list_place;

typedef struct hb_two_level_list {
    uint32_t count, segment_count, most_segments;
    uint32_t *nodes, *spare; /* by index */
    hb_list_place *places;   /* by node */
    hb_list_segment *segments;
    uint32_t *sequence; /* the segments by rank */
} hb_two_level_list;

bool hb_list_open(hb_two_level_list *list, const uint32_t *order, uint32_t count, hb_arena *arena);
void hb_list_write(const hb_two_level_list *list, uint32_t *order);

/* Replaces the edges ab and cd, which run the same way, by ac and bd. The tour as a whole may turn
 * round. */
void hb_list_exchange(hb_two_level_list *list, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

static inline uint32_t hb_list_position(const hb_two_level_list *list, uint32_t node) {
    const hb_list_place place = list->places[node];
    const hb_list_segment *segment = &list->segments[place.segment];
    return (uint32_t)(segment->base + segment->step * place.index);
}

static inline uint32_t hb_list_beside(const hb_two_level_list *list, uint32_t node, bool forwards) {
    const hb_list_place place = list->places[node];
    const hb_list_segment *segment = &list->segments[place.segment];
    const int32_t next = place.index + (2 * forwards - 1) * segment->step;
    /* Tested so that only the rare outcome needs a branch. */
    if ((int64_t)(next - segment->first) * (next - segment->last) <= 0)
        return list->nodes[next];
    const uint32_t rank = segment->rank, last = list->segment_count - 1;
    segment = &list->segments[list->sequence[forwards ? (rank < last ? rank + 1 : 0)
                                                      : (rank ? rank - 1 : last)]];
    return list->nodes[forwards ? segment->first : segment->last];
}

#endif
