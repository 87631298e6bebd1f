/* What the host of cuda-bnb gives to a kernel, and what it knows of each. Sets are in 32-bit words.
 */
#ifndef HB_CLIQUE_GPU_ARGS_CUH
#define HB_CLIQUE_GPU_ARGS_CUH

#include "base/portable.h"
#include "clique/gpu/bits.cuh"
#include "gpu/queue.cuh"

/* How many tasks a warp can defer. */
constexpr unsigned HB_DEFERRED_TASKS = 128;

/* How many of a node's colour classes are kept for unit propagation. */
constexpr unsigned HB_STORED_CLASSES = 64;

/* A task is these words, then its candidates, then its path. */
enum { HB_TASK_SUBPROBLEM, HB_TASK_DEPTH, HB_TASK_HEAD };

/* What the host and the kernel tell each other while the kernel runs. */
struct hb_mailbox {
    unsigned long long nodes;
    unsigned found; /* the size of the largest clique that is written out */
    unsigned known; /* the size of the host's */
    unsigned next_subproblem;
};

struct hb_bnb_args {
    uint32_t *rows;              /* of every subproblem; each includes its own vertex */
    uint32_t *subproblem_starts; /* the first row of each subproblem, and the end of the last */
    uint32_t *subproblem_fixed;  /* how many of its first vertices are in each of its cliques */
    uint32_t subproblems, words;
    uint32_t depths; /* more than any clique has vertices */
    uint32_t goal;
    uint32_t stack_entries; /* a power of two */
    bool sorts;

    unsigned patience; /* propagation gives up on a node after this many failures */
    /* The estimate that makes a node worth sorting where it is, or worth deferring to be sorted. */
    float subtree_to_sort, subtree_to_defer;
    hb_queue queue;
    hb_device_stop stop;
    hb_mailbox *mailbox;
    uint32_t *cliques; /* one of each size, behind the number of its subproblem */
    /* For each subproblem, the tasks finished less those donated. It is 1 once all are done. */
    int *balances;

    /* One of each for every warp. */
    uint32_t *paths;    /* `depths` vertices */
    uint32_t *frames;   /* `depths` frames */
    uint32_t *deferred; /* a ring of HB_DEFERRED_TASKS tasks */
    uint32_t *classes;  /* HB_STORED_CLASSES for each lane */
    uint4 *stacks;      /* `stack_entries` lane nodes, and then one aside for each lane */
};

static inline __host__ __device__ size_t hb_clique_place(size_t size) {
    return size * (size + 1) / 2;
}

/* A frame is a node that the whole warp branches on: its candidates, then its untried branches. */
static inline __host__ __device__ size_t hb_frame_words(const hb_bnb_args &args) {
    return 2 * (size_t)args.words;
}

static inline __host__ __device__ unsigned hb_stack_stride(const hb_bnb_args &args) {
    return args.stack_entries + 32;
}

/* kernel.cuh is compiled once for each of these. */
struct hb_bnb_kernel {
    void (*search)(hb_bnb_args args);

    unsigned lane_vertices; /* the most candidates of a node in a lane */
};

extern const hb_bnb_kernel hb_plain_kernel, hb_propagating_kernel, hb_wide_kernel;

/* A lane node is its candidates and the members that it adds to the warp's path. */
constexpr __host__ __device__ size_t hb_lane_node_quads(unsigned lane_vertices) {
    return 2 * lane_vertices / 128;
}

#endif
