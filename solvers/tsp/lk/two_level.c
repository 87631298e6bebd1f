#include "tsp/lk/two_level.h"

#include <math.h>

/* Up to so many nodes of one segment are reversed in the array itself. */
enum { LONGEST_SWAPPED = 96 };

static void lay_out(hb_two_level_list *list) {
    const uint32_t pieces = list->most_segments / 4 + 1, size = (list->count - 1) / pieces + 1;
    list->segment_count = 0;
    for (uint32_t first = 0; first < list->count; first += size) {
        const uint32_t rank = list->segment_count++, end = HB_MIN(first + size, list->count);
        list->segments[rank] = (hb_list_segment){(int32_t)first, (int32_t)end - 1, 1, 0, rank};
        list->sequence[rank] = rank;
        for (uint32_t i = first; i < end; i++)
            list->places[list->nodes[i]] = (hb_list_place){(int32_t)i, rank};
    }
}

bool hb_list_open(hb_two_level_list *list, const uint32_t *order, uint32_t count, hb_arena *arena) {
    const uint32_t most = 8 + (uint32_t)(1.5 * sqrt(count));
    *list = (hb_two_level_list){count,
                                0,
                                most,
                                HB_NEW(arena, uint32_t, count),
                                HB_NEW(arena, uint32_t, count),
                                HB_NEW(arena, hb_list_place, count),
                                HB_NEW(arena, hb_list_segment, most),
                                HB_NEW(arena, uint32_t, most)};
    if (arena->failed)
        return false;
    memcpy(list->nodes, order, count * sizeof *order);
    lay_out(list);
    return true;
}

void hb_list_write(const hb_two_level_list *list, uint32_t *order) {
    for (uint32_t rank = 0; rank < list->segment_count; rank++) {
        const hb_list_segment segment = list->segments[list->sequence[rank]];
        for (int32_t i = segment.first; i != segment.last + segment.step; i += segment.step)
            *order++ = list->nodes[i];
    }
}

/* Makes a segment begin at that index of it, and returns that segment's rank. */
static uint32_t split(hb_two_level_list *list, uint32_t number, int32_t index) {
    const hb_list_segment whole = list->segments[number];
    if (index == whole.first || index == whole.last + whole.step)
        return whole.rank + (index != whole.first);
    const uint32_t added = list->segment_count++;
    for (uint32_t rank = added; rank > whole.rank + 1; rank--)
        list->segments[list->sequence[rank] = list->sequence[rank - 1]].rank = rank;
    /* The shorter part gets the new number. */
    const bool front_is_new = abs(index - whole.first) <= abs(whole.last - index);
    const uint32_t front = front_is_new ? added : number, back = front_is_new ? number : added;
    list->segments[added] = whole;
    list->segments[front].last = index - whole.step;
    list->segments[back].first = index;
    list->segments[back].rank++;
    list->sequence[whole.rank] = front;
    list->sequence[whole.rank + 1] = back;
    const hb_list_segment moved = list->segments[added];
    for (int32_t i = HB_MIN(moved.first, moved.last); i <= HB_MAX(moved.first, moved.last); i++)
        list->places[list->nodes[i]].segment = added;
    return whole.rank + 1;
}

static void swap_nodes(hb_two_level_list *list, int32_t low, int32_t high) {
    for (; low < high; low++, high--) {
        const uint32_t a = list->nodes[low], b = list->nodes[high];
        list->places[list->nodes[low] = b].index = low;
        list->places[list->nodes[high] = a].index = high;
    }
}

/* The path must not pass the last position. */
static void reverse(hb_two_level_list *list, uint32_t first, uint32_t last) {
    const hb_list_place from = list->places[first], to = list->places[last];
    if (from.segment == to.segment && abs(from.index - to.index) < LONGEST_SWAPPED) {
        swap_nodes(list, HB_MIN(from.index, to.index), HB_MAX(from.index, to.index));
        return;
    }
    const int32_t mirror = (int32_t)(hb_list_position(list, first) + hb_list_position(list, last));
    const uint32_t low = split(list, from.segment, from.index), ending = list->places[last].segment;
    const uint32_t end = split(list, ending, to.index + list->segments[ending].step);
    for (uint32_t i = low, j = end - 1; i < j; i++, j--) {
        const uint32_t held = list->sequence[i];
        list->sequence[i] = list->sequence[j];
        list->sequence[j] = held;
    }
    for (uint32_t rank = low; rank < end; rank++) {
        hb_list_segment *segment = &list->segments[list->sequence[rank]];
        *segment = (hb_list_segment){segment->last, segment->first, -segment->step,
                                     mirror - segment->base, rank};
    }
}

void hb_list_exchange(hb_two_level_list *list, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    if (list->segment_count + 2 > list->most_segments) {
        uint32_t *written = list->spare;
        hb_list_write(list, written);
        list->spare = list->nodes;
        list->nodes = written;
        lay_out(list);
    }
    const bool forwards = hb_list_beside(list, a, true) == b;
    const uint32_t first = forwards ? b : c, last = forwards ? c : b;
    if (hb_list_position(list, first) <= hb_list_position(list, last))
        reverse(list, first, last);
    else
        reverse(list, forwards ? d : a, forwards ? a : d);
}
