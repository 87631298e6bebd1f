#include "core/relay.h"

#include <math.h>
#include <stdlib.h>

#define HEAD_START_SECONDS 0.5

typedef struct handover {
    const hb_run *run;
    const hb_options *outer;
    bool asked, due;
} handover;

static bool should_hand_over(void *context) {
    handover *state = context;
    const hb_run *run = state->run;
    if (state->outer->cancelled && state->outer->cancelled(state->outer->cancel_context))
        return true;
    if (!state->asked && hb_now() > run->started + HEAD_START_SECONDS) {
        hb_device device;
        state->asked = true;
        state->due = run->deadline - hb_now() > HEAD_START_SECONDS &&
                     hb_device_describe(run->device, &device, NULL);
    }
    return state->due;
}

static bool run_second_leg(hb_run *run, const hb_relay *team, const void *data) {
    const hb_options *outer = run->options;
    hb_options wide = *outer;
    if (team->option && isnan(hb_options_get(outer, team->option)) &&
        !hb_options_set(&wide, team->option, team->value, &run->error))
        return false;
    run->options = &wide;
    bool solved = hb_run_variant(run, team->on_gpu, data);
    run->options = outer;
    return solved ||
           (run->error.code == HB_ERROR_UNAVAILABLE && hb_run_variant(run, team->on_cpu, data));
}

bool hb_run_relay(hb_run *run, const hb_relay *team, const void *data) {
    handover state = {.run = run, .outer = run->options};
    hb_options watched = *run->options;
    hb_options_set_cancel(&watched, should_hand_over, &state);
    run->options = &watched;
    bool solved = hb_run_variant(run, team->on_cpu, data);
    run->options = state.outer;
    hb_result *result = run->result, first = *result;
    if (!solved || !state.due || first.status != HB_STATUS_TIMEOUT)
        return solved;
    result->solution = NULL;
    result->trace = NULL;
    result->metrics = result->trace_seconds = NULL;
    result->trace_size = run->trace_capacity = run->trace_seconds_capacity = 0;
    run->cancelled = false;
    solved = run_second_leg(run, team, data);
    uint64_t nodes = first.nodes + result->nodes;
    /* On a tie the first leg's trace tells when the value was first had. */
    if (!solved || (first.value >= result->value && result->status != HB_STATUS_OPTIMAL)) {
        hb_result second = *result;
        *result = first;
        result->status = second.status;
        result->startup_seconds = second.startup_seconds;
        first = second;
    }
    result->nodes = nodes;
    free(first.solution);
    free(first.metrics);
    free(first.trace);
    free(first.trace_seconds);
    return solved;
}
