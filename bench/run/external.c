#include "run/external.h"

#include "run/external_answer.h"
#include "support/files.h"

#include <math.h>
#include <unistd.h>

/* A solver that knows its limit or its target gets this long to stop by itself. */
#define SELF_STOP_SECONDS 0.5

/* One that has printed its answer and is about to exit is not stopped, since it may have a proof.
 */
#define EXIT_SECONDS 0.1

const hb_format *external_format(const external_solver *external, const row *run) {
    return !external->format && *row_reading_options(run) ? problem_format_at(&external->problem, 0)
                                                          : external->format;
}

/* Returns its path. */
static const char *provide_instance(work_dir *place, attempt *one) {
    const external_solver *external = one->external;
    row *run = &one->request;
    const hb_format *format = external_format(external, run);
    one->first_id = !isnan(external->first_id) ? (int)external->first_id : format ? 1 : HB_OWN_IDS;
    if (!format)
        return path_absolute(run->file);
    const char *path = work_dir_path(place, text_format("instance.%s", format->extension)),
               *content = text_format("%s %s %s", run->problem, run->checksum, format->name);
    if (!same(place->exported, content)) {
        *run =
            worker_send(one->process, (worker_request){{JOB_WRITE, path, format->name, *run}}).run;
        place->exported = *run->status ? "" : kept_text(content);
    }
    return path;
}

static bool has_answer(void *context) {
    return external_has_met_target(context);
}

static process_outcome launch(attempt *one) {
    const external_solver *external = one->external;
    row *run = &one->request;
    const char *threads = text_pair_value(run->options, "threads");
    run->threads = !solver_takes(external, "threads") ? "" : threads ? threads : run->cores;
    text_pairs values = {0}, options = text_to_pairs(run->options);
    EACH (pair, options)
        APPEND(values, (text_pair){pair->key, text_of_pair_value(pair->value)});
    APPEND(values, (text_pair){"instance", one->instance});
    APPEND(values, (text_pair){"solution", attempt_path(one, WORK_SOLUTION)});
    APPEND(values, (text_pair){"seed", run->seed});
    APPEND(values, (text_pair){"threads", run->threads});
    APPEND(values, (text_pair){"target", run->target});
    unlink(attempt_path(one, WORK_SOLUTION));
    unlink(attempt_path(one, WORK_CHECKERS_TRACE));
    const timing_spec timing = {external->value_text,
                                external->bound_text,
                                attempt_path(one, WORK_ARRIVALS),
                                external->problem.direction,
                                run->target,
                                solver_takes(external, "target") ? SELF_STOP_SECONDS : EXIT_SECONDS,
                                has_answer,
                                one};
    process_spec spec = {.words = placeholders_fill(external->words, values),
                         .folder = external->folder,
                         .input = external->reads_stdin ? one->instance : "/dev/null",
                         .output = attempt_path(one, WORK_OUTPUT),
                         .errors = attempt_path(one, WORK_ERRORS),
                         .trace = one->traced ? attempt_path(one, WORK_TRACE) : "",
                         .seconds = text_pair_number(run->options, "time_limit") +
                                    (solver_takes(external, "time_limit") ? SELF_STOP_SECONDS : 0),
                         .memory_mib = text_pair_number(run->options, MEMORY_LIMIT),
                         .timing = external->value || external->bound ? &timing : NULL};
    return supervisor_run(&spec, one->process->line);
}

external_outcome external_run(work_dir *place, worker *process, const external_solver *external,
                              row request, bool traced) {
    const worker_request read = worker_send(process, (worker_request){{JOB_READ, "", "", request}});
    attempt one = {.external = external,
                   .process = process,
                   .place = place,
                   .request = read.run,
                   .traced = traced,
                   .satisfying_value = read.detail};
    if (!*one.request.status && !external->installed)
        row_reject(&one.request, HB_STATUS_SKIPPED,
                   text_format("there is no program %s on the PATH", external->words.items[0]));
    if (*one.request.status)
        return (external_outcome){one.request};
    work_dir_open(place);
    one.instance = provide_instance(place, &one);
    if (*one.request.status)
        return (external_outcome){one.request};
    one.end = launch(&one);
    if (one.end.cause == ENDED_WITH_SUPERVISOR)
        fail(EXIT_FAILED, "hardbench: the process that watched %s was stopped", external->name);
    return (external_outcome){external_answer(&one), one.instance, one.end};
}
