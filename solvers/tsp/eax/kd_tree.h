/* Finds the places nearest to a place, by straight-line distance. */
#ifndef HB_TSP_EAX_KD_TREE_H
#define HB_TSP_EAX_KD_TREE_H

#include "core/halt.h"
#include "tsp/cities.h"

typedef struct hb_kd_tree {
    const hb_place *places;
    uint32_t count;
    struct hb_kd_box *boxes; /* release with free */
} hb_kd_tree;

/* The best `wanted` places so far, nearest first. */
typedef struct hb_nearest {
    uint32_t wanted, count;
    uint32_t places[32];
    double distances[32];
} hb_nearest;

enum { HB_QUADRANTS = 4, HB_ANY_QUADRANT = HB_QUADRANTS };

/* Reorders the places, and their labels with them. If it is halted, the tree must not be searched.
 */
bool hb_kd_tree_build(hb_kd_tree *tree, hb_place *places, uint32_t *labels, uint32_t count,
                      hb_halt halt, hb_error *error);

/* A place with the same x and y lies in no quadrant. */
bool hb_in_quadrant(hb_place centre, hb_place place, unsigned quadrant);

void hb_kd_tree_search(const hb_kd_tree *tree, uint32_t centre, unsigned quadrant,
                       hb_nearest *nearest);

/* Of equal distances, the one offered first stays in front. */
static inline void hb_nearest_offer(hb_nearest *nearest, uint32_t place, double distance) {
    uint32_t at = nearest->count;
    if (at == nearest->wanted && distance >= nearest->distances[--at])
        return;
    nearest->count = at + 1;
    for (; at && distance < nearest->distances[at - 1]; at--) {
        nearest->places[at] = nearest->places[at - 1];
        nearest->distances[at] = nearest->distances[at - 1];
    }
    nearest->places[at] = place;
    nearest->distances[at] = distance;
}

#endif
