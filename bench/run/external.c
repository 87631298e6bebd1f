#include "run/external.h"

#include "results/store.h"
#include "run/external_answer.h"
#include "support/files.h"

#include <math.h>
#include <unistd.h>

/* A solver that knows its limit gets this long to stop by itself. */
#define SELF_STOP_SECONDS 0.5

const char *work_dir_path(const work_dir *place, const char *name) {
    return text_format("%s/%s", place->folder, name);
}

void work_dir_clear(work_dir *place) {
    if (!place->folder)
        return;
    texts files = files_matching(place->folder, "*");
    EACH (file, files)
        unlink(*file);
    rmdir(place->folder);
}

/* The results file's lock covers it, and a later run reuses what a killed one left. */
static void open_work_dir(work_dir *place) {
    if (place->folder)
        return;
    const char *folder = store_companion(place->results, "work");
    folder_create(folder);
    place->folder = kept_text(path_absolute(folder));
    place->exported = "";
}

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

static process_outcome launch(attempt *one, const char *instance, const char *trace) {
    row *run = &one->request;
    const char *threads = text_pair_value(run->options, "threads");
    run->threads = !solver_takes(one->external, "threads") ? "" : threads ? threads : run->cores;
    text_pairs values = {0}, options = text_to_pairs(run->options);
    EACH (pair, options)
        APPEND(values, *pair);
    APPEND(values, (text_pair){"instance", instance});
    APPEND(values, (text_pair){"solution", one->solution});
    APPEND(values, (text_pair){"seed", run->seed});
    APPEND(values, (text_pair){"threads", run->threads});
    APPEND(values, (text_pair){"target", run->target});
    unlink(one->solution);
    process_spec spec = {.words = solver_words(one->external, values),
                         .folder = one->external->folder,
                         .input = one->external->reads_stdin ? instance : "/dev/null",
                         .output = one->output,
                         .errors = one->errors,
                         .trace = trace,
                         .seconds =
                             text_pair_number(run->options, "time_limit") +
                             (solver_takes(one->external, "time_limit") ? SELF_STOP_SECONDS : 0),
                         .memory_mib = text_pair_number(run->options, MEMORY_LIMIT)};
    return supervisor_run(&spec, one->process->line);
}

external_outcome external_run(work_dir *place, worker *process, const external_solver *external,
                              row request, bool traced) {
    const worker_request read = worker_send(process, (worker_request){{JOB_READ, "", "", request}});
    attempt one = {.external = external,
                   .process = process,
                   .request = read.run,
                   .satisfying_value = read.detail};
    if (!*one.request.status && !external->installed)
        row_reject(&one.request, HB_STATUS_SKIPPED,
                   text_format("there is no program %s on the PATH", external->words.items[0]));
    if (*one.request.status)
        return (external_outcome){one.request};
    open_work_dir(place);
    one.output = work_dir_path(place, WORK_OUTPUT);
    one.errors = work_dir_path(place, WORK_ERRORS);
    one.solution = work_dir_path(place, "solution");
    const char *instance = provide_instance(place, &one);
    if (*one.request.status)
        return (external_outcome){one.request};
    one.end = launch(&one, instance, traced ? work_dir_path(place, WORK_TRACE) : "");
    if (one.end.cause == ENDED_WITH_SUPERVISOR)
        fail(EXIT_FAILED, "hardbench: the process that watched %s was stopped", external->name);
    return (external_outcome){external_answer(&one), instance, one.end};
}
