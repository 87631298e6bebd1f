#include "search/run.h"

#include <assert.h>

#define SECONDS_BETWEEN_REPORTS 0.1

/* Points closer together than this share of the time so far are merged, so that a million small
 * improvements take little memory. No time in the timeline is late by more than that. */
#define TIMELINE_RESOLUTION 0.001

static hb_progress last_point(const hb_result *result) {
    return result->timeline_size ? result->timeline[result->timeline_size - 1]
                                 : (hb_progress){0, NAN, NAN, 0, NAN, NAN, NAN};
}

/* The root token's check, and so the one place from which the caller's functions are called. */
static bool ask_caller(void *context) {
    hb_run *run = context;
    const hb_options *options = run->options;
    if (options->report && hb_run_seconds(run) >= run->reported + SECONDS_BETWEEN_REPORTS) {
        pthread_mutex_lock(&run->timeline_lock);
        hb_progress now = last_point(&run->result);
        now.share_done = run->share_done;
        now.seconds_left = run->ends - hb_run_seconds(run);
        pthread_mutex_unlock(&run->timeline_lock);
        now.seconds = run->reported = hb_run_seconds(run);
        now.nodes = hb_run_nodes(run);
        if (!isnan(now.value))
            options->report(options->report_context, &now);
    }
    return options->cancelled && options->cancelled(options->cancel_context);
}

static const hb_result no_answer = {.status = HB_STATUS_TIMEOUT,
                                    .value = NAN,
                                    .bound = NAN,
                                    .threads = 1,
                                    .part_bound = NAN,
                                    .estimated_nodes = NAN,
                                    .estimated_seconds = NAN,
                                    .estimated_seconds_low = NAN,
                                    .estimated_seconds_high = NAN,
                                    .share_closed = NAN};

void hb_run_open(hb_run *run, const hb_options *options, hb_error *error) {
    const double threads = hb_options_get(options, "threads");
    *run = (hb_run){.root = run,
                    .options = options,
                    .direction = options->problem->maximises ? HB_MAXIMISE : HB_MINIMISE,
                    .target = hb_options_get(options, "target"),
                    .seed = (uint64_t)hb_options_get(options, "seed"),
                    .threads = isnan(threads) ? hb_usable_cores() : (int)threads,
                    .device = (int)hb_options_get(options, "device"),
                    .error = error,
                    .arena.error = error,
                    .result = no_answer,
                    .share_done = NAN,
                    .ends = NAN,
                    .timeline_lock = PTHREAD_MUTEX_INITIALIZER};
    run->result.variant = options->variant;
    run->started = hb_now();
    run->stop =
        hb_stop_child(NULL, run->started + hb_options_get(options, "time_limit"), ask_caller, run);
}

hb_run hb_run_child(hb_run *parent, hb_value_map to_parent) {
    return (hb_run){parent->root,
                    parent,
                    to_parent,
                    parent->options,
                    .direction = to_parent.unit < 0 ? -parent->direction : parent->direction,
                    .target = parent->target * to_parent.unit - to_parent.value_offset,
                    .seed = parent->seed,
                    .threads = parent->threads,
                    .device = parent->device,
                    .error = parent->error,
                    .stop = hb_stop_child(&parent->stop, INFINITY, NULL, NULL),
                    .arena.error = parent->error,
                    .result = no_answer};
}

void hb_run_close(hb_run *run) {
    hb_arena_release(&run->arena);
    free(run->result.solution);
    free(run->result.alternatives);
    free(run->result.alternative_values);
    free(run->result.metrics);
    free(run->result.timeline);
}

static bool is_same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

/* Whether the last point says nothing that the one before it and the `next` would not. */
static bool is_redundant(const hb_progress *last, const hb_progress *next) {
    const hb_progress *before = last - 1;
    if (isnan(last->step))
        return isnan(next->step) &&
               next->seconds - before->seconds < TIMELINE_RESOLUTION * next->seconds;
    return !isnan(next->step) && last->value == before->value &&
           is_same(last->bound, before->bound);
}

static void append_point(hb_run *root, hb_progress point) {
    hb_result *result = &root->result;
    size_t size = result->timeline_size;
    size -= size >= 2 && is_redundant(&result->timeline[size - 1], &point);
    hb_progress *grown =
        hb_reserve(result->timeline, &root->timeline_capacity, size + 1, sizeof *grown, NULL);
    /* Without memory the timeline only gets coarser, which is no reason to lose the answer. */
    result->timeline = grown ? grown : result->timeline;
    result->timeline_size = grown ? size + 1 : size;
    if (result->timeline_size)
        result->timeline[result->timeline_size - 1] = point;
}

void hb_run_record(hb_run *run, double step, double value, double bound) {
    for (; run->parent; run = run->parent) {
        step += run->first_step;
        value = HB_MAPPED(run->to_parent, value_offset, value);
        bound = HB_MAPPED(run->to_parent, bound_offset, bound);
    }
    if (run != run->root || (isnan(value) && isnan(bound)))
        return;
    pthread_mutex_lock(&run->timeline_lock);
    const hb_progress last = last_point(&run->result);
    value = (run->direction == HB_MAXIMISE ? fmax : fmin)(value, last.value);
    bound = (run->direction == HB_MAXIMISE ? fmin : fmax)(bound, last.bound);
    if (!isnan(step) || !is_same(value, last.value) || !is_same(bound, last.bound))
        append_point(run, (hb_progress){hb_run_seconds(run), value, bound, hb_run_nodes(run),
                                        step < last.step ? last.step : step, NAN, NAN});
    pthread_mutex_unlock(&run->timeline_lock);
}

void hb_run_forecast(hb_run *run, double share_done, double seconds_left) {
    hb_run *root = run->root;
    pthread_mutex_lock(&root->timeline_lock);
    root->share_done = share_done;
    root->ends = hb_run_seconds(run) + seconds_left;
    pthread_mutex_unlock(&root->timeline_lock);
}

static void move_clock(hb_run *run, double seconds) {
    run->root->started += seconds;
    for (hb_stop *stop = &run->stop; stop; stop = stop->parent)
        stop->deadline += seconds;
}

void hb_run_resume(hb_run *run, double seconds, uint64_t nodes) {
    move_clock(run, -seconds);
    hb_run_add_nodes(run, nodes);
}

/* Helper threads get here too, but never with more threads than their parent has named. */
void hb_run_use_threads(hb_run *run, int threads) {
    if (threads > run->root->result.threads)
        run->root->result.threads = threads;
}

void hb_run_count_as_startup(hb_run *run, double seconds) {
    run->root->result.startup_seconds += seconds;
    move_clock(run, seconds);
}

bool hb_run_start_device(hb_run *run) {
    hb_run *root = run->root;
    if (root->device_started)
        return true;
    const double before = hb_now();
    root->device_started = hb_device_start(run->device, run->error);
    hb_run_count_as_startup(run, hb_now() - before);
    return root->device_started;
}

bool hb_run_start_device_aside(hb_run *run, int device, hb_error *error) {
    __atomic_add_fetch(&run->root->devices_starting, 1, __ATOMIC_RELAXED);
    const bool started = hb_device_start(device, error);
    __atomic_sub_fetch(&run->root->devices_starting, 1, __ATOMIC_RELAXED);
    return started;
}

void hb_run_note_lost_gpu(hb_run *run, const hb_error *error) {
    if (error->code != HB_ERROR_UNAVAILABLE)
        snprintf(run->root->result.reason, sizeof run->result.reason,
                 "the CPU went on after the GPU had failed: %.900s", error->message);
}

bool hb_run_choose(hb_run *run, const hb_variant_descriptor *variant) {
    size_t count = 0;
    while (hb_metric_at(&variant->info, count))
        count++;
    double *metrics = hb_allocate(count, sizeof *metrics, run->error);
    if (!metrics)
        return false;
    for (size_t i = 0; i < count; i++)
        metrics[i] = NAN;
    free(run->result.metrics);
    run->result.metrics = metrics;
    run->result.variant = &variant->info;
    return !(variant->info.flags & HB_VARIANT_GPU) || hb_run_start_device(run);
}

bool hb_run_variant(hb_run *run, const hb_variant_descriptor *variant, const void *data) {
    return hb_run_choose(run, variant) && variant->solve(data, run);
}

bool hb_run_answer(hb_run *run, hb_status status, double value, const uint32_t *solution,
                   size_t size) {
    hb_result *result = &run->result;
    assert(!result->solution && status <= HB_STATUS_TIMEOUT);
    if (!(result->solution = hb_allocate(size, sizeof *solution, run->error)))
        return false;
    if (size)
        memcpy(result->solution, solution, size * sizeof *solution);
    result->solution_size = size;
    const bool on_target = run->direction * value >= run->direction * run->target;
    result->status = status == HB_STATUS_TIMEOUT && on_target ? HB_STATUS_FEASIBLE : status;
    result->value = value;
    result->bound = status == HB_STATUS_OPTIMAL ? value : result->bound;
    hb_run_record(run, NAN, value, result->bound);
    return true;
}
