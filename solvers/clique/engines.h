/* The two engines that can pursue a hunt. */
#ifndef HB_CLIQUE_ENGINES_H
#define HB_CLIQUE_ENGINES_H

#include "clique/hunt.h"

HB_BEGIN_C

hb_engine hb_cpu_engine, hb_gpu_engine;

/* The CPU's on that many threads. Unless it `leads`, another engine must tend the hunt. */
bool hb_search_on_cpu(hb_hunt *hunt, int threads, bool leads, hb_error *error);

/* The last gives the CPU a head start, and then lets both race. It sets `hunt->won_by_gpu`. */
hb_pursuit hb_pursue_on_cpu, hb_pursue_on_gpu, hb_pursue_on_any;

HB_END_C

#endif
