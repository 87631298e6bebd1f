/* The simple genetic algorithm (breed.h) on the CPU. Each thread breeds a slice of the population,
 * and they meet once a generation to learn the best tour. */
#include "core/memory.h"
#include "core/team.h"
#include "tsp/ga.h"

#include <stdlib.h>

/* Work is counted in cities copied. A smaller share does not pay for a thread's meetings. */
enum { MIN_WORK_PER_THREAD = 2000, WORK_BETWEEN_CHECKS = 1 << 16, GENES_PER_LINE = 32 };

typedef struct farm {
    hb_ga *ga;
    hb_team team;
    hb_generation sides[2]; /* even and odd generations */
    hb_gene *positions;
    hb_leader *leaders; /* for each side, one from each member */
    atomic_bool stopping;
    bool failed;
} farm;

static hb_leader breed_slice(farm *state, int member, uint64_t generation, uint32_t elite) {
    hb_breeding breeding = state->ga->breeding;
    breeding.city_step = 1; /* a constant, which the compiler folds into every loop */
    size_t count = breeding.cities.count, members = (size_t)state->team.size, unchecked = 0;
    hb_gene *positions = state->positions + (size_t)member * (count + GENES_PER_LINE);
    uint32_t index = (uint32_t)((size_t)member * breeding.population / members);
    uint32_t end = (uint32_t)((size_t)(member + 1) * breeding.population / members);
    hb_leader leader = hb_no_leader();
    while (index < end && !leader.stop) {
        leader =
            hb_better_leader(leader, hb_make_individual(&breeding, state->sides[!(generation % 2)],
                                                        state->sides[generation % 2], elite,
                                                        generation, index++, positions));
        unchecked += count;
        if (unchecked >= WORK_BETWEEN_CHECKS || index == end) {
            unchecked = 0;
            if (member == 0 && (state->failed || hb_run_should_stop(state->ga->run)))
                atomic_store(&state->stopping, true);
            leader.stop = atomic_load(&state->stopping);
        }
    }
    return leader;
}

static void keep_answer(farm *state, uint64_t generation, hb_leader best) {
    hb_ga *ga = state->ga;
    size_t count = ga->breeding.cities.count;
    for (size_t p = 0; p < count; p++)
        ga->tour[p] = state->sides[generation % 2].tours[best.index * count + p];
    /* A generation that was cut short still holds the best tour, but does not count. */
    ga->reached = generation - (best.stop && generation);
}

static void work(void *context, int member) {
    farm *state = context;
    hb_run *run = state->ga->run;
    hb_leader best = hb_no_leader();
    for (uint64_t generation = 0;; generation++) {
        hb_leader *leaders = state->leaders + generation % 2 * (size_t)state->team.size;
        leaders[member] = breed_slice(state, member, generation, best.index);
        hb_team_barrier(&state->team);
        best = leaders[0];
        for (int other = 1; other < state->team.size; other++)
            best = hb_better_leader(best, leaders[other]);
        if (member == 0 && !hb_run_trace(run, (double)generation, best.length))
            state->failed = true;
        if (best.stop || generation == state->ga->generations || best.length <= run->target) {
            if (member == 0)
                keep_answer(state, generation, best);
            return;
        }
    }
}

static bool evolve(hb_ga *ga) {
    hb_run *run = ga->run;
    size_t count = ga->breeding.cities.count, population = ga->breeding.population;
    size_t useful = HB_MAX(HB_MIN(population * count / MIN_WORK_PER_THREAD, population), 1);
    size_t members = HB_MIN((size_t)run->threads, useful);
    ga->breeding.tour_step = count;
    hb_gene *tours = hb_allocate(2 * population * count, sizeof *tours, &run->error);
    double *lengths = hb_allocate(2 * population, sizeof *lengths, &run->error);
    farm state = {.ga = ga,
                  .positions =
                      hb_allocate(members * (count + GENES_PER_LINE), sizeof(hb_gene), &run->error),
                  .leaders = hb_allocate(2 * members, sizeof(hb_leader), &run->error)};
    bool ready = tours && lengths && state.positions && state.leaders;
    for (size_t side = 0; ready && side < 2; side++)
        state.sides[side] =
            (hb_generation){tours + side * population * count, lengths + side * population};
    ready = ready && hb_team_start(&state.team, (int)members, work, &state, &run->error);
    if (ready) {
        run->result->threads = (int)members;
        work(&state, 0);
        hb_team_join(&state.team);
    }
    free(tours);
    free(lengths);
    free(state.positions);
    free(state.leaders);
    return ready && !state.failed;
}

static bool solve(const void *data, hb_run *run) {
    return hb_ga_solve(data, run, evolve);
}

const hb_variant_descriptor hb_tsp_cpu_ga = {
    .info = {.name = "cpu-ga",
             .summary = "simple genetic algorithm: tournaments, PMX crossover and swaps",
             .flags = HB_VARIANT_THREADED | HB_VARIANT_BASELINE,
             .step_name = "generation"},
    .options = hb_ga_options,
    .metrics = hb_ga_metrics,
    .solve = solve,
};
