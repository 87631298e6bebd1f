/* Finds the points nearest to a point, by straight-line distance. */
#ifndef HB_TSP_KD_TREE_H
#define HB_TSP_KD_TREE_H

#include "search/stop.h"
#include "tsp/cities.h"

enum { HB_LEAF_POINTS = 12 };

/* Box 1 covers all the points. Boxes 2b and 2b + 1 cover the halves of box b, unless it is a leaf.
 */
typedef struct hb_kd_box {
    hb_point3 low, high;
} hb_kd_box;

static inline size_t hb_kd_box_count(uint32_t points) {
    return 4 * ((size_t)points / HB_LEAF_POINTS + 1);
}

typedef struct hb_kd_tree {
    const hb_point3 *points;
    uint32_t count;
    hb_kd_box *boxes; /* release with free */
} hb_kd_tree;

/* The best `wanted` points so far, nearest first. */
typedef struct hb_nearest {
    uint32_t wanted, count;
    uint32_t points[32];
    double distances[32];
} hb_nearest;

enum { HB_QUADRANTS = 4, HB_ANY_QUADRANT = HB_QUADRANTS };

/* Reorders the points, and their labels with them. If it is stopped, the tree must not be
 * searched. */
bool hb_kd_tree_build(hb_kd_tree *tree, hb_point3 *points, uint32_t *labels, uint32_t count,
                      hb_stop *stop, hb_error *error);

/* A point with the same x and y lies in no quadrant. */
bool hb_in_quadrant(hb_point3 centre, hb_point3 point, unsigned quadrant);

void hb_kd_tree_search(const hb_kd_tree *tree, uint32_t centre, unsigned quadrant,
                       hb_nearest *nearest);

/* Of equal distances, the one offered first stays in front. */
static inline void hb_nearest_offer(hb_nearest *nearest, uint32_t point, double distance) {
    uint32_t at = nearest->count;
    if (at == nearest->wanted && distance >= nearest->distances[--at])
        return;
    nearest->count = at + 1;
    for (; at && distance < nearest->distances[at - 1]; at--) {
        nearest->points[at] = nearest->points[at - 1];
        nearest->distances[at] = nearest->distances[at - 1];
    }
    nearest->points[at] = point;
    nearest->distances[at] = distance;
}

#endif
