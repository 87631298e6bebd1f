#include "tsp/eax/neighbours.h"

#include "core/memory.h"
#include "core/team.h"
#include "tsp/eax/assignment.h"
#include "tsp/eax/kd_tree.h"

#include <stdlib.h>

enum { NODES_PER_JOB = 64, NODES_PER_THREAD = 128 };

typedef struct survey {
    hb_atlas *atlas;
    hb_run *run;
    hb_kd_tree tree;
    hb_cost *prices; /* NULL unless the atlas is directed */
    uint32_t breadth;
    atomic_uint next;
    atomic_bool stopped;
} survey;

static bool is_listed(const hb_nearest *list, uint32_t node) {
    for (uint32_t k = 0; k < list->count; k++)
        if (list->places[k] == node)
            return true;
    return false;
}

static void offer(const survey *state, hb_nearest *list, uint32_t from, uint32_t to) {
    hb_cost price = state->prices ? state->prices[to] : 0;
    hb_nearest_offer(list, to, (double)(hb_leg(state->atlas, from, to) - price));
}

/* The nearest place in each quadrant is listed too, however far, or nothing would lead out of a
 * cluster. */
static void choose_from_tree(const survey *state, uint32_t node, hb_nearest *list) {
    const hb_atlas *atlas = state->atlas;
    hb_nearest nearest = {.wanted = state->breadth};
    if (atlas->depot != HB_NOWHERE)
        offer(state, list, node, atlas->depot);
    hb_kd_tree_search(&state->tree, node, HB_ANY_QUADRANT, &nearest);
    uint32_t outposts[HB_QUADRANTS], found = 0;
    for (unsigned quadrant = 0; quadrant < HB_QUADRANTS; quadrant++) {
        uint32_t k = 0;
        while (k < nearest.count &&
               !hb_in_quadrant(atlas->places[node], atlas->places[nearest.places[k]], quadrant))
            k++;
        hb_nearest outpost = {.wanted = 1};
        if (k == nearest.count)
            hb_kd_tree_search(&state->tree, node, quadrant, &outpost);
        if (outpost.count && !is_listed(&nearest, outpost.places[0]))
            outposts[found++] = outpost.places[0];
    }
    for (uint32_t k = 0; list->count + found < state->breadth; k++)
        offer(state, list, node, nearest.places[k]);
    while (found)
        offer(state, list, node, outposts[--found]);
}

/* Starting after the node itself spreads ties over all nodes. */
static void choose_from_all(const survey *state, uint32_t node, hb_nearest *list) {
    const hb_atlas *atlas = state->atlas;
    uint32_t step = atlas->directed ? 2 : 1, other = atlas->directed ? node ^ 1 : node;
    for (uint32_t left = atlas->count / step - 1; left; left--) {
        other = other + step < atlas->count ? other + step : other + step - atlas->count;
        offer(state, list, node, other);
    }
}

static void list_for(const survey *state, uint32_t node) {
    hb_atlas *atlas = state->atlas;
    hb_nearest list = {.wanted = state->breadth};
    if (!atlas->table && node != atlas->depot)
        choose_from_tree(state, node, &list);
    else
        choose_from_all(state, node, &list);
    /* A short list repeats its last entry. */
    for (size_t k = 0, row = (size_t)node * HB_NEIGHBOURS; k < HB_NEIGHBOURS; k++) {
        uint32_t other = atlas->neighbours[row + k] = list.places[HB_MIN(k, list.count - 1)];
        atlas->neighbour_costs[row + k] = hb_leg(atlas, node, other);
    }
}

static void work(void *context, int member) {
    survey *state = context;
    uint32_t count = state->atlas->count, first;
    while (!state->stopped && (first = atomic_fetch_add(&state->next, NODES_PER_JOB)) < count) {
        for (uint32_t node = first; node < HB_MIN(first + NODES_PER_JOB, count); node++)
            list_for(state, node);
        if (member == 0 && hb_run_should_stop(state->run))
            state->stopped = true;
    }
}

bool hb_list_neighbours(hb_atlas *atlas, hb_run *run) {
    size_t count = atlas->count;
    survey state = {.atlas = atlas, .run = run, .stopped = hb_run_should_stop(run)};
    state.breadth = HB_MIN(atlas->count / (atlas->directed ? 2 : 1) - 1, HB_NEIGHBOURS);
    atlas->neighbours = hb_allocate(count * HB_NEIGHBOURS, sizeof(uint32_t), &run->error);
    atlas->neighbour_costs = hb_allocate(count * HB_NEIGHBOURS, sizeof(hb_cost), &run->error);
    hb_team team;
    int members = (int)HB_MIN((size_t)run->threads, count / NODES_PER_THREAD + 1);
    bool listed = atlas->neighbours && atlas->neighbour_costs &&
                  (atlas->table || hb_kd_tree_build(&state.tree, atlas->places, atlas->cities,
                                                    HB_MIN(atlas->count, atlas->depot),
                                                    (hb_halt){hb_run_is_over, run}, &run->error)) &&
                  (!atlas->directed || (state.prices = hb_assignment_prices(atlas, run)));
    state.stopped = state.stopped || hb_run_should_stop(run);
    listed = listed && hb_team_start(&team, members, work, &state, &run->error);
    if (listed) {
        work(&state, 0);
        hb_team_join(&team);
    }
    free(state.prices);
    free(state.tree.boxes);
    atlas->breadth = state.stopped ? 0 : state.breadth;
    return listed;
}
