/* What cpu-bnb and cuda-bnb do on the host. They differ only in who works on the subproblems. */
#ifndef HB_TSP_BNB_BNB_H
#define HB_TSP_BNB_BNB_H

#include "tsp/bnb/root.h"

HB_BEGIN_C

typedef struct hb_bnb hb_bnb;

/* A device's records and workers, for as long as one root is searched. */
typedef struct hb_bnb_workers {
    uint32_t capacity, batch; /* records; jobs at a time */
    void *context;
    bool (*work)(void *context, const hb_bnb_graph *graph, hb_bnb_job *jobs, uint32_t count);
    bool (*fetch)(void *context, const hb_bnb_graph *graph, uint32_t number, int32_t *record);
} hb_bnb_workers;

/* Sets up workers whose record 0 is the root's, and calls hb_explore with them. */
typedef bool hb_bnb_engine(hb_bnb *state, const hb_bnb_root *root, hb_run *run);
extern hb_bnb_engine *const hb_cpu_bnb_engine, *const hb_cuda_bnb_engine;

bool hb_explore(hb_bnb *state, const hb_bnb_workers *workers);

/* Goes on until the search's tour is proved the shortest, or the search is over, or the deadline or
 * that many subproblems have passed. The search must have a measured tour, and few enough nodes. */
bool hb_branch_and_bound(hb_tour_search *search, hb_bnb_engine *engine, double deadline,
                         uint64_t subproblems);

extern const hb_option hb_tsp_bnb_options[];
bool hb_tsp_bnb_solve(const hb_cities *cities, hb_run *run, hb_bnb_engine *engine);

HB_END_C

#endif
