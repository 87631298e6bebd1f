#include "tsp/simple_ga/ga.h"

#include "io/number.h"
#include "tsp/tour.h"

/* A larger table falls out of the cache, and is slower than the square root that it saves. */
enum { MAX_TABLED_CITIES = 512 };

static bool is_whole_warps(const char *text, hb_error *error) {
    double threads;
    return (hb_parse_real(text, &threads) && fmod(threads, 32) == 0) ||
           HB_FAIL(error, HB_ERROR_INPUT, "block_size must be a multiple of 32, not %s", text);
}

/* clang-format off */
#define BREEDING_OPTIONS                                                                           \
    {"population", HB_OPTION_INTEGER, "200", 2, 1e7, "tours in each generation"},                  \
    {"generations", HB_OPTION_INTEGER, "100", 0, 1e12, "generations bred after the random one"},   \
    {"mutation_rate", HB_OPTION_REAL, "0.1", 0, 1, "the chance that two of a child's cities swap"},\
    {"tournament_size", HB_OPTION_INTEGER, "4", 1, 1000, "tours that compete to be a parent"},     \
    {"elite_share", HB_OPTION_REAL, "0.02", 0, 1, "the chance that a parent passes on unchanged"}
/* clang-format on */

const hb_option hb_ga_options[] = {BREEDING_OPTIONS, {0}};

const hb_option hb_cuda_ga_options[] = {
    BREEDING_OPTIONS,
    {"block_size", HB_OPTION_INTEGER, NULL, 32, HB_GA_LARGEST_BLOCK,
     "threads in a block; by default 128, or one block for a small population", is_whole_warps},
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

static bool answer(hb_ga *ga, const hb_cities *cities, bool evolved) {
    hb_run *run = ga->run;
    hb_run_poll(run, evolved ? (ga->reached + 1) * ga->breeding.population : 1);
    if (ga->reached)
        run->result.metrics[0] = 1000 * hb_run_seconds(run) / (double)ga->reached;
    return hb_answer_with_tour(cities, run, ga->tour,
                               evolved && ga->reached == ga->generations ? HB_STATUS_FEASIBLE
                                                                         : HB_STATUS_TIMEOUT);
}

static double option_of(const hb_run *run, int index) {
    return hb_option_value(run->options, &hb_ga_options[index]);
}

bool hb_ga_solve(const hb_cities *cities, hb_run *run, bool (*evolve)(hb_ga *ga)) {
    size_t n = cities->count;
    hb_ga ga = {
        .run = run,
        .breeding = {.cities = *cities,
                     .population = (uint32_t)option_of(run, HB_GA_POPULATION),
                     .tournament_size = (uint32_t)option_of(run, HB_GA_TOURNAMENT_SIZE),
                     .seed = run->seed,
                     .mutation_below = (uint64_t)ceil(0x1p32 * option_of(run, HB_GA_MUTATION_RATE)),
                     .elite_below = (uint64_t)ceil(0x1p32 * option_of(run, HB_GA_ELITE_SHARE))},
        .generations = (uint64_t)option_of(run, HB_GA_GENERATIONS),
        .tour = hb_first_tour(cities, UINT16_MAX, &run->arena)};
    if (!ga.tour || !hb_require_unconstrained(cities, run->error))
        return false;
    if (!cities->matrix && (n <= MAX_TABLED_CITIES || hb_is_on_globe(cities->weight))) {
        if (!(ga.breeding.cities.matrix = HB_NEW(&run->arena, double, n *n)))
            return false;
        if (!fill_table(cities, ga.breeding.cities.matrix, run))
            return answer(&ga, cities, false);
    }
    return evolve(&ga) && answer(&ga, cities, true);
}
