#include "search/portfolio.h"

/* By then most instances that only seem hard are done. `head_start` overrules a guess. */
#define FIRST_GUESS_SECONDS 0.005
#define SECONDS_BETWEEN_GUESSES 0.001

/* Ends a child. Its status stands, and so does its answer unless the parent has a better one. */
static bool adopt(hb_run *child, bool solved) {
    hb_result *own = &child->parent->result, *its = &child->result;
    const bool is_worse = child->direction * own->value > child->direction * its->value;
    if (its->metrics && (solved ? !is_worse : isnan(own->value))) {
        const hb_result replaced = *own;
        own->solution = its->solution, its->solution = replaced.solution;
        own->metrics = its->metrics, its->metrics = replaced.metrics;
        own->alternatives = its->alternatives, its->alternatives = replaced.alternatives;
        own->alternative_values = its->alternative_values;
        its->alternative_values = replaced.alternative_values;
        own->alternative_count = its->alternative_count;
        own->variant = its->variant;
        own->solution_size = its->solution_size;
        own->value = its->value;
        own->bound = its->bound;
    }
    own->status = its->status;
    hb_run_close(child);
    return solved;
}

/* Its steps follow those in the trace so far. One that fails leaves no nodes or progress behind. */
bool hb_solve_as_child(const hb_variant_descriptor *variant, const void *data, hb_run *run) {
    hb_result *root = &run->root->result;
    const size_t points = root->timeline_size;
    hb_run child = hb_run_child(run, hb_same_values);
    for (size_t i = 0; i < points; i++)
        child.first_step = fmax(child.first_step, root->timeline[i].step + 1);
    if (hb_run_variant(&child, variant, data))
        return adopt(&child, true);
    hb_run_add_nodes(run, -child.result.nodes);
    root->timeline_size = points;
    return adopt(&child, false);
}

bool hb_solve_by_either(const hb_variant_descriptor *first, const hb_variant_descriptor *second,
                        const void *data, hb_run *run) {
    return hb_solve_as_child(first, data, run) ||
           (run->error->code == HB_ERROR_UNAVAILABLE && hb_solve_as_child(second, data, run));
}

typedef struct shared_state {
    const hb_portfolio *portfolio;
    const void *data;
    hb_run *run;
    double head_start, guess_at;
    bool asked, hands_over;
    hb_run sides[2]; /* of a race: the GPU's, then the CPU's */
    bool failed[2];
    hb_threads starter;        /* of CUDA */
    bool started, start_ended; /* the second is atomic */
    hb_error start_error;
} shared_state;

/* It looks for a GPU only once, at the end of the head start. */
static bool should_hand_over(void *context) {
    shared_state *state = context;
    if (state->asked || hb_run_seconds(state->run) < state->head_start)
        return false;
    state->asked = true;
    return state->hands_over = state->run->stop.deadline - hb_now() > state->head_start &&
                               hb_device_describe(state->run->device, &(hb_device){0}, NULL);
}

static void start_device(void *context, int thread) {
    shared_state *state = context;
    (void)thread;
    state->started = hb_run_start_device_aside(state->run, state->run->device, &state->start_error);
    __atomic_store_n(&state->start_ended, true, __ATOMIC_RELEASE);
}

static bool is_device_ready(void *context) {
    shared_state *state = context;
    hb_run *run = state->run;
    if (state->asked)
        return state->hands_over =
                   __atomic_load_n(&state->start_ended, __ATOMIC_ACQUIRE) && state->started;
    const double seconds = hb_run_seconds(run);
    state->asked = seconds >= state->head_start;
    if (!state->asked && seconds >= state->guess_at) {
        state->guess_at = seconds + SECONDS_BETWEEN_GUESSES;
        state->asked = state->portfolio->will_be_long(state->data);
    }
    if (state->asked && run->stop.deadline - hb_now() > state->head_start)
        hb_threads_start(&state->starter, 2, start_device, state, NULL);
    return false;
}

/* A start that the CPU has outrun cannot be cancelled, and is no part of the solver's time. */
static void await_start(shared_state *state) {
    const double before = hb_now();
    if (!state->starter.size)
        return;
    hb_threads_join(&state->starter);
    hb_run_count_as_startup(state->run, hb_now() - before);
}

static void run_side(void *context, int side) {
    shared_state *state = context;
    const hb_portfolio *both = state->portfolio;
    state->failed[side] =
        !hb_run_variant(&state->sides[side], side ? both->on_cpu : both->on_gpu, state->data);
    hb_stop_raise(&state->sides[!side].stop);
}

static bool race(shared_state *state) {
    hb_run *run = state->run, *on_cpu = &state->sides[1];
    hb_error cpu_error, gpu_error;
    if (!hb_run_start_device(run))
        return hb_solve_as_child(state->portfolio->on_cpu, state->data, run);
    hb_run_use_threads(run, run->threads);
    state->sides[0] = *on_cpu = hb_run_child(run, hb_same_values);
    on_cpu->error = on_cpu->arena.error = &cpu_error;
    state->sides[0].error = state->sides[0].arena.error = &gpu_error;
    on_cpu->threads--;
    const bool ran =
        hb_threads_run(&(hb_threads){0}, HB_MIN(run->threads, 2), run_side, state, run->error);
    if (state->failed[1])
        *run->error = cpu_error;
    if (state->failed[0])
        hb_run_note_lost_gpu(run, &gpu_error);
    hb_run_close(on_cpu);
    return adopt(&state->sides[0], ran && !state->failed[1]) &&
           (!state->failed[0] || hb_solve_as_child(state->portfolio->on_cpu, state->data, run));
}

bool hb_solve_by_portfolio(const hb_portfolio *portfolio, const void *data, hb_run *run) {
    const double given = hb_options_get(run->options, "head_start");
    shared_state state = {portfolio, data, run, isnan(given) ? portfolio->head_start : given,
                          isnan(given) ? FIRST_GUESS_SECONDS : INFINITY};
    hb_run first = hb_run_child(run, hb_same_values);
    first.stop = hb_stop_child(
        &run->stop, INFINITY, portfolio->will_be_long ? is_device_ready : should_hand_over, &state);
    const bool solved = adopt(&first, hb_run_variant(&first, portfolio->on_cpu, data));
    await_start(&state);
    if (!solved)
        return false;
    if (!state.hands_over || run->result.status != HB_STATUS_TIMEOUT || hb_run_should_stop(run))
        return true;
    return portfolio->will_be_long
               ? race(&state)
               : hb_solve_by_either(portfolio->on_gpu, portfolio->on_cpu, data, run);
}
