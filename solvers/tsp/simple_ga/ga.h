/* What cpu-ga and cuda-ga do on the host before and after they evolve a population. */
#ifndef HB_TSP_SIMPLE_GA_GA_H
#define HB_TSP_SIMPLE_GA_GA_H

#include "search/run.h"
#include "tsp/simple_ga/breed.h"

HB_BEGIN_C

enum {
    HB_GA_POPULATION,
    HB_GA_GENERATIONS,
    HB_GA_MUTATION_RATE,
    HB_GA_TOURNAMENT_SIZE,
    HB_GA_ELITE_SHARE,
    HB_GA_BLOCK_SIZE
};
enum { HB_GA_LARGEST_BLOCK = 512 };
extern const hb_option hb_ga_options[], hb_cuda_ga_options[];
extern const hb_metric hb_ga_metrics[];

typedef struct hb_ga {
    hb_run *run;
    hb_breeding breeding; /* the variant chooses its steps */
    uint64_t generations;
    /* The variant's answer. */
    uint64_t reached;
    uint32_t *tour;
} hb_ga;

bool hb_ga_solve(const hb_cities *cities, hb_run *run, bool (*evolve)(hb_ga *ga));

HB_END_C

#endif
