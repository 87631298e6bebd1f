/* Box b covers a stretch of the places, and boxes 2b and 2b + 1 its halves. */
#include "tsp/eax/kd_tree.h"

#include "core/memory.h"
#include "core/random.h"

#include <math.h>

enum { LEAF_PLACES = 12 };

typedef struct hb_kd_box {
    hb_place low, high;
} box;

typedef struct builder {
    hb_place *places;
    uint32_t *labels;
    box *boxes;
    hb_halt halt;
} builder;

static double along(hb_place place, int axis) {
    return axis == 0 ? place.x : axis == 1 ? place.y : place.z;
}

static void swap(builder *state, int64_t i, int64_t j) {
    hb_place place = state->places[i];
    uint32_t label = state->labels[i];
    state->places[i] = state->places[j];
    state->labels[i] = state->labels[j];
    state->places[j] = place;
    state->labels[j] = label;
}

/* Hoare's selection. The pivot is scattered, because files often list their cities in patterns. */
static void split_at(builder *state, int64_t first, int64_t middle, int64_t last, int axis) {
    while (first < last) {
        uint64_t draw = hb_scramble((uint64_t)(first << 32 | last)) % (uint64_t)(last - first + 1);
        double pivot = along(state->places[first + (int64_t)draw], axis);
        int64_t i = first, j = last;
        while (i <= j) {
            while (along(state->places[i], axis) < pivot)
                i++;
            while (along(state->places[j], axis) > pivot)
                j--;
            if (i <= j)
                swap(state, i++, j--);
        }
        first = j < middle ? i : first;
        last = middle < i ? j : last;
    }
}

static void build(builder *state, size_t index, uint32_t first, uint32_t end) {
    if (end - first >= HB_WORK_BETWEEN_POLLS && hb_halt_due(state->halt))
        return;
    hb_place low = state->places[first], high = low;
    for (uint32_t i = first; i < end; i++) {
        hb_place at = state->places[i];
        low = (hb_place){HB_MIN(low.x, at.x), HB_MIN(low.y, at.y), HB_MIN(low.z, at.z)};
        high = (hb_place){HB_MAX(high.x, at.x), HB_MAX(high.y, at.y), HB_MAX(high.z, at.z)};
    }
    state->boxes[index] = (box){low, high};
    if (end - first <= LEAF_PLACES)
        return;
    hb_place sides = {high.x - low.x, high.y - low.y, high.z - low.z};
    int axis = sides.z > HB_MAX(sides.x, sides.y) ? 2 : sides.y > sides.x;
    uint32_t middle = (first + end) / 2;
    split_at(state, first, middle, end - 1, axis);
    build(state, 2 * index, first, middle);
    build(state, 2 * index + 1, middle, end);
}

bool hb_kd_tree_build(hb_kd_tree *tree, hb_place *places, uint32_t *labels, uint32_t count,
                      hb_halt halt, hb_error *error) {
    box *boxes = hb_allocate(4 * ((size_t)count / LEAF_PLACES + 1), sizeof *boxes, error);
    *tree = (hb_kd_tree){places, count, boxes};
    if (boxes)
        build(&(builder){places, labels, boxes, halt}, 1, 0, count);
    return boxes;
}

/* Each quadrant has one of its two borders. */
static bool reaches(hb_place centre, const box *area, unsigned quadrant) {
    switch (quadrant) {
    case 0:
        return area->high.x > centre.x && area->high.y >= centre.y;
    case 1:
        return area->low.x <= centre.x && area->high.y > centre.y;
    case 2:
        return area->low.x < centre.x && area->low.y <= centre.y;
    case 3:
        return area->high.x >= centre.x && area->low.y < centre.y;
    default:
        return true;
    }
}

bool hb_in_quadrant(hb_place centre, hb_place place, unsigned quadrant) {
    return reaches(centre, &(box){place, place}, quadrant);
}

static double squared_gap(double at, double low, double high) {
    double gap = HB_MAX(low - at, at - high);
    return gap > 0 ? gap * gap : 0;
}

static double squared_distance(hb_place at, const box *area) {
    return squared_gap(at.x, area->low.x, area->high.x) +
           squared_gap(at.y, area->low.y, area->high.y) +
           squared_gap(at.z, area->low.z, area->high.z);
}

typedef struct query {
    const hb_kd_tree *tree;
    uint32_t centre;
    unsigned quadrant;
    hb_nearest *nearest;
} query;

static void search(const query *asked, size_t index, uint32_t first, uint32_t end) {
    const hb_place *places = asked->tree->places, centre = places[asked->centre];
    hb_nearest *nearest = asked->nearest;
    if (end - first <= LEAF_PLACES) {
        for (uint32_t i = first; i < end; i++) {
            hb_place gap = {places[i].x - centre.x, places[i].y - centre.y, places[i].z - centre.z};
            if (i != asked->centre && hb_in_quadrant(centre, places[i], asked->quadrant))
                hb_nearest_offer(nearest, i, gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
        }
        return;
    }
    const box *halves = &asked->tree->boxes[2 * index];
    const uint32_t bounds[] = {first, (first + end) / 2, end};
    double gaps[] = {squared_distance(centre, halves), squared_distance(centre, halves + 1)};
    size_t own = asked->centre >= bounds[1], closer = gaps[0] == gaps[1] ? own : gaps[1] < gaps[0];
    for (size_t turn = 0; turn < 2; turn++) {
        size_t half = closer ^ turn;
        bool full = nearest->count == nearest->wanted;
        if ((!full || gaps[half] < nearest->distances[nearest->count - 1]) &&
            reaches(centre, &halves[half], asked->quadrant))
            search(asked, 2 * index + half, bounds[half], bounds[half + 1]);
    }
}

void hb_kd_tree_search(const hb_kd_tree *tree, uint32_t centre, unsigned quadrant,
                       hb_nearest *nearest) {
    search(&(query){tree, centre, quadrant, nearest}, 1, 0, tree->count);
}
