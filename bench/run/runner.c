#include "run/runner.h"

#include "run/machine.h"
#include "run/progress.h"
#include "run/referee.h"

typedef struct runner {
    worker process;
    machine host;
    referee judge;
    progress line;
    store results;
} runner;

/* How a contender stands on the instance in hand. */
typedef struct standing {
    size_t warmed_worker; /* 1 + the `replaced` count of the worker that it last warmed up in */
    bool retired;
} standing;

static void keep_progress_alive(void *line) {
    progress_show(line);
}

static row run_once(runner *state, row request) {
    state->line.current = request;
    progress_show(&state->line);
    machine_stamp(&state->host, &state->process, &request);
    row run = worker_ask(&state->process, request);
    if (referee_judge(&state->judge, &run, state->results.written))
        store_rewrite(&state->results);
    return run;
}

/* A warm-up that does not finish stands as the repetition's row: running it again would tell no
 * more. */
static row run_warm(runner *state, const experiment *trial, row request, standing *stands) {
    if (stands->warmed_worker != state->process.replaced + 1) {
        for (size_t i = 0; i < trial->warmups; i++) {
            row warming = run_once(state, request);
            if (row_answered(&warming))
                stands->warmed_worker = state->process.replaced + 1;
            if (!row_finished(&warming))
                return warming;
            /* The warm-up paid for starting CUDA, and has no row of its own to say so in. */
            request.startup_seconds = warming.startup_seconds;
        }
        stands->warmed_worker = state->process.replaced + 1;
    }
    return run_once(state, request);
}

static row request_for(const experiment *trial, const input *instance, const contender *who,
                       size_t repetition) {
    row request = row_blank();
    request.experiment = trial->name;
    request.problem = trial->problem->name;
    request.baseline = trial->baseline->name;
    request.instance = instance->name;
    request.file = instance->path;
    request.variant = who->variant->name;
    request.options = who->options;
    request.sweep = who->sweep;
    request.repetition = text_format("%zu", repetition);
    request.seed = text_of_number(who->seed + (double)(repetition - 1));
    return request;
}

/* Contenders take turns, so that a drift in the machine's speed falls on all alike. */
static void run_instance(runner *state, const experiment *trial, const input *instance) {
    standing *standings = pool_array(trial->contenders.count, sizeof *standings);
    for (size_t repetition = 1; repetition <= trial->repetitions; repetition++)
        for (size_t i = 0; i < trial->contenders.count; i++) {
            if (standings[i].retired)
                continue;
            row request = request_for(trial, instance, &trial->contenders.items[i], repetition);
            size_t replaced = state->process.replaced;
            row run = run_warm(state, trial, request, &standings[i]);
            store_append(&state->results, run);
            bool unreadable = !*run.checksum && state->process.replaced == replaced;
            /* A heuristic's answer at the limit differs from seed to seed, and is worth repeating.
             */
            bool hopeless = row_is(&run, HB_STATUS_TIMEOUT) && !row_is_heuristic(&run);
            standings[i].retired = unreadable || hopeless || row_is(&run, HB_STATUS_SKIPPED);
            state->line.done += standings[i].retired ? trial->repetitions - repetition + 1 : 1;
        }
}

static const char *first_device(const plan *experiments) {
    EACH (trial, *experiments)
        EACH (who, trial->contenders) {
            const char *device = text_pair_value(who->options, "device");
            if (device)
                return device;
        }
    return "0";
}

store run_plan(const plan *experiments, const char *folder, const char *machine_name) {
    runner state = {.judge = referee_create(referee_catalog())};
    state.host = machine_survey(&state.process, machine_name, first_device(experiments));
    state.results = store_create(folder, state.host.name);
    state.process.waiting = keep_progress_alive;
    state.process.context = &state.line;
    state.line.started = hb_now();
    EACH (trial, *experiments)
        state.line.total += trial->instances.count * trial->contenders.count * trial->repetitions;
    EACH (trial, *experiments)
        EACH (instance, trial->instances)
            run_instance(&state, trial, instance);
    progress_clear();
    worker_stop(&state.process);
    store_close(&state.results);
    return state.results;
}
