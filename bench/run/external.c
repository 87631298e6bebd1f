#include "run/external.h"

#include "run/transcript.h"
#include "run/warden.h"
#include "support/files.h"

#include <math.h>
#include <sha2.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A solver that knows its limit gets this long to stop by itself. */
#define SELF_STOP_SECONDS 0.5

typedef struct attempt {
    workshop *place;
    worker *process;
    const solver *external;
    row run;
    const char *instance, *solution; /* paths */
    int first_id;
    texts printed;
} attempt;

static const char *log_folder(const workshop *place) {
    return text_format("%s/logs", path_folder(place->results));
}

const char *external_log(const workshop *place, const row *run) {
    char hash[SHA256_DIGEST_STRING_LENGTH];
    const char *key = text_format("%s\n%s\n%s\n%s", run->machine, run->experiment, run->instance,
                                  row_identity(run));
    return text_format("%s/%s_%s_%s_%.8s.log", log_folder(place), text_slug(run->variant),
                       text_slug(run->instance), run->seed,
                       SHA256Data((const uint8_t *)key, strlen(key), hash));
}

void external_drop_log(const workshop *place, const row *run) {
    if (row_is_external(run) && row_answered(run))
        unlink(external_log(place, run));
}

static void empty_folder(const char *folder) {
    texts files = files_matching(folder, "*");
    EACH (file, files)
        unlink(*file);
}

void workshop_clear(workshop *place) {
    if (!place->folder)
        return;
    empty_folder(place->folder);
    rmdir(place->folder);
}

/* The results file's lock covers it, and a later run reuses what a killed one left. */
static void open_workshop(workshop *place) {
    if (place->folder)
        return;
    const char *folder =
        text_format("%s/.%s.work", path_folder(place->results), basename(place->results));
    folder_create(folder);
    folder_create(log_folder(place));
    place->folder = path_absolute(folder);
    place->exported = "";
}

static void provide_instance(attempt *one) {
    const solver *external = one->external;
    const hb_format *format = external->format;
    if (!format && *row_reading_options(&one->run))
        format = hb_format_at(external->problem, 0);
    one->first_id = !isnan(external->first_id) ? (int)external->first_id : format ? 1 : HB_OWN_IDS;
    if (!format) {
        one->instance = path_absolute(one->run.file);
        return;
    }
    one->instance = text_format("%s/instance.%s", one->place->folder, format->extension);
    const char *content =
        text_format("%s %s %s", one->run.problem, one->run.checksum, format->name);
    if (same(one->place->exported, content))
        return;
    one->run =
        worker_send(one->process, (errand){{JOB_WRITE, one->instance, format->name, one->run}});
    one->place->exported = *one->run.status ? "" : content;
}

static ending launch(attempt *one, const char *log) {
    row *run = &one->run;
    const char *threads = text_pair_value(run->options, "threads");
    run->threads = !solver_takes(one->external, "threads") ? "" : threads ? threads : run->cores;
    text_pairs values = {0}, options = text_to_pairs(run->options);
    EACH (pair, options)
        APPEND(values, *pair);
    APPEND(values, (text_pair){"instance", one->instance});
    APPEND(values, (text_pair){"solution", one->solution});
    APPEND(values, (text_pair){"seed", run->seed});
    APPEND(values, (text_pair){"threads", run->threads});
    APPEND(values, (text_pair){"target", run->target});
    unlink(one->solution);
    sentence terms = {.words = solver_words(one->external, values),
                      .folder = one->external->folder,
                      .input = one->external->reads_stdin ? one->instance : "/dev/null",
                      .output = log,
                      .seconds =
                          text_pair_number(run->options, "time_limit") +
                          (solver_takes(one->external, "time_limit") ? SELF_STOP_SECONDS : 0),
                      .memory_mib = text_pair_number(run->options, MEMORY_LIMIT)};
    return warden_run(&terms, one->process->line);
}

/* Why the process counts as failed, or NULL. */
static const char *fault_of(const attempt *one, ending end) {
    if (end.cause == ENDED_BY_OUTPUT)
        return text_format("printed more than the limit of %d MiB", MAX_OUTPUT_MIB);
    if (WIFSIGNALED(end.status))
        return text_format("died: %s", strsignal(WTERMSIG(end.status)));
    if (one->external->good_exit[WEXITSTATUS(end.status)])
        return NULL;
    return text_format("exited with code %d", WEXITSTATUS(end.status));
}

static row check_solution(const attempt *one, texts lines) {
    if (lines.count) {
        FILE *file = file_create(one->solution);
        EACH (line, lines)
            fprintf(file, "%s\n", *line);
        file_close(file, one->solution);
    }
    return worker_send(one->process, (errand){{JOB_CHECK, one->solution,
                                               text_of_number(one->first_id), one->run}});
}

/* Whether a number as printed, with so many decimals, is the true one rounded. */
static bool agrees(const char *printed, double value) {
    const char *point = strchr(printed, '.');
    double rounding = point ? 0.5 * pow(10, -(double)strspn(point + 1, "0123456789")) : 0;
    return fabs(text_to_number(printed) - value) <= rounding + 1e-9 * fabs(value);
}

/* The row with the solver's value and solution, and with a status if they are at fault. */
static row read_answer(const attempt *one) {
    const solver *external = one->external;
    const char *value = transcript_last(one->printed, external->value);
    texts block = transcript_last_block(one->printed, external->solution);
    bool promised = external->solution || solver_takes(external, "solution");
    row run = one->run;
    if (block.count ? *text_join(block, "") != '\0' : path_exists(one->solution)) {
        run = check_solution(one, block);
        /* The lines may be one solution, or a series of ever better ones. */
        row last = block.count > 1 && *run.status
                       ? check_solution(one, (texts){&block.items[block.count - 1], 1})
                       : run;
        run = *last.status ? run : last;
        if (!*run.status && value && !agrees(value, text_to_number(run.value)))
            row_reject(&run, HB_STATUS_WRONG,
                       text_format("claims %.40s, but its solution is worth %s", value, run.value));
    } else if (!value) {
        row_reject(&run, HB_STATUS_ERROR,
                   text_format("printed nothing that matches its pattern for %s",
                               external->value ? "value" : "solution"));
    } else if (isnan(text_to_number(value))) {
        row_reject(&run, HB_STATUS_ERROR,
                   text_format("its pattern for value found '%.40s', which is no number", value));
    } else if (promised && text_to_number(value) != 0) {
        row_reject(&run, HB_STATUS_ERROR, "gave a value but no solution");
    } else {
        run.value = text_of_number(text_to_number(value));
    }
    return run;
}

static double read_number(const attempt *one, const regex_t *pattern) {
    const char *found = transcript_last(one->printed, pattern);
    return found ? text_to_number(found) : NAN;
}

static void read_finished(attempt *one) {
    const solver *external = one->external;
    row *run = &one->run;
    *run = read_answer(one);
    double seconds = read_number(one, external->time) * external->seconds_per_unit;
    if (*run->status)
        return;
    if (external->time && !(seconds >= 0)) {
        row_reject(run, HB_STATUS_ERROR, "printed no number that matches its pattern for time");
        return;
    }
    if (external->time)
        run->solve_seconds = text_of_seconds(seconds);
    bool proved = external->optimal
                      ? transcript_last(one->printed, external->optimal) != NULL
                      : external->exact && !(*run->target && solver_takes(external, "target"));
    run->status = hb_status_name(proved ? HB_STATUS_OPTIMAL : HB_STATUS_FEASIBLE);
    run->bound = proved ? run->value : "";
}

static void judge(attempt *one, ending end) {
    row *run = &one->run;
    run->solve_seconds = run->process_seconds = text_of_seconds(end.seconds);
    run->peak_host_mib = text_format("%.1f", end.peak_mib);
    run->nodes = text_of_number(read_number(one, one->external->nodes));
    if (row_check_memory(run, end.peak_mib))
        return;
    if (end.cause == ENDED_BY_TIME || end.seconds >= text_pair_number(run->options, "time_limit")) {
        /* It may have been stopped in the middle of a line, so a faulty answer is just none. */
        row answered = read_answer(one);
        *run = *answered.status ? *run : answered;
        run->status = hb_status_name(HB_STATUS_TIMEOUT);
    } else if (fault_of(one, end)) {
        row_reject(run, HB_STATUS_ERROR, fault_of(one, end));
    } else {
        read_finished(one);
    }
}

row external_run(workshop *place, worker *process, const solver *external, row request) {
    attempt one = {.place = place,
                   .process = process,
                   .external = external,
                   .run = worker_ask(process, JOB_READ, request)};
    if (!*one.run.status && !external->installed)
        row_reject(&one.run, HB_STATUS_SKIPPED,
                   text_format("there is no program %s on the PATH", external->words.items[0]));
    if (*one.run.status)
        return one.run;
    open_workshop(place);
    one.solution = text_format("%s/solution", place->folder);
    provide_instance(&one);
    if (*one.run.status)
        return one.run;
    const char *log = external_log(place, &one.run);
    size_t mark = pool_mark();
    ending end = launch(&one, log);
    if (end.cause == ENDED_WITH_WARDEN)
        fail(EXIT_FAILED, "hardbench: the process that watched %s was stopped", external->name);
    one.printed = transcript_read(log);
    judge(&one, end);
    if (row_failed(&one.run))
        one.run.reason = text_format("%s; its output is in %s", one.run.reason, log);
    return row_outliving(one.run, mark);
}
