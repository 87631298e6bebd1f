/* What cpu-eax and cuda-eax do on the host: they prepare the instance, evolve one population after
 * another, and keep the best tour. */
#ifndef HB_TSP_EAX_EAX_H
#define HB_TSP_EAX_EAX_H

#include "tsp/eax/population.h"
#include "tsp/search.h"

HB_BEGIN_C

enum { HB_EAX_POPULATION, HB_EAX_GENERATIONS, HB_EAX_CHILDREN, HB_EAX_RESTARTS, HB_EAX_PATIENCE };
extern const hb_option hb_eax_options[];
extern const hb_metric hb_eax_metrics[];

typedef struct hb_eax {
    hb_run *run;
    hb_population population; /* of this round, on the host and without its memory */
    uint32_t *fittest;        /* the variant's answer: the order of the round's best tour */
    hb_population_state seen; /* the last state that it reported */
    bool has_seen;
    /* Over all rounds. */
    hb_incumbent best;
    uint64_t first_step, generations;
} hb_eax;

/* What a variant brings. */
typedef struct hb_eax_engine {
    /* Populations: the smallest that saves any time, and the usual one for few and many nodes. */
    uint32_t smallest, usual, usual_for_many;
    uint32_t workers; /* cores, or multiprocessors */
    /* Evolves eax->population until its stage has ended, or the run should stop. */
    bool (*evolve)(hb_eax *eax);
} hb_eax_engine;

/* Evolves one population after another, and offers the search the best tour of each. */
bool hb_eax_search(hb_tour_search *search, const hb_eax_engine *engine);

extern hb_tour_method *const hb_cpu_eax_method, *const hb_cuda_eax_method;

/* All but its memory and its entropy steps, with the usual children and patience. */
hb_population hb_plan_population(const hb_costs *costs, uint32_t size, uint64_t seed);

/* Release with free. */
int64_t *hb_tabulate_entropy(uint32_t tours, hb_error *error);

/* Evolves eax->population on the run's threads. */
bool hb_eax_evolve_on_cpu(hb_eax *eax);

/* A variant reports its state at least once in HB_HISTORY generations, and at the end. */
void hb_eax_report(hb_eax *eax, const hb_population_state *state);

HB_END_C

#endif
