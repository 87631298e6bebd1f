/* Cuts regions out of a tour and puts them back. This is the partitioning of Rohe's parallel
 * Lin-Kernighan, with fixed edges for the paths outside, as in Helsgaun's subproblems. */
#include "tsp/regions/pass.h"

#include "base/random.h"
#include "tsp/regions/partition.h"
#include "tsp/regions/reconnect.h"

#include <assert.h>

enum { FEWEST_NODES = 8 };

/* An edge between two regions has a port at each end, with the numbers 2i and 2i + 1. Those edges
 * stay for the whole pass. */
struct hb_pass {
    hb_tour_search *search;
    hb_arena arena;
    hb_partition partition;
    uint32_t *regions, *places; /* each node's region, and its number there */
    hb_links *links; /* of the tour; to a node's number in its own region, or to a port */
    uint32_t *port_nodes, *port_regions;
    uint32_t *through;     /* the port at the other end of a port's path through its region */
    uint32_t *around;      /* for the region in hand, the port at which the tour comes back */
    uint32_t *first_ports; /* one of each region's */
    uint32_t port_count;
    pthread_mutex_t lock; /* of `through` and `around` */
};

static void label_nodes(hb_pass *pass) {
    const hb_partition *partition = &pass->partition;
    if (pass->search->costs.depot != HB_NONE)
        pass->regions[pass->search->costs.depot] = partition->count;
    for (uint32_t r = 0; r < partition->count; r++)
        for (uint32_t i = partition->starts[r]; i < partition->starts[r + 1]; i++) {
            pass->regions[partition->members[i]] = r;
            pass->places[partition->members[i]] = i - partition->starts[r];
        }
}

static bool lay_ports(hb_pass *pass) {
    const uint32_t *order = pass->search->order, count = pass->search->costs.count;
    uint32_t ports = 0;
    for (uint32_t i = 0; i < count; i++)
        ports += 2U * (pass->regions[order[i]] != pass->regions[order[i + 1 < count ? i + 1 : 0]]);
    pass->port_nodes = HB_NEW(&pass->arena, uint32_t, ports);
    pass->port_regions = HB_NEW(&pass->arena, uint32_t, ports);
    pass->through = HB_NEW(&pass->arena, uint32_t, ports);
    pass->around = HB_NEW(&pass->arena, uint32_t, ports);
    pass->first_ports = HB_NEW(&pass->arena, uint32_t, pass->partition.count + 1);
    for (uint32_t i = 0; i < count && !pass->arena.failed; i++) {
        const uint32_t ends[] = {order[i], order[i + 1 < count ? i + 1 : 0]};
        const bool crosses = pass->regions[ends[0]] != pass->regions[ends[1]];
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t node = ends[side], port = pass->port_count;
            pass->links[node].node[!side] = crosses ? HB_PORT | port : pass->places[ends[!side]];
            if (!crosses)
                continue;
            pass->port_nodes[port] = node;
            pass->first_ports[pass->port_regions[port] = pass->regions[node]] = port;
            pass->through[port] = (side ? port + 1 : port + ports - 1) % ports;
            pass->port_count++;
        }
    }
    return !pass->arena.failed;
}

uint64_t hb_pass_seed(const hb_tour_search *search) {
    return hb_scramble(hb_scramble(search->run->seed) + search->steps);
}

hb_pass *hb_pass_open(hb_tour_search *search, uint32_t region_size, uint64_t seed) {
    const uint32_t count = search->costs.count;
    hb_arena arena = {search->run->error};
    hb_pass *pass = HB_NEW(&arena, hb_pass, 1);
    if (!pass) {
        hb_arena_release(&arena);
        return NULL;
    }
    *pass = (hb_pass){search, arena, .lock = PTHREAD_MUTEX_INITIALIZER};
    pass->regions = HB_NEW(&pass->arena, uint32_t, count);
    pass->places = HB_NEW(&pass->arena, uint32_t, count);
    pass->links = HB_NEW(&pass->arena, hb_links, count);
    if (hb_partition_points(&pass->partition, &search->costs, region_size, seed, &pass->arena)) {
        label_nodes(pass);
        if (lay_ports(pass))
            return pass;
    }
    arena = pass->arena;
    hb_arena_release(&arena);
    return NULL;
}

uint32_t hb_pass_regions(const hb_pass *pass) {
    return pass->partition.count;
}

/* Follows the tour outside the region. The lock must be held for as long as the result is used. */
static hb_surroundings surroundings_of(hb_pass *pass, uint32_t number) {
    const uint32_t first = pass->first_ports[number];
    for (uint32_t left = first, port = first; pass->port_count;) {
        port ^= 1;
        const bool is_back = pass->port_regions[port] == number;
        if (is_back) {
            pass->around[left] = port;
            pass->around[port] = left;
        }
        port = pass->through[port];
        left = is_back ? port : left;
        if (port == first)
            break;
    }
    return (hb_surroundings){pass->around, pass->port_nodes, pass->places};
}

static void copy_candidates(const hb_pass *pass, hb_region *region, uint32_t own) {
    const hb_costs *whole = &pass->search->costs;
    hb_costs *costs = &region->costs;
    const size_t from = (size_t)costs->cities[own] * HB_NEIGHBOURS,
                 row = (size_t)own * HB_NEIGHBOURS;
    size_t count = 0;
    for (size_t k = 0; k < whole->breadth; k++) {
        const uint32_t other = whole->neighbours[from + k];
        costs->neighbours[row + count] = pass->places[other];
        costs->neighbour_costs[row + count] = whole->neighbour_costs[from + k];
        count += pass->regions[other] == region->number;
    }
    if (!count) {
        costs->neighbours[row] = own ? own - 1 : 1;
        costs->neighbour_costs[row + count++] = hb_edge_cost(costs, own, costs->neighbours[row]);
    }
    for (; count < HB_NEIGHBOURS; count++) {
        costs->neighbours[row + count] = costs->neighbours[row + count - 1];
        costs->neighbour_costs[row + count] = costs->neighbour_costs[row + count - 1];
    }
}

static void copy_costs(const hb_pass *pass, hb_region *region) {
    const hb_costs *whole = &pass->search->costs;
    hb_costs *costs = &region->costs;
    assert(costs->points || costs->table);
    costs->flat = costs->points &&
                  (whole->weight == HB_WEIGHT_EUCLIDEAN || whole->weight == HB_WEIGHT_CEILING);
    for (uint32_t i = 0; costs->points && i < costs->count; i++) {
        costs->points[i] = whole->points[costs->cities[i]];
        costs->flat &= costs->points[i].z == 0;
    }
    for (uint32_t i = 0; i < costs->count && costs->breadth; i++)
        copy_candidates(pass, region, i);
}

/* The tour's links, with each port replaced by the node at which the tour comes back. */
static void close_paths(hb_pass *pass, hb_region *region, hb_links *closed) {
    const hb_costs *whole = &pass->search->costs, *costs = &region->costs;
    hb_clear_links(costs->fixed, costs->count);
    pthread_mutex_lock(&pass->lock);
    const hb_surroundings outside = surroundings_of(pass, region->number);
    for (uint32_t i = 0; i < costs->count; i++)
        for (int side = 0; side < 2; side++) {
            const uint32_t link = pass->links[costs->cities[i]].node[side];
            const uint32_t other = closed[i].node[side] = hb_follow_link(&outside, link);
            if (link & HB_PORT || hb_is_fixed(whole, costs->cities[i], costs->cities[other]))
                hb_add_link(&costs->fixed[i], other);
        }
    pthread_mutex_unlock(&pass->lock);
}

bool hb_take_region(hb_pass *pass, uint32_t number, hb_region *region, hb_error *error) {
    const hb_costs *whole = &pass->search->costs;
    const uint32_t first = pass->partition.starts[number],
                   count = pass->partition.starts[number + 1] - first;
    *region = (hb_region){number, .arena.error = error};
    hb_arena *arena = &region->arena;
    region->costs =
        (hb_costs){.count = count,
                   .breadth = count < FEWEST_NODES ? 0 : whole->breadth,
                   .depot = HB_NONE,
                   .weight = whole->weight,
                   .directed = whole->directed,
                   .table = whole->table,
                   .points = whole->table ? NULL : HB_NEW(arena, hb_point3, count),
                   .fixed = HB_NEW(arena, hb_links, count),
                   .neighbours = HB_NEW(arena, uint32_t, (size_t)count * HB_NEIGHBOURS),
                   .neighbour_costs = HB_NEW(arena, hb_cost, (size_t)count * HB_NEIGHBOURS),
                   .cities = pass->partition.members + first,
                   .scale = whole->scale};
    region->order = HB_NEW(arena, uint32_t, count);
    hb_links *closed = HB_NEW(arena, hb_links, count);
    if (arena->failed) {
        hb_arena_release(arena);
        return false;
    }
    copy_costs(pass, region);
    if (!region->costs.breadth)
        return true;
    close_paths(pass, region, closed);
    const bool is_tour = hb_tour_of_links(closed, count, region->order);
    assert(is_tour);
    return is_tour;
}

/* The region's new tour, with ports again in the place of the fixed edges that stood for them. */
static void open_paths(const hb_region *region, const hb_links *old, hb_links *links) {
    hb_links_of_tour(region->order, region->costs.count, links);
    for (uint32_t i = 0; i < region->costs.count; i++)
        for (int side = 0, replaced = 0; side < 2; side++) {
            const uint32_t link = links[i].node[side];
            if (!hb_is_linked(region->costs.fixed[i], link) || hb_is_linked(old[i], link))
                continue;
            replaced += !(old[i].node[replaced] & HB_PORT);
            links[i].node[side] = old[i].node[replaced++];
        }
}

static void retrace_paths(hb_pass *pass, const hb_links *links, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        for (int side = 0; side < 2; side++) {
            const uint32_t entry = links[i].node[side];
            if (!(entry & HB_PORT))
                continue;
            uint32_t previous = entry, node = i;
            while (!(node & HB_PORT)) {
                const uint32_t next = hb_other_link(links[node], previous);
                previous = node;
                node = next;
            }
            pass->through[entry ^ HB_PORT] = node ^ HB_PORT;
        }
}

/* The region's order is no longer needed, and serves as scratch space. */
static void recombine_with_tour(hb_pass *pass, hb_region *region, hb_links *links,
                                hb_links *found) {
    const hb_costs *costs = &region->costs;
    hb_incumbent *best = &pass->search->best;
    hb_recombination parents;
    pthread_mutex_lock(&pass->lock);
    const hb_surroundings outside = surroundings_of(pass, region->number);
    hb_reconnect(costs, &outside, found, region->order);
    if (hb_recombination_open(&parents, costs, links, found, &region->arena)) {
        const hb_cost gain = hb_recombine(&parents, &outside, links);
        retrace_paths(pass, links, costs->count);
        hb_incumbent_reach(best, (double)pass->search->steps + 1, best->value - gain);
    }
    pthread_mutex_unlock(&pass->lock);
}

bool hb_put_back_region(hb_pass *pass, hb_region *region) {
    const hb_costs *costs = &region->costs;
    hb_links *links = HB_NEW(&region->arena, hb_links, costs->count),
             *found = HB_NEW(&region->arena, hb_links, costs->count);
    if (found && costs->breadth) {
        for (uint32_t i = 0; i < costs->count; i++)
            links[i] = pass->links[costs->cities[i]];
        open_paths(region, links, found);
        recombine_with_tour(pass, region, links, found);
        for (uint32_t i = 0; i < costs->count; i++)
            pass->links[costs->cities[i]] = links[i];
    }
    const bool failed = region->arena.failed;
    hb_arena_release(&region->arena);
    return !failed;
}

void hb_pass_close(hb_pass *pass) {
    hb_tour_search *search = pass->search;
    const hb_partition *partition = &pass->partition;
    for (uint32_t node = 0; node < search->costs.count; node++)
        for (uint32_t *link = pass->links[node].node; link < pass->links[node].node + 2; link++)
            *link = *link & HB_PORT
                        ? pass->port_nodes[*link ^ HB_PORT ^ 1]
                        : partition->members[partition->starts[pass->regions[node]] + *link];
    const bool is_tour = hb_tour_of_links(pass->links, search->costs.count, search->order);
    assert(is_tour && hb_tour_length(&search->costs, search->order) == search->best.value);
    hb_incumbent_reach(&search->best, (double)++search->steps, search->best.value);
    hb_arena arena = pass->arena;
    hb_arena_release(&arena);
    (void)is_tour;
}

typedef struct shared_jobs {
    hb_tour_search *search;
    hb_region_job *job;
    void *context;
    atomic_uint next;
    uint32_t end;
    atomic_bool failed;
} shared_jobs;

static void do_jobs(void *context, int thread) {
    shared_jobs *jobs = context;
    hb_error error = {0};
    (void)thread;
    for (uint32_t number; !jobs->failed && !hb_tour_search_is_over(jobs->search) &&
                          (number = jobs->next++) < jobs->end;)
        if (!jobs->job(jobs->context, number, &error) && !atomic_exchange(&jobs->failed, true))
            *jobs->search->run->error = error;
}

bool hb_for_each_region(hb_pass *pass, uint32_t first, uint32_t end, hb_region_job *job,
                        void *context) {
    hb_run *run = pass->search->run;
    shared_jobs jobs = {pass->search, job, context, first, end};
    const int threads = (int)HB_MIN((uint32_t)run->threads, end - first);
    hb_run_use_threads(run, threads * (run->threads / threads));
    return hb_threads_run(&(hb_threads){0}, threads, do_jobs, &jobs, run->error) && !jobs.failed;
}

typedef struct solver_job {
    hb_pass *pass;
    hb_region_solver *solve;
    const void *context;
    uint64_t seed;
} solver_job;

static bool solve_region(void *context, uint32_t number, hb_error *error) {
    const solver_job *job = context;
    hb_region region;
    if (!hb_take_region(job->pass, number, &region, error))
        return false;
    hb_run own = hb_run_child(job->pass->search->run, hb_no_values);
    own.error = own.arena.error = error;
    const uint32_t left = hb_pass_regions(job->pass) - number;
    region.share = fmin((double)own.threads / left, 1);
    own.threads = HB_MAX(own.threads / (int)hb_pass_regions(job->pass), 1);
    const bool solved =
        !region.costs.breadth || job->solve(job->context, &region, &own, job->seed + number);
    hb_run_close(&own);
    return hb_put_back_region(job->pass, &region) && solved;
}

bool hb_solve_each_region(hb_tour_search *search, uint32_t region_size, hb_region_solver *solve,
                          const void *context) {
    const uint64_t seed = hb_pass_seed(search);
    solver_job job = {hb_pass_open(search, region_size, seed), solve, context, seed};
    if (!job.pass)
        return false;
    const bool solved =
        hb_for_each_region(job.pass, 0, hb_pass_regions(job.pass), solve_region, &job);
    hb_pass_close(job.pass);
    return solved;
}
