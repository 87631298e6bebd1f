#include "tsp/route.h"

#include "base/memory.h"

static bool require(const hb_cities *cities, hb_links *links, uint32_t from, uint32_t to) {
    if (from == HB_NONE || to == HB_NONE)
        return true;
    if (from == to)
        return false;
    if (hb_requires_direction(cities)) {
        const bool is_free = links[from].node[1] == HB_NONE && links[to].node[0] == HB_NONE;
        if (!is_free)
            return links[from].node[1] == to;
        links[from].node[1] = to;
        links[to].node[0] = from;
    } else if (!hb_is_linked(links[from], to)) {
        if (links[from].node[0] != HB_NONE || links[to].node[0] != HB_NONE)
            return false;
        hb_add_link(&links[from], to);
        hb_add_link(&links[to], from);
    }
    return true;
}

bool hb_required_links(const hb_cities *cities, hb_links *links) {
    const uint32_t depot = cities->open ? cities->count : HB_NONE;
    hb_clear_links(links, cities->count + cities->open);
    for (size_t i = 0; i < cities->fixed_count; i++)
        if (!require(cities, links, cities->fixed[i][0], cities->fixed[i][1]))
            return false;
    return require(cities, links, depot, cities->start) &&
           require(cities, links, cities->end, depot);
}

bool hb_feasible_tour(const hb_cities *cities, uint32_t *tour, hb_error *error) {
    const uint32_t count = cities->count + cities->open;
    hb_arena arena = {error};
    hb_links *links = HB_NEW(&arena, hb_links, count);
    uint32_t *order = HB_NEW(&arena, uint32_t, count);
    const bool found =
        !arena.failed &&
        ((hb_required_links(cities, links) && hb_tour_of_links(links, count, order)) ||
         HB_FAIL(error, HB_ERROR_INPUT, "no %s can have all the fixed edges%s",
                 cities->open ? "path" : "tour",
                 cities->open && (cities->start != HB_NONE || cities->end != HB_NONE)
                     ? " and these ends"
                     : ""));
    uint32_t first = 0;
    for (uint32_t i = 0; found && cities->open && i < count; i++)
        first = order[i] == cities->count ? i + 1 : first;
    for (uint32_t i = 0; found && i < cities->count; i++)
        tour[i] = order[first + i < count ? first + i : first + i - count];
    hb_arena_release(&arena);
    return found;
}
