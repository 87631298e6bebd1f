#include "tsp/ga.h"

#include "core/memory.h"

#include <stdlib.h>

/* A larger table falls out of the cache, and is slower than the square root that it saves. */
enum { MAX_TABLED_CITIES = 512 };

const hb_option hb_ga_options[] = {
    {"population", HB_OPTION_INTEGER, "200", 2, 1e7, "tours in each generation"},
    {"generations", HB_OPTION_INTEGER, "100", 0, 1e12, "generations bred after the random one"},
    {0},
};

const hb_metric hb_ga_metrics[] = {
    {"time_per_generation_ms", "solve time, set-up included, over the generations bred"},
    {0},
};

/* Returns false if the run should stop first. */
static bool fill_table(const hb_cities *cities, double *table, hb_run *run) {
    size_t n = cities->count;
    for (uint32_t i = 0; i < n; i++) {
        for (uint32_t j = 0; j < i; j++)
            table[i * n + j] = table[j * n + i] = hb_host_distance(cities, i, j);
        if (i > MAX_TABLED_CITIES && hb_run_should_stop(run))
            return false;
    }
    return true;
}

static void take_file_order(hb_ga *ga, const hb_cities *cities) {
    for (uint32_t i = 0; i < cities->count; i++) {
        ga->tour[i] = i;
        if (i || !cities->open)
            ga->length += hb_host_distance(cities, i ? i - 1 : cities->count - 1, i);
    }
}

/* A closed tour is turned to start at the first city. `tour` has room for it twice over. */
static bool answer(hb_ga *ga, const hb_cities *cities, bool evolved) {
    hb_run *run = ga->run;
    uint32_t start = 0;
    for (; !cities->open && ga->tour[start]; start++)
        ga->tour[cities->count + start] = ga->tour[start];
    run->result->nodes = evolved ? (ga->reached + 1) * ga->breeding.population : 1;
    if (ga->reached)
        run->result->metrics[0] = 1000 * (hb_now() - run->started) / (double)ga->reached;
    bool ended = (evolved && ga->reached == ga->generations) || ga->length <= run->target;
    return hb_run_answer(run, ended ? HB_STATUS_FEASIBLE : HB_STATUS_TIMEOUT, ga->length,
                         ga->tour + start, cities->count);
}

bool hb_ga_solve(const hb_cities *cities, hb_run *run, bool (*evolve)(hb_ga *ga)) {
    size_t n = cities->count;
    if (n > UINT16_MAX)
        return HB_FAIL(&run->error, HB_ERROR_UNAVAILABLE,
                       "%zu cities are more than this variant's limit of %d", n, UINT16_MAX);
    hb_ga ga = {
        .run = run,
        .breeding = {.cities = *cities,
                     .population =
                         (uint32_t)hb_option_value(run->options, &hb_ga_options[HB_GA_POPULATION]),
                     .seed = run->seed},
        .generations = (uint64_t)hb_option_value(run->options, &hb_ga_options[HB_GA_GENERATIONS]),
        .tour = hb_allocate(2 * n, sizeof *ga.tour, &run->error)};
    bool tabled = !cities->matrix && (n <= MAX_TABLED_CITIES || cities->weight == HB_WEIGHT_GEO);
    double *table = tabled ? hb_allocate(n * n, sizeof *table, &run->error) : NULL;
    bool solved = ga.tour && (table || !tabled);
    if (solved && table && !fill_table(cities, table, run)) {
        take_file_order(&ga, cities);
        solved = answer(&ga, cities, false);
    } else if (solved) {
        ga.breeding.cities.matrix = table ? table : cities->matrix;
        solved = evolve(&ga) && answer(&ga, cities, true);
    }
    free(table);
    free(ga.tour);
    return solved;
}
