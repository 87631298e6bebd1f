/* A tabu search on every core, each with its own random numbers. It proves nothing, unless its
 * clique happens to meet the colouring bound. */
#include "clique/hunt.h"
#include "core/team.h"

#include <math.h>
#include <string.h>

enum { SLICES_BEFORE_HELPERS = 16, MOVES_PER_PART_VERTEX = 16 };

static const hb_option options[] = {
    {"patience", HB_OPTION_INTEGER, NULL, 1, 1e15,
     "moves without a larger clique before giving up; unset, it grows with the graph, and has no "
     "end if there is both a target and a time limit"},
    {0},
};

typedef struct walker {
    _Alignas(128) hb_tabu tabu;
    hb_part_loader loader;
} walker;

typedef struct party {
    hb_hunt hunt;
    uint64_t patience;
    walker *walkers;
    hb_team team;
    uint64_t slices; /* of the first thread */
    bool failed;
    atomic_uint_least64_t idle_moves, next_part;
} party;

/* Four visits to each part of a sparse graph; for a dense one, by its size and its first clique's.
 */
static double default_patience(const hb_parts *parts, uint32_t size) {
    double n = parts->largest, moves = 0;
    if (!parts->core)
        return n * fmin(40 * n, 8.0 * size * size);
    for (uint32_t i = 0; i < parts->count; i++)
        if (hb_part_may_beat(parts, i, size))
            moves += 4.0 * MOVES_PER_PART_VERTEX * hb_part_size(parts, i);
    return moves;
}

static uint64_t choose_patience(const hb_hunt *hunt) {
    const hb_run *run = hunt->run;
    double given = hb_option_value(run->options, options);
    if (!isnan(given))
        return (uint64_t)given;
    if (!isnan(run->target) && isfinite(run->deadline))
        return UINT64_MAX;
    return (uint64_t)fmin(default_patience(&hunt->parts, hunt->best.size), 1e8);
}

static void work(void *context, int member);

/* Returns false once the search is over. */
static bool take_slice(party *all, int member, uint64_t moves) {
    hb_hunt *hunt = &all->hunt;
    hb_run *run = hunt->run;
    uint32_t before = hb_incumbent_size(&hunt->best);
    hb_hunt_count(hunt, hb_tabu_improve(&all->walkers[member].tabu, moves, &hunt->best));
    if (hb_incumbent_size(&hunt->best) > before)
        atomic_store(&all->idle_moves, 0);
    else if (atomic_fetch_add(&all->idle_moves, moves) >= all->patience)
        hb_hunt_halt(hunt);
    if (member == 0) {
        hb_hunt_tend(hunt, moves / 4);
        if (++all->slices == SLICES_BEFORE_HELPERS && !hb_hunt_over(hunt)) {
            all->failed = !hb_team_start(&all->team, run->threads, work, all, &run->error);
            run->result->threads = run->threads;
        }
        if (all->failed)
            hb_hunt_halt(hunt);
    }
    return !hb_hunt_over(hunt);
}

/* Goes round the parts of a sparse graph, and stays in the one part of a dense graph. */
static void work(void *context, int member) {
    party *all = context;
    const hb_parts *parts = &all->hunt.parts;
    walker *own = &all->walkers[member];
    for (uint32_t skipped = 0; !hb_hunt_over(&all->hunt) && skipped < parts->count;) {
        uint32_t index = (uint32_t)(atomic_fetch_add(&all->next_part, 1) % parts->count);
        if (!hb_part_may_beat(parts, index, hb_incumbent_size(&all->hunt.best))) {
            skipped++;
            continue;
        }
        skipped = 0;
        hb_tabu_start(&own->tabu, hb_part_load(&own->loader, index), NULL);
        uint64_t left =
            parts->core ? (uint64_t)MOVES_PER_PART_VERTEX * hb_part_size(parts, index) : UINT64_MAX;
        for (uint64_t moves; (moves = HB_MIN(left, hb_tabu_slice(&own->tabu))); left -= moves)
            if (!take_slice(all, member, moves))
                return;
    }
}

/* Giving up is how this search normally ends, so it is no timeout. */
static bool answer(hb_hunt *hunt) {
    hb_run *run = hunt->run;
    bool interrupted = hb_run_should_stop(run);
    if (!hb_hunt_answer(hunt))
        return false;
    if (run->result->status == HB_STATUS_TIMEOUT && !interrupted)
        run->result->status = HB_STATUS_FEASIBLE;
    return true;
}

static bool solve(const void *graph, hb_run *run) {
    walker walkers[run->threads];
    memset(walkers, 0, sizeof walkers);
    party all = {.walkers = walkers};
    hb_hunt *hunt = &all.hunt;
    bool ready = hb_hunt_open(hunt, graph, run);
    for (int i = 0; ready && i < run->threads; i++)
        ready = hb_part_loader_open(&walkers[i].loader, &hunt->parts, &run->error) &&
                hb_tabu_open(&walkers[i].tabu, hunt->parts.largest, hb_walker_seed(hunt, i),
                             &run->error);
    if (ready) {
        hunt->may_reorder = false;
        all.patience = choose_patience(hunt);
        work(&all, 0);
        hb_hunt_halt(hunt);
        hb_team_join(&all.team);
    }
    bool solved = ready && !all.failed && answer(hunt);
    for (int i = 0; i < run->threads; i++) {
        hb_tabu_close(&walkers[i].tabu);
        hb_part_loader_close(&walkers[i].loader);
    }
    hb_hunt_close(hunt);
    return solved;
}

const hb_variant_descriptor hb_clique_local_search = {
    .info = {.name = "local-search",
             .summary = "tabu search on every core, for graphs too hard to prove",
             .flags = HB_VARIANT_THREADED},
    .options = options,
    .solve = solve,
};
