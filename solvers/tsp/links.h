/* Tours and sets of paths, as each node's two neighbours. */
#ifndef HB_TSP_LINKS_H
#define HB_TSP_LINKS_H

#include "base/error.h"

HB_BEGIN_C

/* In a set of paths, an end has HB_NONE as its first link. Where paths have a direction, the first
 * link leads back and the second on. */
typedef struct __attribute__((aligned(8))) hb_links {
    uint32_t node[2];
} hb_links;

HB_HOST_DEVICE bool hb_is_linked(hb_links links, uint32_t node) {
    return links.node[0] == node || links.node[1] == node;
}

/* The link that does not lead to `previous`. */
HB_HOST_DEVICE uint32_t hb_other_link(hb_links links, uint32_t previous) {
    return links.node[0] ^ links.node[1] ^ previous;
}

/* Adds one half of an edge that has no direction. */
static inline void hb_add_link(hb_links *links, uint32_t node) {
    links->node[links->node[1] == HB_NONE] = node;
}

static inline void hb_clear_links(hb_links *links, uint32_t count) {
    for (uint32_t node = 0; node < count; node++)
        links[node] = (hb_links){{HB_NONE, HB_NONE}};
}

void hb_links_of_tour(const uint32_t *order, uint32_t count, hb_links *links);

/* Strings paths together, or lists a whole tour. False if some links form a shorter cycle. */
bool hb_tour_of_links(const hb_links *links, uint32_t count, uint32_t *order);

HB_END_C

#endif
