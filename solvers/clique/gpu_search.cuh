/* What the warps of cuda-bnb share, and what each keeps to itself. Sets are in 32-bit words. */
#ifndef HB_CLIQUE_GPU_SEARCH_CUH
#define HB_CLIQUE_GPU_SEARCH_CUH

#include "gpu/queue.cuh"

/* The most candidates that a node can have and still fit in one lane's registers. */
constexpr unsigned HB_LANE_VERTICES = 256;

struct hb_search_totals {
    unsigned long long nodes;
    unsigned long long champion; /* the best size in the upper half, its warp in the lower */
};

struct hb_gpu_search {
    const uint32_t *matrix; /* each row includes its own vertex */
    uint32_t words;
    uint32_t depths; /* more than any clique has vertices */
    uint32_t goal;
    uint32_t stack_entries; /* a power of two */
    hb_queue queue;         /* a task is its depth, its candidates, then its path */
    hb_stop stop;
    hb_search_totals *totals;
    /* One of each for every warp. */
    uint32_t *paths, *cliques; /* `depths` vertices */
    uint32_t *frames;          /* `depths` frames */
    uint4 *stacks;             /* `stack_entries` lane nodes */
};

/* A frame is a node that the whole warp branches on: its candidates, then its untried branches. */
static inline __host__ __device__ size_t hb_frame_words(const hb_gpu_search &search) {
    return 2 * (size_t)search.words;
}

/* A lane node is its candidates and the members that it adds to the warp's path. */
constexpr size_t HB_LANE_NODE_QUADS = 2 * HB_LANE_VERTICES / 128;

/* A warp's shared memory: the candidates of one node, renumbered, and their adjacency. */
struct hb_warp_cache {
    uint4 rows[HB_LANE_VERTICES / 128][HB_LANE_VERTICES];
    uint16_t vertices[HB_LANE_VERTICES];
};

/* Every member has the same value in all of the warp's lanes. */
struct hb_warp {
    unsigned index;
    hb_warp_cache *cache;
    uint32_t *path, *frames;
    hb_stop stop;
    bool stopped;
    unsigned best;
    unsigned depth;       /* of the node in hand */
    unsigned first_depth; /* of the shallowest frame that may have branches left */
    unsigned long long nodes;
};

HB_DEVICE void hb_copy_path(const hb_warp &warp, unsigned count, uint32_t *to) {
    for (unsigned i = hb_lane(); i < count; i += 32)
        to[i] = warp.path[i];
}

/* Each warp writes cliques only to its own place, so no lock is needed. Returns that place. */
HB_DEVICE uint32_t *hb_claim_best(const hb_gpu_search &search, hb_warp &warp, unsigned size) {
    if (hb_lane() == 0) {
        atomicMax(&search.queue.state->signals.best, size);
        atomicMax(&search.totals->champion, (unsigned long long)size << 32 | warp.index);
        if (size >= search.goal)
            hb_stop_raise(warp.stop);
    }
    warp.best = size;
    uint32_t *clique = search.cliques + (size_t)warp.index * search.depths;
    hb_copy_path(warp, warp.depth, clique);
    return clique;
}

/* Takes in what the signals say, and returns whether another warp wants work. */
HB_DEVICE bool hb_heed(hb_warp &warp, hb_signals loaded) {
    hb_signals seen = hb_signals_agree(loaded);
    warp.best = max(warp.best, seen.best);
    warp.stopped = warp.stopped || seen.stop;
    return hb_signals_hungry(seen) && !warp.stopped;
}

#endif
