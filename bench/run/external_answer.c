#include "run/external_answer.h"

#include "run/external_solution.h"
#include "run/external_timeline.h"
#include "support/clock.h"
#include "support/files.h"

#include "support/numerals.h"

#include <fnmatch.h>
#include <math.h>
#include <sys/wait.h>

/* By this much a solver's own clock may run ahead of the supervisor's. */
#define CLOCK_SLACK_SECONDS 0.01

static row read_answer(const reading *state) {
    const external_solver *external = state->external;
    const char *value = state->value, *number = numeral_shortest(value);
    row run = read_solution(state);
    if (*run.status)
        return run;
    if (*run.value) {
        if (value && !numeral_agrees(value, run.value))
            row_reject(&run, HB_STATUS_WRONG,
                       text_format("claims %.40s, but its solution is worth %s", value, run.value));
    } else if (!value) {
        row_reject(&run, HB_STATUS_ERROR,
                   text_format("printed nothing that matches its pattern for %s",
                               external->value ? "value" : "solution"));
    } else if (!number) {
        row_reject(&run, HB_STATUS_ERROR,
                   text_format("its pattern for value found '%.40s', which is no number", value));
    } else if (external->promises_solution && !same(number, "0")) {
        row_reject(&run, HB_STATUS_ERROR, "gave a value but no solution");
    } else {
        run.value = number;
    }
    return run;
}

/* The stop may come between a value and its solution, so there the solution alone counts. */
static row read_timed_out(const reading *state) {
    row run = read_solution(state);
    if (row_is(&run, HB_STATUS_WRONG) || (*run.checker && *run.status))
        return run;
    if (!*run.value && !state->external->promises_solution && numeral_shortest(state->value))
        run.value = numeral_shortest(state->value);
    run.status = hb_status_name(HB_STATUS_TIMEOUT);
    return run;
}

/* Whether a line of its output, or the first of its solution file, is the competitions' "s WORD",
 * or MiniSat's bare WORD. */
static bool says(const reading *state, const char *words) {
    const char *pattern = text_format("?(s+([ \t]))@(%s)*([ \t])", words);
    bool found =
        state->file.lines.count && fnmatch(pattern, state->file.lines.items[0], FNM_EXTMATCH) == 0;
    EACH (line, state->printed.out.lines)
        found |= strchr("sSUI", **line) && strlen(*line) < 40 &&
                 fnmatch(pattern, *line, FNM_EXTMATCH) == 0;
    return found;
}

/* MaxSAT solvers call any assignment satisfiable, and print its cost as "o COST". */
static bool claims_model(const reading *state) {
    bool is_maxsat = state->external->value != NULL;
    EACH (line, state->printed.out.lines)
        is_maxsat |= text_starts(*line, "o ");
    return !is_maxsat && (WEXITSTATUS(state->of->end.status) == SAT_EXIT_SATISFIABLE ||
                          says(state, "SAT|SATISFIABLE"));
}

/* The answer of a SAT solver, with a status where its conventions settle that. */
static row read_sat_answer(const reading *state) {
    const char *all = state->of->satisfying_value;
    const bool denies = says(state, "UNSAT|UNSATISFIABLE"),
               gives_up = says(state, "UNKNOWN|INDET|INDETERMINATE");
    reading rest = *state;
    if ((denies || gives_up) && state->file.lines.count == 1)
        rest.file.lines.count = 0;
    row run = read_answer(&rest);
    const bool answered = *run.value || state->value || rest.file.lines.count ||
                          output_last(&state->printed, state->external->solution);
    if (!answered && (denies || WEXITSTATUS(state->of->end.status) == SAT_EXIT_UNSATISFIABLE)) {
        run = state->blank;
        run.status = hb_status_name(HB_STATUS_OPTIMAL);
    } else if (!answered && gives_up) {
        row_reject(&run, HB_STATUS_TIMEOUT, "gave up before the limit");
    } else if (!answered && claims_model(state) && !state->external->promises_solution) {
        run = state->blank;
        run.value = all;
    } else if (!*run.status && claims_model(state) && !same(run.value, all)) {
        row_reject(&run, HB_STATUS_WRONG,
                   text_format("claims a model, but its assignment satisfies %s of %s clauses",
                               run.value, all));
    }
    if (row_is(&run, HB_STATUS_OPTIMAL) || (denies && !*run.status))
        run.bound = text_of_number(text_to_number(all) - 1);
    else if (!*run.status && same(run.value, all))
        run.bound = all;
    return run;
}

static void read_own_time(const reading *state, row *run) {
    const char *printed = output_last(&state->printed, state->external->time),
               *plain = numeral_shortest(printed) ? numeral_plain(printed, 0) : "";
    const double unit = state->external->seconds_per_unit, process = state->of->end.seconds,
                 seconds = text_to_number(plain) * unit;
    if (!(seconds >= 0))
        row_reject(
            run, HB_STATUS_ERROR,
            printed ? text_format("its pattern for time found '%.40s', which is no time", printed)
                    : "printed no number that matches its pattern for time");
    else if (seconds > process + numeral_last_digit(plain) * unit / 2 + CLOCK_SLACK_SECONDS)
        row_reject(run, HB_STATUS_ERROR,
                   text_format("reports %s, but its whole process took %s; is time_unit right, and "
                               "is this wall-clock time?",
                               text_of_duration(seconds), text_of_duration(process)));
    else
        run->solve_seconds = text_of_seconds(fmin(seconds, process));
}

/* Gives a row with a valid answer its status. */
static row concluded(const reading *state, row run, bool may_stop_early) {
    const external_solver *external = state->external;
    const char *bound = output_last(&state->printed, external->bound);
    run.bound = bound && numeral_agrees(bound, run.value) ? run.value : run.bound;
    const bool proved = same(run.value, run.bound) ||
                        (external->optimal ? output_last(&state->printed, external->optimal) != NULL
                                           : external->exact && !may_stop_early);
    run.status = hb_status_name(proved ? HB_STATUS_OPTIMAL : HB_STATUS_FEASIBLE);
    run.bound = proved ? run.value : run.bound;
    return run;
}

static row read_finished(const reading *state) {
    const external_solver *external = state->external;
    row run = *state->of->satisfying_value ? read_sat_answer(state) : read_answer(state);
    if (external->time && (!*run.status || row_finished(&run)))
        read_own_time(state, &run);
    return *run.status ? run
                       : concluded(state, run, *run.target && solver_takes(external, "target"));
}

/* The solver may have been stopped before it printed its time, or have printed a later one. */
static row read_stopped_at_target(const reading *state) {
    row run = state->blank;
    read_own_time(state, &run);
    run = *run.status ? state->blank : run;
    if (same(run.value, state->of->satisfying_value))
        run.bound = run.value;
    return concluded(state, run, true);
}

/* `stopped_at` and `killed` are as for stream_read. */
static void read_output(reading *state, double stopped_at, bool killed) {
    state->printed =
        (solver_output){stream_read(attempt_path(state->of, WORK_OUTPUT), stopped_at, killed),
                        stream_read(attempt_path(state->of, WORK_ERRORS), stopped_at, killed)};
    state->value = output_last(&state->printed, state->external->value);
}

/* The solver may rewrite its file at any moment, so a copy is verified. */
static row answer_so_far(const attempt *one) {
    reading state = {one, one->external, one->request,
                     .file_path = attempt_path(one, WORK_CANDIDATE)};
    read_output(&state, clock_seconds(CLOCK_REALTIME), false);
    if (file_copy_if_there(attempt_path(one, WORK_SOLUTION), state.file_path))
        state.file = stream_read(state.file_path, NAN, false);
    row run = read_timed_out(&state);
    run.value = row_failed(&run) ? "" : run.value;
    run.status = run.reason = "";
    return run;
}

bool external_has_met_target(attempt *one) {
    const size_t mark = pool_mark();
    const char *signatures = text_format("%s %s %s", file_signature(attempt_path(one, WORK_OUTPUT)),
                                         file_signature(attempt_path(one, WORK_ERRORS)),
                                         file_signature(attempt_path(one, WORK_SOLUTION)));
    if (!same(signatures, one->looked_at)) {
        one->at_target = answer_so_far(one);
        if (meets_goal(one->external->problem.direction, text_to_value(one->at_target.value),
                       text_to_value(one->request.target)))
            return true;
        snprintf(one->looked_at, sizeof one->looked_at, "%s", signatures);
    }
    pool_release(mark);
    return false;
}

/* Why the process counts as failed, or NULL. */
static const char *fault_of(const attempt *one) {
    if (one->end.cause == ENDED_BY_OUTPUT)
        return text_format("printed more than the limit of %d MiB", MAX_OUTPUT_MIB);
    if (WIFSIGNALED(one->end.status))
        return text_format("died: %s", strsignal(WTERMSIG(one->end.status)));
    if (one->external->good_exit[WEXITSTATUS(one->end.status)])
        return NULL;
    return text_format("exited with code %d", WEXITSTATUS(one->end.status));
}

row external_answer(const attempt *one) {
    const process_outcome *end = &one->end;
    const bool at_target = end->cause == ENDED_BY_TARGET;
    reading state = {one, one->external, at_target ? one->at_target : one->request,
                     .file_path = attempt_path(one, WORK_SOLUTION)};
    row *blank = &state.blank;
    blank->solve_seconds = blank->process_seconds = text_of_seconds(end->seconds);
    blank->process_cpu_seconds = text_of_number(end->cpu_seconds);
    blank->peak_host_mib = text_format("%.1f", end->peak_mib);
    const bool timed_out =
        !at_target && (end->cause == ENDED_BY_TIME ||
                       end->seconds >= text_pair_number(blank->options, "time_limit"));
    if (row_check_memory(blank, end->peak_mib))
        return *blank;
    if (end->cause == ENDED_BY_OUTPUT || (!timed_out && !at_target && fault_of(one))) {
        row_reject(blank, HB_STATUS_ERROR, fault_of(one));
        return *blank;
    }
    /* A solver that takes its limit, and exits properly a little past it, was never stopped. */
    const bool killed = end->killed || fault_of(one);
    const double stopped_at = end->cause == ENDED_BY_TIME || killed ? end->ended_at : NAN;
    read_output(&state, stopped_at, killed);
    if (!same(file_signature(state.file_path), "-"))
        state.file = stream_read(state.file_path, stopped_at, killed);
    const char *nodes = numeral_shortest(output_last(&state.printed, one->external->nodes)),
               *bound = numeral_shortest(output_last(&state.printed, one->external->bound));
    blank->nodes = nodes ? nodes : "";
    blank->bound = bound ? bound : "";
    row run = at_target   ? read_stopped_at_target(&state)
              : timed_out ? read_timed_out(&state)
                          : read_finished(&state);
    if (row_answered(&run))
        external_add_timelines(one, &run);
    return run;
}
