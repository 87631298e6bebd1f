#include "run/session.h"

#include "experiment/shards.h"
#include "run/external.h"
#include "support/files.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char *first_device(const plan *whole) {
    EACH (experiment, whole->experiments)
        EACH (one, experiment->configurations) {
            const char *device = text_pair_value(one->options, "device");
            if (device)
                return device;
        }
    return "0";
}

static row names_for(const experiment_plan *experiment, const input *instance,
                     const configuration *one) {
    row request = row_blank();
    request.experiment = experiment->name;
    request.problem = experiment->problem.name;
    request.objective = text_of_direction(experiment->problem.direction);
    if (experiment->problem.checker) {
        request.checker = experiment->problem.checker->command;
        request.value_name = experiment->problem.value_name;
    }
    request.baseline = experiment->baseline;
    request.instance = instance->name;
    request.file = instance->path;
    request.variant = one->who.name;
    request.options = one->options;
    request.sweep = one->sweep;
    request.target = row_aims_at_known(&request) ? instance->known : "";
    return request;
}

static rows rows_in(const char *path) {
    rows loaded;
    if (!store_load(path, &loaded))
        fail(EXIT_BAD_INPUT, "Mend that, or pass --fresh to start anew.");
    return loaded;
}

/* Slurm starts a requeued job from its beginning, --fresh and all. Such a job finds its own id
 * beside the file, and goes on from the rows that it has. */
static store open_results(const char *path, bool fresh) {
    const char *submission = getenv(SUBMISSION_VARIABLE), *job = getenv("SLURM_JOB_ID"),
               *id = submission ? submission : job, *marker = store_companion(path, "fresh");
    const bool requeued =
        id && (submission || getenv("SLURM_RESTART_COUNT")) && same(file_glimpse(marker), id);
    store results = store_open(path, fresh && !requeued);
    if (fresh)
        file_replace(marker, id ? id : text_format("%lld-%d", (long long)time(NULL), getpid()));
    return results;
}

void session_open(session *state, const plan *whole, const run_options *given, bool writes) {
    *state = (session){.whole = whole, .given = given, .config = ""};
    if (writes)
        state->known = known_values_shipped();
    shards_deal(whole, given->shard.count);
    state->host = machine_survey(&state->on_gpu, given->machine, first_device(whole));
    state->versions = versions_open(given->folder);
    const char *path = store_path(given->folder, state->host.name, given->shard);
    if (writes) {
        state->results = open_results(path, given->fresh);
        state->config = text_on_one_line(path_relative(given->config, given->folder));
    } else if (!given->fresh && path_exists(path)) {
        state->results.held = rows_in(path);
    }
    texts relatives = given->fresh ? (texts){0} : store_relatives(path);
    EACH (other, relatives)
        APPEND(state->relatives, (results_file){*other, rows_in(*other)});
    state->index = resume_open(&state->results, state->relatives);
    EACH (experiment, whole->experiments)
        EACH (instance, experiment->instances)
            EACH (one, experiment->configurations) {
                const size_t mark = pool_mark();
                const row names = names_for(experiment, instance, one);
                const size_t number = resume_expect(&state->index, &names);
                pool_release(mark);
                if (number == state->lines.count)
                    APPEND_KEPT(state->lines, (plan_line){experiment, instance, one});
                else
                    fail(EXIT_BAD_INPUT, "%s: a results file could not tell this name from another",
                         instance->path);
            }
}

plan_line *session_line(const session *state, const row *run) {
    const size_t mark = pool_mark(), number = index_find(&state->index.planned, row_names(run));
    pool_release(mark);
    return number < state->lines.count ? &state->lines.items[number] : NULL;
}

void session_stop_workers(session *state) {
    worker_stop(&state->on_cpu);
    worker_stop(&state->on_gpu);
}

worker *session_worker(session *state, const configuration *one) {
    bool may_use_gpu = one->who.variant && text_pair_value(one->options, "device");
    return may_use_gpu && machine_has_gpu(&state->host) ? &state->on_gpu : &state->on_cpu;
}

/* A solver that reads the file itself sees more of it than hardbench does, such as weights. */
static void describe_instance(session *state, plan_line *line, row *request) {
    const external_solver *external = line->one->who.external;
    *request = worker_ask(session_worker(state, line->one), JOB_READ, *request);
    if (*request->checksum && *request->checker) {
        known_values_set(&state->known, (catalog_entry){.problem = request->problem,
                                                        .value = line->instance->known,
                                                        .checksum = request->checksum,
                                                        .proven = line->instance->proven});
    } else if (external && *request->checksum && !external_format(external, request)) {
        const char *signature = file_signature(request->file);
        if (!line->signature || !same(line->signature, signature))
            line->crc = file_crc(request->file);
        line->signature = kept_text(signature);
        request->input_hash = text_format("%s-%08lx", request->input_hash, line->crc);
    }
    /* A worker that dies while it reads says nothing against an earlier reading. */
    if (line->checksum && !*request->checksum)
        return;
    line->checksum = kept_text(request->checksum);
    line->input_hash = kept_text(request->input_hash);
    line->target = kept_text(request->target);
}

row session_request(session *state, plan_line *line, size_t repetition) {
    const configuration *one = line->one;
    const external_solver *external = one->who.external;
    row request = names_for(line->experiment, line->instance, one);
    request.config = state->config;
    request.superseded = "no";
    request.format = text_of_number(RESULTS_FORMAT);
    request.repetition = text_format("%zu", repetition);
    request.seed = text_of_number(one->seed + (double)(repetition - 1));
    request.invocation = state->given->invocation;
    request.verified = "no";
    request.timing = !external ? TIMING_OWN : external->time ? TIMING_REPORTED : TIMING_PROCESS;
    if (external) {
        request.chosen_variant = external->name;
        request.command = external->command;
        request.exact = external->exact || external->optimal ? "yes" : "no";
    }
    machine_stamp(&state->host, &state->on_gpu, &request);
    describe_instance(state, line, &request);
    return request;
}

/* The parts of one search meet in one folder, and nothing else does: a repetition, another build or
 * a fresh start must not be handed their work. Shards may run on unlike machines. A longer time
 * limit goes on from a shorter one. */
const char *session_journal(const session *state, const row *request) {
    if (row_is_external(request) || !text_pair_value(request->options, "part"))
        return "";
    const run_options *given = state->given;
    const char *search = text_format(
        "%s\n%s\n%s\n%s\n%s\n%s\n%u\n%s\n%s\n%s\n%s\n%s", request->experiment, request->instance,
        request->checksum, request->variant,
        text_without_pair(
            text_without_pair(text_without_pair(request->options, "part"), "time_limit"), "device"),
        text_without_pair(request->sweep, "part"), part_in(request->options).count, request->seed,
        request->repetition, request->build,
        given->machine || given->shard.count == 1 ? request->machine : "",
        file_glimpse(store_companion(state->results.path, "fresh")));
    return text_format("%s/journals/%s", given->folder, text_hash(search, 16));
}

typedef struct version_query {
    solver_versions *known;
    const external_solver *external;
} version_query;

static bool is_current(const void *context, const row *stored) {
    const version_query *query = context;
    return !query->external ||
           version_is_current(query->known, query->external, stored->solver_build);
}

size_t session_find(session *state, const plan_line *line, const row *request) {
    const version_query query = {&state->versions, line->one->who.external};
    return *request->status ? NO_PLACE
                            : resume_find(&state->index, request, (row_filter){is_current, &query});
}

/* Once half the runs have failed to solve an instance, no majority can. A heuristic's answer at the
 * limit is a result all the same, and differs from seed to seed. */
bool ends_repetitions(const plan_line *line, const row *run, size_t *unsolved) {
    *unsolved +=
        row_ran_out_of_memory(run) || (row_is(run, HB_STATUS_TIMEOUT) && !row_is_heuristic(run));
    return 2 * *unsolved >= line->experiment->repetitions ||
           (row_is(run, HB_STATUS_SKIPPED) && !row_ran_out_of_memory(run));
}
