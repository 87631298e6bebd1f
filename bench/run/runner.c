#include "run/runner.h"

#include "experiment/shards.h"
#include "results/measured.h"
#include "run/logs.h"
#include "run/measure.h"
#include "run/suspension.h"
#include "run/verdicts.h"

#include <unistd.h>

/* Over the plan: the first, and one more each time that a solver or an instance has changed
 * meanwhile. */
enum { MOST_PASSES = 5 };

typedef struct planned_row {
    size_t place;
    const char *provisional_log; /* or NULL */
} planned_row;

/* How one line of the plan stands. */
typedef struct standing {
    LIST(planned_row) rows;
    warmup_state warm;
    size_t unsolved;
    bool finished;
} standing;

typedef struct runner {
    session base;
    measurer meter;

    logs kept;
    standing *standings; /* of each line */
    run_totals totals;
} runner;

static planned_row store_new(runner *state, row run) {
    resume_index *index = &state->base.index;
    const size_t repeated = resume_find_repeated(index, &run);
    state->meter.line.measured++;
    *(repeated == NO_PLACE || row_failed(&run) ? &state->totals.measured : &state->totals.reused) +=
        1;
    if (repeated != NO_PLACE)
        return (planned_row){repeated};
    const bool went_wrong = row_failed(&run) || (row_answered(&run) && *run.reason),
               refutable = row_answered(&run) && (*run.bound || *run.value);
    const char *log = *run.solver_build && (went_wrong || refutable)
                          ? logs_save(&state->kept, &state->meter.place, &run, !went_wrong)
                          : NULL;
    if (log && went_wrong)
        run.reason = text_format("%s; its output is in %s", run.reason, log);
    measured_record(&run);
    cross_check_one(&state->base.known, &run);
    return (planned_row){resume_enter(index, run), log && !went_wrong ? kept_text(log) : NULL};
}

static planned_row obtain(runner *state, plan_line *line, size_t repetition, warmup_state *warm) {
    const row request = session_request(&state->base, line, repetition);
    const size_t place = session_find(&state->base, line, &request);
    if (place == NO_PLACE)
        return store_new(state,
                         *request.status ? request : measure(&state->meter, line, request, warm));
    state->totals.reused++;
    return (planned_row){resume_reuse(&state->base.index, place, &request)};
}

/* Contenders take turns, so that a drift in the machine's speed falls on all alike. */
static void run_instance(runner *state, plan_line *lines, standing *standings) {
    const experiment_plan *experiment = lines->experiment;
    for (size_t repetition = 1; repetition <= experiment->repetitions; repetition++)
        for (size_t i = 0; i < experiment->configurations.count; i++) {
            standing *stands = &standings[i];
            if (stands->finished)
                continue;
            const worker *process = session_worker(&state->base, lines[i].one);
            const size_t replaced = process->replaced;
            const size_t mark = pool_mark();
            const planned_row got = obtain(state, &lines[i], repetition, &stands->warm);
            pool_release(mark);
            const row *run = resume_row(&state->base.index, got.place);
            APPEND_KEPT(stands->rows, got);
            stands->finished = repetition == experiment->repetitions ||
                               ends_repetitions(&lines[i], run, &stands->unsolved) ||
                               (!*run->checksum && process->replaced == replaced);
            state->meter.line.done +=
                stands->finished ? experiment->repetitions - repetition + 1 : 1;
        }
}

static void run_pass(runner *state) {
    plan_line *lines = state->base.lines.items;
    const size_t count = state->base.lines.count;
    for (size_t i = 0; i < count; i++)
        state->meter.line.total +=
            state->standings[i].finished ? 0 : lines[i].experiment->repetitions;
    for (size_t i = 0; i < count; i += lines[i].experiment->configurations.count)
        run_instance(state, &lines[i], &state->standings[i]);
}

static void drop_provisional_logs(const runner *state, const standing *stands) {
    EACH (each, stands->rows)
        if (each->provisional_log && row_answered(resume_row(&state->base.index, each->place)))
            unlink(each->provisional_log);
}

/* Opens each line again that has a row of a solver or an instance which has changed since. */
static bool reopen_stale_lines(runner *state, bool for_last_pass) {
    bool any = false;
    EACH (line, state->base.lines) {
        standing *stands = &state->standings[line - state->base.lines.items];
        bool stale = false;
        EACH (each, stands->rows)
            stale |= row_is_superseded(resume_row(&state->base.index, each->place));
        if (stale) {
            drop_provisional_logs(state, stands);
            *stands = (standing){0};
        }
        if (stale && for_last_pass && line->one->who.external)
            versions_stop_tracing(&state->base.versions, line->one->who.external);
        any |= stale;
    }
    return any;
}

static const char *fault_of(const row *run) {
    return text_starts(run->reason, run->file)
               ? text_format("%s", run->reason)
               : text_format("%s: %s: %s: %s", run->file, run->variant, run->status, run->reason);
}

static void take_stock(runner *state) {
    text_index faults = {0};
    for (size_t i = 0; i < state->base.lines.count; i++) {
        drop_provisional_logs(state, &state->standings[i]);
        EACH (each, state->standings[i].rows) {
            const row *run = resume_row(&state->base.index, each->place);
            state->totals.planned++;
            state->totals.faulty += row_failed(run);
            if (row_failed(run))
                index_add(&faults, fault_of(run));
        }
    }
    state->totals.faults = faults.keys;
    EACH (run, state->base.results.held)
        state->totals.superseded += row_is_superseded(run);
}

run_totals run_plan(const plan *whole, const run_options *given) {
    runner state = {0};
    session *base = &state.base;
    suspension_watch();
    session_open(base, whole, given, true);
    state.totals.path = base->results.path;
    state.meter = (measurer){.base = base,
                             .line = {.started = hb_now(), .current = ""},
                             .place.results = base->results.path,
                             .heard.workers = {&base->on_cpu, &base->on_gpu}};
    base->on_cpu.line = base->on_gpu.line = &state.meter.line;
    state.standings = pool_array(base->lines.count, sizeof *state.standings);
    EACH (line, base->lines)
        state.standings[line - base->lines.items].finished =
            !shard_has(given->shard, line->experiment, line->instance, line->one);
    verdicts_refresh(base, false);
    state.totals.unsettled = true;
    for (int pass = 0; pass < MOST_PASSES && state.totals.unsettled; pass++) {
        run_pass(&state);
        base->versions.epoch++;
        progress_clear();
        verdicts_refresh(base, true);
        state.totals.unsettled = reopen_stale_lines(&state, pass + 2 >= MOST_PASSES);
    }
    session_stop_workers(base);
    take_stock(&state);
    work_dir_clear(&state.meter.place);
    store_close(&base->results);
    kept_release();
    return state.totals;
}
