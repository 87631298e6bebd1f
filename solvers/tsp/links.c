#include "tsp/links.h"

void hb_links_of_tour(const uint32_t *order, uint32_t count, hb_links *links) {
    for (uint32_t i = 0; i < count; i++)
        links[order[i]] =
            (hb_links){{order[(i ? i : count) - 1], order[i + 1 < count ? i + 1 : 0]}};
}

/* Returns the nodes that it wrote. */
static uint32_t follow(const hb_links *links, uint32_t first, uint32_t *order) {
    uint32_t size = 0, previous = links[first].node[0], node = first;
    do {
        const uint32_t next = hb_other_link(links[node], previous);
        order[size++] = previous = node;
        node = next;
    } while (node != HB_NONE && node != first);
    return size;
}

bool hb_tour_of_links(const hb_links *links, uint32_t count, uint32_t *order) {
    uint32_t size = 0;
    for (uint32_t node = 0; node < count && size < count; node++) {
        if (links[node].node[0] != HB_NONE)
            continue;
        /* A path with no direction has two such ends, and is taken from the lower. */
        uint32_t last = node;
        for (uint32_t previous = HB_NONE, next;
             (next = hb_other_link(links[last], previous)) != HB_NONE; last = next)
            previous = last;
        if (last >= node || links[last].node[0] != HB_NONE)
            size += follow(links, node, order + size);
    }
    return (size ? size : follow(links, 0, order)) == count;
}
