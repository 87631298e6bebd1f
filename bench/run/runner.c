#include "run/runner.h"

#include "experiment/shards.h"
#include "run/external.h"
#include "run/noise.h"
#include "run/referee.h"

typedef struct runner {
    session base;
    referee judge;
    progress line;
    workshop place;
    noise heard;
    harvest crop;
} runner;

/* How a contender stands on the instance in hand. */
typedef struct standing {
    size_t warmed_worker; /* 1 + the `replaced` count of the worker that it last warmed up in */
    bool retired;
} standing;

static void judge(runner *state, row *run) {
    store *results = &state->base.results;
    if (!referee_judge(&state->judge, run, results->held))
        return;
    results->changed = true;
    store_save(results);
}

static row run_once(runner *state, const contender *one, row request) {
    state->line.current = request;
    progress_show(&state->line);
    worker *process = session_worker(&state->base, one);
    row run = one->who.external ? external_run(&state->place, process, one->who.external, request)
                                : worker_ask(process, JOB_SOLVE, request);
    judge(state, &run);
    return run;
}

/* A warm-up that does not finish stands as the repetition's row: running it again would tell no
 * more. */
static row run_warm(runner *state, const experiment *trial, const contender *one, row request,
                    standing *stands) {
    const worker *process = session_worker(&state->base, one);
    if (stands->warmed_worker != process->replaced + 1) {
        for (size_t i = 0; i < trial->warmups; i++) {
            row warming = run_once(state, one, request);
            if (row_answered(&warming))
                stands->warmed_worker = process->replaced + 1;
            if (!row_finished(&warming))
                return warming;
            /* The warm-up paid for starting CUDA, and has no row of its own to say so in. */
            request.startup_seconds = warming.startup_seconds;
        }
        stands->warmed_worker = process->replaced + 1;
    }
    return run_once(state, one, request);
}

static row obtain(runner *state, const experiment *trial, const contender *one, row request,
                  standing *stands) {
    if (session_has(&state->base, one, &request)) {
        state->crop.reused++;
        return ledger_reuse(&state->base.book, &request);
    }
    noise_listen(&state->heard);
    row run = run_warm(state, trial, one, request, stands);
    noise_record(&state->heard, &run);
    bool news = ledger_enter(&state->base.book, run) || row_failed(&run);
    *(news ? &state->crop.measured : &state->crop.reused) += 1;
    state->line.measured++;
    return run;
}

/* Contenders take turns, so that a drift in the machine's speed falls on all alike. */
static void run_instance(runner *state, const experiment *trial, const input *instance) {
    standing *standings = pool_array(trial->contenders.count, sizeof *standings);
    for (size_t repetition = 1; repetition <= trial->repetitions; repetition++)
        EACH (one, trial->contenders) {
            standing *stands = &standings[one - trial->contenders.items];
            if (stands->retired || !shard_has(state->base.given->shard, trial, instance, one))
                continue;
            const worker *process = session_worker(&state->base, one);
            size_t replaced = process->replaced;
            row run =
                obtain(state, trial, one,
                       session_request(&state->base, trial, instance, one, repetition), stands);
            APPEND(state->crop.planned, run);
            stands->retired =
                ends_repetitions(&run) || (!*run.checksum && process->replaced == replaced);
            state->line.done += stands->retired ? trial->repetitions - repetition + 1 : 1;
        }
}

/* New answers are checked against those on record, and those against today's catalogue. */
static void recall(runner *state) {
    store *results = &state->base.results;
    EACH (stored, results->held) {
        row run = *stored;
        results->changed |=
            referee_judge(&state->judge, &run,
                          (rows){results->held.items, (size_t)(stored - results->held.items)});
        if (!same(run.status, stored->status)) {
            *stored = run;
            results->changed = true;
        }
    }
    EACH (other, state->base.book.others)
        judge(state, other);
}

/* A later row may have refuted an earlier one, of which `planned` has only a copy. */
static void take_stock(runner *state) {
    harvest *crop = &state->crop;
    text_index identities = {0};
    EACH (run, crop->planned) {
        referee_judge(&state->judge, run, (rows){0});
        external_drop_log(&state->place, run);
        index_add(&identities, row_identity(run));
    }
    EACH (run, state->base.results.held)
        crop->unplanned += index_find(&identities, row_identity(run)) == SIZE_MAX;
}

harvest run_plan(const plan *whole, const orders *given) {
    runner state = {.judge = referee_create(referee_catalog())};
    session_open(&state.base, whole, given, true);
    state.crop.path = state.place.results = state.base.results.path;
    state.base.on_cpu.line = state.base.on_gpu.line = &state.line;
    state.line.started = hb_now();
    state.line.current = row_blank();
    recall(&state);
    EACH (trial, whole->experiments)
        EACH (instance, trial->instances)
            EACH (one, trial->contenders)
                state.line.total +=
                    shard_has(given->shard, trial, instance, one) ? trial->repetitions : 0;
    EACH (trial, whole->experiments)
        EACH (instance, trial->instances)
            run_instance(&state, trial, instance);
    progress_clear();
    session_stop_workers(&state.base);
    take_stock(&state);
    workshop_clear(&state.place);
    store_close(&state.base.results);
    return state.crop;
}
