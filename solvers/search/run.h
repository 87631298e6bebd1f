/* One call of a solver: its settings, its stop token, its memory and its answer.
 *
 * A solver that calls another gives it a child run. The child has its own answer and may be stopped
 * alone, while its nodes and its progress count towards every run above it. */
#ifndef HB_SEARCH_RUN_H
#define HB_SEARCH_RUN_H

#include "api/descriptor.h"
#include "api/options.h"
#include "base/memory.h"
#include "base/threads.h"
#include "search/stop.h"

HB_BEGIN_C

/* The sign of a change that is an improvement. */
typedef int hb_direction;
enum { HB_MINIMISE = -1, HB_MAXIMISE = 1 };

/* Puts a number in a run's terms, as (number + offset) / unit. A negative unit turns the direction
 * round. An offset of NAN says that such numbers mean nothing to the run. */
typedef struct hb_value_map {
    double unit, value_offset, bound_offset;
} hb_value_map;

static const hb_value_map hb_same_values = {1, 0, 0}, hb_no_values = {1, NAN, NAN};

/* Adding 0 turns -0 into 0. */
#define HB_MAPPED(map, offset, number) (((double)(number) + (map).offset) / (map).unit + 0.0)

typedef struct hb_run {
    struct hb_run *root, *parent;
    hb_value_map to_parent;
    const hb_options *options;
    hb_direction direction;
    double target; /* NAN if there is none */
    uint64_t seed;
    int threads, device;
    hb_error *error; /* a child that is given to another thread needs one of its own */
    hb_stop stop;
    hb_arena arena;    /* ends with the run; for the run's own thread */
    hb_result result;  /* only the root's has the timeline, the threads and all the GPU's figures */
    double first_step; /* in the parent's trace */

    /* For the root alone. */
    double started, reported; /* on hb_now's clock; seconds at the last progress report */
    bool device_started;
    int devices_starting;    /* beside the search; atomic */
    double share_done, ends; /* as last forecast, or NAN; `ends` is on the run's clock */
    size_t timeline_capacity;
    pthread_mutex_t timeline_lock;
} hb_run;

/* Starts the clock. The run must stay where it is. */
void hb_run_open(hb_run *run, const hb_options *options, hb_error *error);
hb_run hb_run_child(hb_run *parent, hb_value_map to_parent);
void hb_run_close(hb_run *run);

static inline double hb_run_seconds(const hb_run *run) {
    return hb_now() - run->root->started;
}

static inline bool hb_run_should_stop(hb_run *run) {
    return hb_stop_due(&run->stop);
}

static inline uint64_t hb_run_nodes(const hb_run *run) {
    return __atomic_load_n(&run->result.nodes, __ATOMIC_RELAXED);
}

/* Any thread may add nodes. */
static inline void hb_run_add_nodes(hb_run *run, uint64_t nodes) {
    for (; run; run = run->parent)
        __atomic_fetch_add(&run->result.nodes, nodes, __ATOMIC_RELAXED);
}

/* For a solver that keeps its own count. Returns whether the run should stop. */
static inline bool hb_run_poll(hb_run *run, uint64_t nodes) {
    hb_run_add_nodes(run, nodes - hb_run_nodes(run));
    return hb_run_should_stop(run);
}

/* The progress event, which feeds the timeline, the trace and the caller's progress reports. Any
 * thread may raise it, and any of the three numbers may be NAN. */
void hb_run_record(hb_run *run, double step, double value, double bound);

/* Tells the caller's progress reports how far a proof has got. Either number may be NAN. */
void hb_run_forecast(hb_run *run, double share_done, double seconds_left);

/* A child whose nodes and progress count for nothing, for work on the side. */
static inline hb_run hb_run_aside(hb_run *parent) {
    hb_run child = hb_run_child(parent, hb_no_values);
    child.parent = NULL;
    return child;
}

/* Counts the time and the nodes of earlier runs as the root's own, also against its time limit. */
void hb_run_resume(hb_run *run, double seconds, uint64_t nodes);

/* Says that so many threads take part. */
void hb_run_use_threads(hb_run *run, int threads);

/* Starts CUDA if need be, and keeps that time off the clock. */
bool hb_run_start_device(hb_run *run);
void hb_run_count_as_startup(hb_run *run, double seconds);

/* Starts a device while other threads search. That takes nearly twice as long if every core is
 * busy, so one of them should rest meanwhile. */
bool hb_run_start_device_aside(hb_run *run, int device, hb_error *error);

static inline bool hb_run_is_starting_device(const hb_run *run) {
    return __atomic_load_n(&run->root->devices_starting, __ATOMIC_RELAXED);
}

/* For a solver that can do without: gives the answer a reason, unless there was just no GPU to use.
 */
void hb_run_note_lost_gpu(hb_run *run, const hb_error *error);

/* Makes a variant the result's, with none of its metrics yet, and starts CUDA if it needs that. */
bool hb_run_choose(hb_run *run, const hb_variant_descriptor *variant);

/* Runs a variant and makes it the result's; `auto` calls this for its choice. */
bool hb_run_variant(hb_run *run, const hb_variant_descriptor *variant, const void *data);

/* Copies the answer into the result. A timeout that meets the target counts as feasible. */
bool hb_run_answer(hb_run *run, hb_status status, double value, const uint32_t *solution,
                   size_t size);

HB_END_C

#endif
