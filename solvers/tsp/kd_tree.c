/* Nearest-neighbour search in an implicit k-d tree.  */
#include "tsp/kd_tree.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

typedef hb_kd_box box;

typedef struct builder {
    hb_point3 *points;
    uint32_t *labels;
    box *boxes;
    hb_stop *stop;
} builder;

static double along(hb_point3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static void swap(builder *state, int64_t i, int64_t j) {
    hb_point3 point = state->points[i];
    uint32_t label = state->labels[i];
    state->points[i] = state->points[j];
    state->labels[i] = state->labels[j];
    state->points[j] = point;
    state->labels[j] = label;
}

/* Hoare's selection. The pivot is scattered, because files often list their cities in patterns. */
static void split_at(builder *state, int64_t first, int64_t middle, int64_t last, int axis) {
    while (first < last) {
        uint64_t draw = hb_scramble((uint64_t)(first << 32 | last)) % (uint64_t)(last - first + 1);
        double pivot = along(state->points[first + (int64_t)draw], axis);
        int64_t i = first, j = last;
        while (i <= j) {
            while (along(state->points[i], axis) < pivot)
                i++;
            while (along(state->points[j], axis) > pivot)
                j--;
            if (i <= j)
                swap(state, i++, j--);
        }
        first = j < middle ? i : first;
        last = middle < i ? j : last;
    }
}

static void build(builder *state, size_t index, uint32_t first, uint32_t end) {
    if (end - first >= HB_WORK_BETWEEN_POLLS && hb_stop_due(state->stop))
        return;
    hb_point3 low = state->points[first], high = low;
    for (uint32_t i = first; i < end; i++) {
        hb_point3 at = state->points[i];
        low = (hb_point3){HB_MIN(low.x, at.x), HB_MIN(low.y, at.y), HB_MIN(low.z, at.z)};
        high = (hb_point3){HB_MAX(high.x, at.x), HB_MAX(high.y, at.y), HB_MAX(high.z, at.z)};
    }
    state->boxes[index] = (box){low, high};
    if (end - first <= HB_LEAF_POINTS)
        return;
    hb_point3 sides = {high.x - low.x, high.y - low.y, high.z - low.z};
    int axis = sides.z > HB_MAX(sides.x, sides.y) ? 2 : sides.y > sides.x;
    uint32_t middle = (first + end) / 2;
    split_at(state, first, middle, end - 1, axis);
    build(state, 2 * index, first, middle);
    build(state, 2 * index + 1, middle, end);
}

bool hb_kd_tree_build(hb_kd_tree *tree, hb_point3 *points, uint32_t *labels, uint32_t count,
                      hb_stop *stop, hb_error *error) {
    box *boxes = hb_allocate(hb_kd_box_count(count), sizeof *boxes, error);
    *tree = (hb_kd_tree){points, count, boxes};
    if (boxes)
        build(&(builder){points, labels, boxes, stop}, 1, 0, count);
    return boxes;
}

/* Each quadrant has one of its two borders. */
static bool reaches(hb_point3 centre, const box *area, unsigned quadrant) {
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

bool hb_in_quadrant(hb_point3 centre, hb_point3 point, unsigned quadrant) {
    return reaches(centre, &(box){point, point}, quadrant);
}

static double squared_gap(double at, double low, double high) {
    double gap = HB_MAX(low - at, at - high);
    return gap > 0 ? gap * gap : 0;
}

static double squared_distance(hb_point3 at, const box *area) {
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
    const hb_point3 *points = asked->tree->points, centre = points[asked->centre];
    hb_nearest *nearest = asked->nearest;
    if (end - first <= HB_LEAF_POINTS) {
        for (uint32_t i = first; i < end; i++) {
            hb_point3 gap = {points[i].x - centre.x, points[i].y - centre.y,
                             points[i].z - centre.z};
            if (i != asked->centre && hb_in_quadrant(centre, points[i], asked->quadrant))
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
