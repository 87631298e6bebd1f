/* The rule search (breed.h) on every core. Groups never meet, so each thread takes some through a
 * whole batch, in arrays of its own. */
#include "core/memory.h"
#include "core/team.h"
#include "rules/rater.h"
#include "rules/search.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_TUPLES = 128, RATINGS_BETWEEN_LOOKS = 1 << 16 };
#define LINES_PER_BATCH 4e6

typedef struct share {
    _Alignas(128) hb_flock flock;
    hb_bulletin news;
    size_t unwatched;
} share;

typedef struct crew {
    hb_search *search;
    hb_rater rater;
    hb_team team;
    share *shares;
    unsigned length; /* of the batch */
    hb_season seasons[HB_LONGEST_BATCH];
    bool failed;
} crew;

static bool rate_children(const crew *all, share *own) {
    const hb_flock *flock = &own->flock;
    for (uint32_t block = 0; block < all->search->vectors.blocks; block++) {
        hb_rate_block(&all->rater, block, flock->children, flock->hits, flock->population,
                      flock->population);
        if ((own->unwatched += flock->population) < RATINGS_BETWEEN_LOOKS)
            continue;
        own->unwatched = 0;
        if (hb_now() >= all->search->run->deadline)
            return false;
    }
    return true;
}

static void make_batch(const crew *all, share *own) {
    const hb_flock *flock = &own->flock;
    hb_bulletin *news = &own->news;
    *news = (hb_bulletin){.winner = HB_NO_WINNER};
    for (; news->made < all->length && news->winner == HB_NO_WINNER; news->made++) {
        const hb_season season = all->seasons[news->made];
        for (uint32_t tuple = 0; tuple < flock->population; tuple++)
            hb_breed_tuple(flock, season, tuple);
        if ((news->stop = !rate_children(all, own)))
            return;
        for (uint32_t tuple = flock->population; tuple--;) {
            if (!hb_select_tuple(flock, season, tuple))
                continue;
            news->records[news->made] =
                HB_MAX(news->records[news->made], hb_rating_rank(flock->best_ratings[tuple]));
            if (flock->best_ratings[tuple] >= flock->goal)
                news->winner =
                    season.generation * all->search->flock.population + flock->first + tuple;
        }
    }
}

static void plan_batch(crew *all) {
    all->length = all->failed ? 0 : hb_search_batch(all->search, LINES_PER_BATCH);
    for (unsigned i = 0; i < all->length; i++)
        all->seasons[i] = hb_season_of(all->search, all->search->made + i);
}

static void gather_news(crew *all) {
    hb_bulletin news = all->shares[0].news;
    for (int member = 1; member < all->team.size; member++) {
        const hb_bulletin *more = &all->shares[member].news;
        news.winner = HB_MIN(news.winner, more->winner);
        news.made = HB_MIN(news.made, more->made);
        news.stop |= more->stop;
        for (unsigned i = 0; i < all->length; i++)
            news.records[i] = HB_MAX(news.records[i], more->records[i]);
    }
    all->failed = !hb_search_hear(all->search, &news);
    plan_batch(all);
}

static void work(void *context, int member) {
    crew *all = context;
    while (all->length) {
        make_batch(all, &all->shares[member]);
        hb_team_barrier(&all->team);
        if (member == 0)
            gather_news(all);
        hb_team_barrier(&all->team);
    }
}

static bool open_share(share *own, const hb_flock *whole, uint32_t first, uint32_t end,
                       hb_error *error) {
    enum { SPARE = 64 }; /* keeps other threads' memory off the last cache line */
    hb_flock *flock = &own->flock;
    *own = (share){*whole};
    flock->first = first;
    const size_t count = flock->population = end - first, genes = count * flock->slots;
    flock->parents = hb_allocate(3 * genes + SPARE, sizeof *flock->parents, error);
    flock->ratings = hb_allocate(2 * count + SPARE, sizeof *flock->ratings, error);
    flock->hits = hb_allocate(2 * count + SPARE, sizeof *flock->hits, error);
    if (!flock->parents || !flock->ratings || !flock->hits)
        return false;
    flock->children = flock->parents + genes;
    flock->bests = flock->children + genes;
    flock->best_ratings = flock->ratings + count;
    for (size_t tuple = 0; tuple < count; tuple++)
        flock->best_ratings[tuple] = -INFINITY;
    return true;
}

static void copy_best(hb_search *search, const share *shares, int count) {
    double best = -INFINITY;
    for (const share *own = shares; own < shares + count; own++) {
        const hb_flock *flock = &own->flock;
        const uint32_t tuple = hb_search_choose(search, flock, flock->best_ratings);
        if (tuple >= flock->population || flock->best_ratings[tuple] <= best)
            continue;
        best = flock->best_ratings[tuple];
        for (uint32_t slot = 0; slot < flock->slots; slot++)
            search->best[slot] = flock->bests[(size_t)slot * flock->population + tuple];
    }
}

static bool evolve(hb_search *search) {
    hb_run *run = search->run;
    const uint64_t population = search->flock.population,
                   groups = (population + HB_GROUP_SIZE - 1) / HB_GROUP_SIZE;
    const uint64_t threads = HB_MIN((uint64_t)run->threads, groups);
    crew all = {.search = search,
                .shares = aligned_alloc(_Alignof(share), threads * sizeof(share))};
    if (!all.shares)
        return HB_FAIL(&run->error, HB_ERROR_UNAVAILABLE, "out of memory");
    hb_rater_open(&all.rater, &search->table->expression, &search->vectors);
    run->result->threads = (int)threads;
    bool ready = true;
    uint64_t opened = 0;
    for (; ready && opened < threads; opened++)
        ready = open_share(
            &all.shares[opened], &search->flock,
            (uint32_t)(groups * opened / threads * HB_GROUP_SIZE),
            (uint32_t)HB_MIN(groups * (opened + 1) / threads * HB_GROUP_SIZE, population),
            &run->error);
    plan_batch(&all);
    if ((ready = ready && hb_team_start(&all.team, (int)threads, work, &all, &run->error))) {
        work(&all, 0);
        hb_team_join(&all.team);
        copy_best(search, all.shares, (int)threads);
    }
    while (opened--) {
        free(all.shares[opened].flock.parents);
        free(all.shares[opened].flock.ratings);
        free(all.shares[opened].flock.hits);
    }
    free(all.shares);
    return ready && !all.failed;
}

static bool solve(const void *table, hb_run *run) {
    return hb_rules_solve(table, run, HB_MAX(FEWEST_TUPLES, HB_GROUP_SIZE * (uint32_t)run->threads),
                          evolve);
}

const hb_variant_descriptor hb_rules_cpu_ga = {
    .info = {.name = "cpu-ga",
             .summary =
                 "evolves tuples of conditions, rated with vector instructions on every core",
             .flags = HB_VARIANT_THREADED | HB_VARIANT_BASELINE,
             .step_name = "generation"},
    .options = hb_rules_options,
    .metrics = hb_rules_metrics,
    .solve = solve,
};
