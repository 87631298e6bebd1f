/* Vertices in the order of their activity, the most active first. */
#ifndef HB_COVER_HEAP_H
#define HB_COVER_HEAP_H

#include <stdint.h>

typedef struct hb_heap {
    double *activities;
    uint32_t *items;  /* counted from 1 */
    uint32_t *places; /* 0 for a vertex that is not among the items */
    uint32_t count;
} hb_heap;

static inline void hb_heap_put(hb_heap *heap, uint32_t place, uint32_t v) {
    heap->items[place] = v;
    heap->places[v] = place;
}

/* After its activity has risen. */
static inline void hb_heap_raise(hb_heap *heap, uint32_t v) {
    uint32_t place = heap->places[v];
    for (; place > 1 && heap->activities[heap->items[place / 2]] < heap->activities[v]; place /= 2)
        hb_heap_put(heap, place, heap->items[place / 2]);
    if (place)
        hb_heap_put(heap, place, v);
}

static inline void hb_heap_add(hb_heap *heap, uint32_t v) {
    if (heap->places[v])
        return;
    heap->places[v] = ++heap->count;
    hb_heap_raise(heap, v);
}

static inline uint32_t hb_heap_pop(hb_heap *heap) {
    const uint32_t top = heap->items[1], last = heap->items[heap->count--];
    uint32_t place = 1;
    for (uint32_t child = 2; child <= heap->count; child = 2 * place) {
        child += child < heap->count &&
                 heap->activities[heap->items[child + 1]] > heap->activities[heap->items[child]];
        if (heap->activities[heap->items[child]] <= heap->activities[last])
            break;
        hb_heap_put(heap, place, heap->items[child]);
        place = child;
    }
    hb_heap_put(heap, place, last);
    heap->places[top] = 0;
    return top;
}

#endif
