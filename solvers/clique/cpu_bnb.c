/* Branch and bound on bitsets, on every core. This file shares the work out. The first thread
 * starts alone, and calls in the others only once the graph has proved not to be trivial. Threads
 * take whole parts while there are any, and then tasks from a queue. Busy threads keep a few tasks
 * in it, so that nobody has to sleep and be woken. They give their shallowest untried branch, which
 * is likely their largest. */
#include "clique/cpu_search.h"
#include "clique/engines.h"
#include "clique/narrow.h"
#include "core/memory.h"
#include "core/team.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    POLLS_BEFORE_HELPERS = 8,
    PARTS_AT_A_TIME = 16,
    NODES_AT_A_TIME = 512,
    COLOURING_MOVES_PER_POLL = 256
};
/* In degeneracy order, later vertices are seldom excused once this many have not been. */
enum { PATIENCE = 3 };
enum { VECTOR, AVX512, PROPAGATE };

static const hb_option options[] = {
    [VECTOR] = {"vector", HB_OPTION_FLAG, "yes", 0, 1,
                "bound nodes with vector instructions where the CPU has them"},
    [AVX512] = {"avx512", HB_OPTION_FLAG, "yes", 0, 1,
                "prefer AVX-512 to AVX2 where the CPU has it"},
    [PROPAGATE] = {"propagate", HB_OPTION_FLAG, "yes", 0, 1,
                   "tighten the colouring bound by unit propagation"},
    HB_START_MOVES_OPTION(HB_START_MOVES),
    HB_COLOUR_ORDER_OPTION,
    HB_PART_OPTION,
    HB_START_BOUND_OPTION,
    {0},
};

typedef struct crew {
    hb_hunt *hunt;
    int threads, polls;
    bool leads, failed;
    hb_error error;
    hb_team team;
    hb_searcher *searchers;
    hb_task *in_hand; /* one for each thread */
    atomic_uint next_part;
    atomic_int hunger; /* idle threads and spare tasks wanted, less queued tasks */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    hb_task *queue; /* a stack with two places for each thread */
    int queued, unfinished;
} crew;

static void give_work(crew *all, hb_searcher *searcher, uint32_t depth) {
    pthread_mutex_lock(&all->lock);
    while (atomic_load(&all->hunger) > 0 &&
           hb_searcher_split(searcher, depth, &all->queue[all->queued])) {
        all->queued++;
        all->unfinished++;
        atomic_fetch_sub(&all->hunger, 1);
        pthread_cond_signal(&all->changed);
    }
    pthread_mutex_unlock(&all->lock);
}

/* Called with the lock held. The leading thread wakes by itself, since it tends the hunt. */
static void wait_for_work(crew *all, int member) {
    if (member || !all->leads) {
        pthread_cond_wait(&all->changed, &all->lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += 1000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&all->changed, &all->lock, &until);
    hb_hunt_tend(all->hunt, 0);
}

static void search_parts(crew *all, hb_searcher *searcher) {
    const hb_parts *parts = &all->hunt->parts;
    while (!searcher->stopped) {
        uint32_t index = atomic_fetch_add(&all->next_part, PARTS_AT_A_TIME);
        uint32_t end = HB_MIN(index + PARTS_AT_A_TIME, parts->count);
        if (index >= end)
            return;
        for (; index < end && !searcher->stopped; index++)
            if (hb_part_may_beat(parts, index, hb_incumbent_size(&all->hunt->best)))
                hb_search_part(searcher, index);
    }
}

static void work(void *context, int member) {
    crew *all = context;
    hb_searcher *searcher = &all->searchers[member];
    search_parts(all, searcher);
    pthread_mutex_lock(&all->lock);
    for (;;) {
        all->unfinished -= !searcher->stopped;
        atomic_fetch_add(&all->hunger, 1);
        while (!all->queued && all->unfinished && !hb_hunt_over(all->hunt))
            wait_for_work(all, member);
        if (!all->queued || hb_hunt_over(all->hunt))
            break;
        hb_task task = all->queue[--all->queued];
        all->queue[all->queued] = all->in_hand[member];
        all->in_hand[member] = task;
        pthread_mutex_unlock(&all->lock);
        hb_search_task(searcher, &task);
        pthread_mutex_lock(&all->lock);
    }
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
    hb_hunt_count(all->hunt, searcher->nodes);
}

static bool make_room(hb_task *task, const hb_hunt *hunt, hb_error *error) {
    task->path = hb_allocate(hunt->parts.largest, sizeof *task->path, error);
    task->candidates = hb_allocate(hb_dense_words(hunt->parts.largest), sizeof(uint64_t), error);
    return task->path && task->candidates;
}

static void poll(hb_searcher *searcher, uint32_t depth);

static bool equip(crew *all, int member) {
    const hb_options *chosen = all->hunt->run->options;
    all->searchers[member] = (hb_searcher){
        .bounder = {.by_words = hb_choose_branchers(hb_option_value(chosen, &options[VECTOR]) != 0,
                                                    hb_option_value(chosen, &options[AVX512]) != 0),
                    .patience = hb_option_value(chosen, &options[PROPAGATE]) == 0 ? 0
                                : all->hunt->by_colour                            ? UINT_MAX
                                                                                  : PATIENCE},
        .hunt = all->hunt,
        .poll = poll,
        .crew = all,
        .member = member};
    return hb_searcher_open(&all->searchers[member], &all->error) &&
           make_room(&all->in_hand[member], all->hunt, &all->error) &&
           make_room(&all->queue[member], all->hunt, &all->error) &&
           make_room(&all->queue[all->threads + member], all->hunt, &all->error);
}

static void call_helpers(crew *all) {
    all->unfinished = all->threads;
    for (int member = 1; member < all->threads && !all->failed; member++)
        all->failed = !equip(all, member);
    all->failed = all->failed || !hb_team_start(&all->team, all->threads, work, all, &all->error);
    if (all->failed) {
        hb_hunt_halt(all->hunt);
        return;
    }
    atomic_fetch_add(&all->hunger, all->threads / 2);
    if (all->leads)
        all->hunt->run->result->threads = all->threads;
}

static void poll(hb_searcher *searcher, uint32_t depth) {
    crew *all = searcher->crew;
    /* Counting at every poll would make the threads fight over the counter. */
    if (searcher->nodes >= NODES_AT_A_TIME) {
        hb_hunt_count(all->hunt, searcher->nodes);
        searcher->nodes = 0;
    }
    if (searcher->member == 0) {
        if (all->leads)
            hb_hunt_tend(all->hunt, COLOURING_MOVES_PER_POLL * (uint64_t)all->threads);
        if (all->polls < POLLS_BEFORE_HELPERS && ++all->polls == POLLS_BEFORE_HELPERS)
            call_helpers(all);
    }
    if (atomic_load(&all->hunger) > 0)
        give_work(all, searcher, depth);
}

bool hb_search_on_cpu(hb_hunt *hunt, int threads, bool leads, hb_error *error) {
    hb_searcher searchers[threads];
    hb_task tasks[3 * threads];
    memset(searchers, 0, sizeof searchers);
    memset(tasks, 0, sizeof tasks);
    crew all = {.hunt = hunt,
                .threads = threads,
                .leads = leads,
                .searchers = searchers,
                .in_hand = tasks,
                .queue = tasks + threads,
                .unfinished = 1,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER};
    all.failed = !equip(&all, 0);
    if (!all.failed)
        work(&all, 0);
    hb_team_join(&all.team);
    if (all.failed)
        *error = all.error;
    else if (!all.unfinished)
        hb_hunt_prove(hunt);
    hunt->proved_on_cpu = !all.unfinished;
    for (int member = 0; member < threads; member++)
        hb_searcher_close(&searchers[member]);
    for (int i = 0; i < 3 * threads; i++) {
        free(tasks[i].path);
        free(tasks[i].candidates);
    }
    return !all.failed;
}

bool hb_cpu_engine(hb_hunt *hunt) {
    return hb_search_on_cpu(hunt, hunt->run->threads, true, &hunt->run->error);
}

bool hb_pursue_on_cpu(hb_hunt *hunt) {
    return hb_hunt_pursue(hunt, hb_cpu_engine);
}

static bool solve(const void *graph, hb_run *run) {
    return hb_hunt_solve(graph, run, hb_pursue_on_cpu);
}

const hb_variant_descriptor hb_clique_cpu_bnb = {
    .info = {.name = "cpu-bnb",
             .summary = "branch and bound with colouring and unit propagation, on every core",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED},
    .options = options,
    .solve = solve,
};
