#include "run/measure.h"

#include "run/suspension.h"

#include <unistd.h>

enum { MOST_TRIES = 6 };

/* Times the number of tries so far, which lets a rebuild finish. */
enum { REBUILD_MICROSECONDS = 200000 };

typedef enum disturbance { UNDISTURBED, SUSPENDED, SOLVER_CHANGED, HINDERED_BY_TRACE } disturbance;

static file_accesses accesses_in(const work_dir *place) {
    file_accesses all = file_trace_load(work_dir_path(place, WORK_TRACE));
    const file_accesses checkers = file_trace_load(work_dir_path(place, WORK_CHECKERS_TRACE));
    EACH (access, checkers)
        APPEND(all, *access);
    return all;
}

/* A line's first run is traced, which by default is its warm-up. So is each one after it until one
 * gives an answer, since a run that fails may not have got to all the solver's files. */
static disturbance run_external(measurer *state, const external_solver *external, row *run,
                                warmup_state *warm) {
    solver_versions *known = &state->base->versions;
    /* CUDA holds on to the GPU and its memory until the process ends. */
    worker_stop(&state->base->on_gpu);
    const bool traced = !warm->version && versions_want_trace(known, external);
    if (!warm->version && !traced) {
        known->epoch++;
        warm->version = version_from_section(known, external);
    }
    const external_outcome done =
        external_run(&state->place, &state->base->on_cpu, external, *run, traced);
    *run = done.run;
    if (!done.instance)
        return UNDISTURBED;
    known->epoch++;
    const char *version =
        traced ? version_from_trace(known, external, done.end.trace, accesses_in(&state->place),
                                    done.instance, state->place.folder)
               : warm->version;
    if (!version || !version_is_current(known, external, version)) {
        *warm = (warmup_state){0};
        return SOLVER_CHANGED;
    }
    run->solver_build = version;
    if (done.end.cause == ENDED_BY_TRACE)
        return HINDERED_BY_TRACE;
    /* The failure may be the trace's doing, so the next try is made without one. */
    const bool hindered = done.end.trace.interrupted && row_failed(run);
    if (row_answered(run) || hindered)
        warm->version = version;
    return done.end.suspended ? SUSPENDED : hindered ? HINDERED_BY_TRACE : UNDISTURBED;
}

static disturbance run_once(measurer *state, const configuration *one, row *run,
                            warmup_state *warm) {
    state->line.current = kept_text(
        text_format("%s: %s, %s %s", run->experiment, run->instance, run->variant, run->sweep));
    progress_show(&state->line);
    noise_listen(&state->heard);
    const int suspensions = suspension_count();
    disturbance found = UNDISTURBED;
    if (one->who.external)
        found = run_external(state, one->who.external, run, warm);
    else
        *run = worker_send(session_worker(state->base, one),
                           (worker_request){.job = JOB_SOLVE,
                                            .path = session_journal(state->base, run),
                                            .detail = "",
                                            .run = *run})
                   .run;
    return found == UNDISTURBED && suspension_count() != suspensions ? SUSPENDED : found;
}

/* A warm-up that does not finish stands as the repetition's row: running it again would tell no
 * more. A run with a journal has none, since it would do the run's work. */
static disturbance run_warm(measurer *state, const plan_line *line, row *run, warmup_state *warm) {
    const worker *process = session_worker(state->base, line->one);
    const bool is_warm =
        warm->worker == process->replaced + 1 || *session_journal(state->base, run);
    for (size_t i = 0; !is_warm && i < line->experiment->warmups; i++) {
        row warming = *run;
        const disturbance found = run_once(state, line->one, &warming, warm);
        if (found == UNDISTURBED && row_answered(&warming))
            warm->worker = process->replaced + 1;
        if (found != UNDISTURBED || !row_finished(&warming)) {
            *run = warming;
            return found;
        }
        /* The warm-up paid for starting CUDA, and has no row of its own to say so in. */
        run->startup_seconds = warming.startup_seconds;
    }
    return run_once(state, line->one, run, warm);
}

row measure(measurer *state, const plan_line *line, row request, warmup_state *warm) {
    disturbance found = UNDISTURBED;
    for (unsigned tries = 0; tries < MOST_TRIES; tries++) {
        row run = request;
        found = run_warm(state, line, &run, warm);
        if (found == UNDISTURBED) {
            noise_record(&state->heard, &run);
            return run;
        }
        if (found != SOLVER_CHANGED)
            continue;
        usleep(tries * REBUILD_MICROSECONDS);
        if (tries + 2 >= MOST_TRIES)
            versions_stop_tracing(&state->base->versions, line->one->who.external);
    }
    row_reject(&request, HB_STATUS_SKIPPED,
               found == SOLVER_CHANGED
                   ? text_format("%s kept changing while it ran", state->base->versions.last_change)
                   : text_format("it was suspended in each of %d tries", MOST_TRIES));
    return request;
}
