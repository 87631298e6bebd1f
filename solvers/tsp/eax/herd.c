#include "tsp/eax/herd.h"

#include "core/memory.h"
#include "tsp/eax/edges.h"

#include <stdlib.h>

bool hb_herd_open(hb_herd *herd, hb_error *error) {
    herd->state = hb_allocate(1, sizeof *herd->state, error);
    herd->pairs = hb_allocate(herd->size, sizeof *herd->pairs, error);
    herd->stalls = hb_allocate(herd->size, herd->stall_bytes, error);
    herd->edge_counts =
        hb_allocate(hb_edge_slots(herd->atlas.count, herd->size), sizeof(uint64_t), error);
    return herd->state && herd->pairs && herd->stalls && herd->edge_counts;
}

void hb_herd_close(hb_herd *herd) {
    free(herd->state);
    free(herd->pairs);
    free(herd->stalls);
    free(herd->edge_counts);
}
