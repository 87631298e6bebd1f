/* Branch and bound on bitsets with a colouring bound, on every core. This file shares the work out;
 * cpu_expand.c searches. The first thread starts alone, and calls in the others only once the graph
 * has proved not to be trivial. While a thread is idle, busy ones give away their shallowest
 * untried branch, which is likely their largest. */
#include "clique/cpu_search.h"
#include "core/bitset.h"
#include "core/memory.h"
#include "core/team.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WORDS_BETWEEN_POLLS = 512, NODES_BEFORE_HELPERS = 4096 };

static const hb_option options[] = {
    {"vector", HB_OPTION_FLAG, "yes", 0, 1, "use AVX2 and BMI2 where the CPU has them"},
    HB_DENSE_OPTION,
    {0},
};

typedef struct task {
    uint32_t depth;
    uint32_t *path;
    uint64_t *candidates;
} task;

typedef struct hb_cpu_search {
    hb_run *run;
    hb_dense dense;
    hb_view whole;
    hb_expander *expand;
    uint32_t goal;
    hb_team team;
    hb_searcher *searchers;
    bool failed;

    atomic_uint best;
    atomic_int hunger; /* idle threads less queued tasks */
    atomic_bool stop;

    pthread_mutex_t lock; /* guards the rest, and dense.best */
    pthread_cond_t changed;
    task *tasks; /* a stack with a place for each thread */
    int queued, unfinished;
} cpu_search;

static bool equip(cpu_search *search, int member) {
    hb_error *error = &search->run->error;
    size_t depths = search->dense.bound + 2, words = search->dense.words;
    hb_searcher *searcher = &search->searchers[member];
    task *slot = &search->tasks[member];
    /* The spare line behind the path and the sets keeps other threads' memory off theirs. */
    *searcher = (hb_searcher){.search = search,
                              .member = member,
                              .frames = hb_allocate(depths, sizeof(hb_frame), error),
                              .path = hb_allocate(depths + 16, sizeof(uint32_t), error),
                              .sets = hb_allocate(2 * depths * words + 8, sizeof(uint64_t), error)};
    *slot = (task){.path = hb_allocate(depths, sizeof(uint32_t), error),
                   .candidates = hb_allocate(words, sizeof(uint64_t), error)};
    bool ready =
        searcher->frames && searcher->path && searcher->sets && slot->path && slot->candidates;
    for (size_t i = 0, width = 1; ready && i < HB_FIXED_WIDTHS && width < words; i++, width *= 2) {
        hb_view *view = &searcher->narrowed[i];
        *view = (hb_view){.rows = hb_allocate(64 * width * width, sizeof(uint64_t), error),
                          .vertices = hb_allocate(64 * width, sizeof(uint32_t), error),
                          .words = width};
        ready = view->rows && view->vertices;
    }
    return ready;
}

static void unequip(cpu_search *search, int member) {
    hb_searcher *searcher = &search->searchers[member];
    free(searcher->frames);
    free(searcher->path);
    free(searcher->sets);
    for (size_t i = 0; i < HB_FIXED_WIDTHS; i++) {
        free(searcher->narrowed[i].rows);
        free(searcher->narrowed[i].vertices);
    }
    free(search->tasks[member].path);
    free(search->tasks[member].candidates);
}

void hb_searcher_record(hb_searcher *searcher, uint32_t depth) {
    cpu_search *search = searcher->search;
    pthread_mutex_lock(&search->lock);
    if (depth > search->dense.best_size) {
        memcpy(search->dense.best, searcher->path, depth * sizeof *searcher->path);
        search->dense.best_size = depth;
        atomic_store(&search->best, depth);
        if (depth >= search->goal)
            atomic_store(&search->stop, true);
    }
    searcher->best = search->dense.best_size;
    searcher->stopped = atomic_load(&search->stop);
    pthread_mutex_unlock(&search->lock);
}

/* Moves the frame's next branch into the task, in the dense numbering. */
static bool split_off(const hb_frame *frame, task *gift, size_t dense_words) {
    const hb_view *view = frame->view;
    uint64_t *candidates = frame->set, *branches = candidates + view->words;
    size_t w = view->words;
    while (w && !branches[w - 1])
        w--;
    if (!w--)
        return false;
    size_t bit = 63 - (size_t)__builtin_clzll(branches[w]), v = 64 * w + bit;
    branches[w] ^= (uint64_t)1 << bit;
    candidates[w] ^= (uint64_t)1 << bit;
    gift->path[gift->depth - 1] = view->vertices[v];
    memset(gift->candidates, 0, dense_words * sizeof *gift->candidates);
    for (w = 0; w < view->words; w++)
        for (uint64_t bits = candidates[w] & view->rows[v * view->words + w]; bits;
             bits &= bits - 1)
            hb_bitset_add(gift->candidates, view->vertices[64 * w + (size_t)__builtin_ctzll(bits)]);
    return true;
}

static void give_work(hb_searcher *searcher, uint32_t depth) {
    cpu_search *search = searcher->search;
    pthread_mutex_lock(&search->lock);
    while (atomic_load(&search->hunger) > 0 && searcher->first_depth < depth) {
        task *gift = &search->tasks[search->queued];
        gift->depth = searcher->first_depth + 1;
        if (!split_off(&searcher->frames[searcher->first_depth], gift, search->dense.words)) {
            searcher->first_depth++;
            continue;
        }
        memcpy(gift->path, searcher->path, searcher->first_depth * sizeof *gift->path);
        search->queued++;
        search->unfinished++;
        atomic_fetch_sub(&search->hunger, 1);
        pthread_cond_signal(&search->changed);
    }
    pthread_mutex_unlock(&search->lock);
}

/* Called with the lock held. The first thread wakes by itself, since it alone watches the clock. */
static void wait_for_work(cpu_search *search, int member) {
    if (member) {
        pthread_cond_wait(&search->changed, &search->lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += 1000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&search->changed, &search->lock, &until);
    if (hb_run_should_stop(search->run))
        atomic_store(&search->stop, true);
}

static void work(void *context, int member) {
    cpu_search *search = context;
    hb_searcher *searcher = &search->searchers[member];
    pthread_mutex_lock(&search->lock);
    for (;;) {
        atomic_fetch_add(&search->hunger, 1);
        while (!search->queued && search->unfinished && !atomic_load(&search->stop))
            wait_for_work(search, member);
        if (!search->queued || atomic_load(&search->stop))
            break;
        const task *next = &search->tasks[--search->queued];
        uint32_t depth = searcher->first_depth = next->depth;
        memcpy(searcher->path, next->path, depth * sizeof *next->path);
        memcpy(searcher->sets, next->candidates, search->dense.words * sizeof *next->candidates);
        searcher->best = search->dense.best_size;
        pthread_mutex_unlock(&search->lock);
        search->expand(searcher, &search->whole, searcher->sets, depth);
        pthread_mutex_lock(&search->lock);
        search->unfinished -= !searcher->stopped;
    }
    pthread_cond_broadcast(&search->changed);
    pthread_mutex_unlock(&search->lock);
}

static void call_helpers(cpu_search *search) {
    hb_run *run = search->run;
    for (int member = 1; member < run->threads && !search->failed; member++)
        search->failed = !equip(search, member);
    if (search->failed || !hb_team_start(&search->team, run->threads, work, search, &run->error)) {
        search->failed = true;
        atomic_store(&search->stop, true);
    }
    run->result->threads = run->threads;
}

void hb_searcher_poll(hb_searcher *searcher, uint32_t depth) {
    cpu_search *search = searcher->search;
    searcher->words_until_poll = WORDS_BETWEEN_POLLS;
    if (searcher->member == 0) {
        if (hb_run_should_stop(search->run))
            atomic_store(&search->stop, true);
        else if (!search->team.size && !search->failed && searcher->nodes >= NODES_BEFORE_HELPERS)
            call_helpers(search);
    }
    searcher->best = atomic_load(&search->best);
    searcher->stopped = atomic_load(&search->stop);
    if (atomic_load(&search->hunger) > 0)
        give_work(searcher, depth);
}

static bool search_from_root(cpu_search *search) {
    hb_dense *dense = &search->dense;
    if (!equip(search, 0))
        return false;
    for (uint32_t v = 0; v < dense->vertices; v++)
        search->whole.vertices[v] = v;
    hb_bitset_fill(search->tasks[0].candidates, dense->words, dense->vertices);
    search->queued = search->unfinished = 1;
    atomic_store(&search->hunger, -1);
    atomic_store(&search->best, dense->best_size);
    atomic_store(&search->stop, dense->best_size >= search->goal);
    work(search, 0);
    hb_team_join(&search->team);
    for (int member = 0; member < search->run->threads; member++)
        search->run->result->nodes += search->searchers[member].nodes;
    return !search->failed && hb_dense_answer(dense, search->run, search->unfinished == 0);
}

static bool solve(const void *data, hb_run *run) {
    cpu_search search = {
        .run = run, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    hb_dense *dense = &search.dense;
    hb_searcher searchers[run->threads];
    task tasks[run->threads];
    memset(searchers, 0, sizeof searchers);
    memset(tasks, 0, sizeof tasks);
    search.searchers = searchers;
    search.tasks = tasks;
    bool solved = hb_dense_prepare(dense, data, run);
    if (solved) {
        search.goal = HB_MIN(hb_clique_goal(run), dense->bound);
        search.expand =
            hb_choose_expander(dense->words, hb_option_value(run->options, options) != 0);
        search.whole =
            (hb_view){.rows = dense->rows,
                      .vertices = hb_allocate(dense->vertices, sizeof(uint32_t), &run->error),
                      .words = dense->words};
        solved = search.whole.vertices && search_from_root(&search);
    }
    for (int member = 0; member < run->threads; member++)
        unequip(&search, member);
    free(search.whole.vertices);
    hb_dense_release(dense);
    return solved;
}

const hb_variant_descriptor hb_clique_cpu_bnb = {
    .info = {.name = "cpu-bnb",
             .summary = "branch and bound on bitsets with a colouring bound, on every core",
             .flags = HB_VARIANT_EXACT | HB_VARIANT_THREADED},
    .options = options,
    .solve = solve,
};
