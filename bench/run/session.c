#include "run/session.h"

#include "experiment/shards.h"
#include "support/files.h"

static const char *first_device(const plan *whole) {
    EACH (trial, whole->experiments)
        EACH (one, trial->contenders) {
            const char *device = text_pair_value(one->options, "device");
            if (device)
                return device;
        }
    return "0";
}

static row names_for(const experiment *trial, const input *instance, const contender *one) {
    row request = row_blank();
    request.experiment = trial->name;
    request.problem = trial->problem->name;
    request.baseline = trial->baseline;
    request.instance = instance->name;
    request.file = instance->path;
    request.variant = one->who.name;
    request.options = one->options;
    request.sweep = one->sweep;
    return request;
}

static rows rows_in(texts paths) {
    rows all = {0}, loaded;
    EACH (path, paths) {
        if (!store_load(*path, &loaded))
            fail(EXIT_BAD_INPUT, "Mend that, or pass --fresh to start anew.");
        EACH (run, loaded)
            APPEND(all, *run);
    }
    return all;
}

void session_open(session *state, const plan *whole, const orders *given, bool writes) {
    *state = (session){.given = given};
    shards_deal(whole, given->shard.count);
    state->host = machine_survey(&state->on_gpu, given->machine, first_device(whole));
    const char *path = store_path(given->folder, state->host.name, given->shard);
    if (writes)
        state->results = store_open(path, given->fresh);
    else if (!given->fresh && path_exists(path))
        state->results.held = rows_in((texts){&path, 1});
    state->book =
        ledger_open(&state->results, given->fresh ? (rows){0} : rows_in(store_relatives(path)));
    if (!state->book.own)
        return;
    EACH (trial, whole->experiments)
        EACH (instance, trial->instances)
            EACH (one, trial->contenders) {
                row names = names_for(trial, instance, one);
                ledger_expect(&state->book, &names);
            }
}

void session_stop_workers(session *state) {
    worker_stop(&state->on_cpu);
    worker_stop(&state->on_gpu);
}

worker *session_worker(session *state, const contender *one) {
    bool may_use_gpu = one->who.variant && text_pair_value(one->options, "device");
    return may_use_gpu && machine_has_gpu(&state->host) ? &state->on_gpu : &state->on_cpu;
}

row session_request(session *state, const experiment *trial, const input *instance,
                    const contender *one, size_t repetition) {
    const solver *external = one->who.external;
    row request = names_for(trial, instance, one);
    request.format = text_of_number(RESULTS_FORMAT);
    request.repetition = text_format("%zu", repetition);
    request.seed = text_of_number(one->seed + (double)(repetition - 1));
    request.invocation = state->given->invocation;
    request.verified = "no";
    request.timing = !external ? TIMING_OWN : external->time ? TIMING_REPORTED : TIMING_PROCESS;
    if (external) {
        request.chosen_variant = external->name;
        request.command = external->command;
        request.solver_build = external->build;
        request.exact = external->exact || external->optimal ? "yes" : "no";
    }
    machine_stamp(&state->host, &state->on_gpu, &request);
    return request;
}

bool session_has(session *state, const contender *one, row *request) {
    if (!state->book.keys.keys.count)
        return false;
    row read = worker_ask(session_worker(state, one), JOB_READ, *request);
    if (*read.status)
        return false;
    *request = read;
    return ledger_find(&state->book, request) != NULL;
}

/* A heuristic's answer at the limit differs from seed to seed, and is worth repeating. */
bool ends_repetitions(const row *run) {
    return row_is(run, HB_STATUS_SKIPPED) ||
           (row_is(run, HB_STATUS_TIMEOUT) && !(row_is_heuristic(run) && *run->value));
}
