/* Hands graphs to the clique search. An independent set is a clique of the complement. */
#ifndef HB_COVER_DENSE_H
#define HB_COVER_DENSE_H

#include "cover/campaign.h"

/* Solves the component in hand, with all the run's threads and devices that `pursue` uses. */
bool hb_solve_dense_piece(hb_campaign *campaign, hb_pursuit *pursue);

typedef struct hb_dense_request {
    const hb_graph *graph;
    uint32_t floor;
    hb_halt halt;
    /* The answer: a largest set if that is larger than the floor, and otherwise a size of 0. */
    bool *in_set;
    uint32_t size;
} hb_dense_request;

/* On the calling thread, which may be any. */
bool hb_solve_dense_branch(hb_campaign *campaign, hb_dense_request *request, hb_error *error);

#endif
