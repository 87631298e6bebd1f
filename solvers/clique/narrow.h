/* A hunt that searches only some of the cliques: one part of them, or those of a given size up. */
#ifndef HB_CLIQUE_NARROW_H
#define HB_CLIQUE_NARROW_H

#include "clique/hunt.h"

HB_BEGIN_C

#define HB_PART_OPTION                                                                             \
    {                                                                                              \
        "part", HB_OPTION_SHARE, NULL, 1, 10000,                                                   \
            "I/N: search only part I of N independent parts, whose best is the optimum"            \
    }
#define HB_START_BOUND_OPTION                                                                      \
    {                                                                                              \
        "start_bound", HB_OPTION_INTEGER, NULL, 1, HB_MAX_VERTICES,                                \
            "search only for cliques of this size or more"                                         \
    }

bool hb_is_narrowed(const hb_run *run);

/* Pursues an open hunt, and answers. */
bool hb_hunt_narrowly(hb_hunt *hunt, const hb_graph *graph, hb_pursuit *pursue);

HB_END_C

#endif
