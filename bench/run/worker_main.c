#include "run/worker_main.h"

#include "problem/journal_source.h"
#include "problem/library.h"
#include "problem/library_row.h"
#include "run/noise.h"
#include "run/process.h"
#include "run/suspension.h"
#include "run/worker_protocol.h"
#include "support/files.h"

#include <assert.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Memory that one run has freed may count towards the next one's peak, up to this much. */
enum { SLACK_MIB = 16 };

typedef struct server {
    /* Solvers cannot change an instance, so one reading serves all its runs. */
    char *key;
    const problem_back_end *back_end;
    void *instance;
    double resting_mib;
    hb_monitor *monitor;
    int monitored; /* the device that it was opened on, or -1 */
} server;

static void settle_memory(server *state) {
    malloc_trim(0);
    state->resting_mib = process_memory_mib(getpid(), "VmRSS");
}

static void release_instance(server *state) {
    if (state->instance)
        state->back_end->release(state->instance);
    free(state->key);
}

static bool read_instance(server *state, row *run, hb_error *error) {
    const char *key = text_format("%s\n%s\n%s\n%s\n%s", run->problem, run->checker, run->file,
                                  file_signature(run->file), row_reading_options(run));
    if (!state->instance || !state->key || !same(state->key, key)) {
        release_instance(state);
        state->key = strdup(key); /* without it the file is merely read again */
        state->back_end = problem_of_row(run).back_end;
        assert(state->back_end);
        state->instance = state->back_end->read(run, error);
        settle_memory(state);
    }
    return state->instance && state->back_end->describe(state->instance, run, error);
}

static void watch_device(server *state, row *run, int device) {
    if (state->monitored != device) {
        hb_monitor_close(state->monitor);
        state->monitor = hb_monitor_open(state->monitored = device, NULL);
    }
    if (state->monitor)
        noise_add_device(run, hb_monitor_read(state->monitor));
}

/* The row then tells of all the tries that it took, so being pre-empted gains a part nothing. */
static bool keep_journal(const char *folder, const row *run, hb_options *options, hb_error *error) {
    folder_create(folder);
    journal_source_write(folder, run->file, options);
    return hb_options_set(options, "journal", folder, error) &&
           hb_options_set(options, "cumulative", "yes", error);
}

static bool solve(server *state, worker_request *asked, hb_error *error) {
    row *run = &asked->run;
    assert(state->back_end == &library_back_end);
    const hb_instance *instance = library_instance(state->instance);
    hb_options *options = library_options(run, error);
    if (!options || (*asked->path && !keep_journal(asked->path, run, options, error)))
        return false;
    int device = (int)hb_options_get(options, "device");
    if (hb_variant_find(instance->problem, run->variant, NULL)->flags & HB_VARIANT_GPU) {
        /* Started here, CUDA's slow start does not count against the driver's patience. */
        double before = hb_now();
        if (!hb_device_start(device, error))
            return false;
        row_add_startup(run, hb_now() - before);
    }
    if (process_memory_mib(getpid(), "VmRSS") > state->resting_mib + SLACK_MIB)
        settle_memory(state);
    const char *peak = process_reset_peak() ? "VmHWM" : "VmRSS";
    const int suspensions = suspension_count();
    if (!request_send(STDIN_FILENO, asked))
        return true;
    const hb_result *result = solve_in_pool(instance, options);
    const bool suspended = suspension_count() != suspensions;
    run->peak_host_mib = text_format("%.1f", process_memory_mib(getpid(), peak));
    if (!request_send(STDIN_FILENO, asked))
        return true;
    if (result->device_bytes)
        watch_device(state, run, device);
    row_record_result(run, instance, result);
    asked->detail = suspended ? WAS_SUSPENDED : "";
    return true;
}

static bool export_instance(const server *state, const worker_request *asked, hb_error *error) {
    FILE *file = file_create(asked->path);
    const bool written = state->back_end->export(state->instance, asked->detail, file, error);
    if (written)
        file_close(file, asked->path);
    else
        fclose(file);
    return written;
}

static bool describe_device(row *request, hb_error *error) {
    hb_device *device = pool_array(1, sizeof *device);
    if (!hb_device_describe((int)text_pair_number(request->options, "device"), device, error))
        return false;
    request->gpu = device->name;
    request->driver = device->driver;
    return true;
}

static bool carry_out(server *state, worker_request *asked, hb_error *error) {
    if (same(asked->job, JOB_DEVICE))
        return describe_device(&asked->run, error);
    if (!read_instance(state, &asked->run, error))
        return false;
    if (same(asked->job, JOB_SOLVE))
        return solve(state, asked, error);
    if (same(asked->job, JOB_READ))
        asked->detail = text_of_number(state->back_end->satisfying_value(state->instance));
    if (same(asked->job, JOB_CHECK))
        state->back_end->check(state->instance, asked->path, (int)text_to_number(asked->detail),
                               &asked->run);
    return !same(asked->job, JOB_WRITE) || export_instance(state, asked, error);
}

int serve_requests(char **arguments) {
    /* A solver must not outlive a driver that was killed. */
    if (!*arguments || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ||
        getppid() != text_to_number(*arguments))
        return EXIT_FAILED;
    prctl(PR_SET_NAME, "hardbench");
    suspension_watch();
    server state = {.monitored = -1};
    size_t mark = pool_mark();
    for (worker_request asked; request_receive(STDIN_FILENO, &asked); pool_release(mark)) {
        hb_error error = {0};
        if (!carry_out(&state, &asked, &error))
            row_reject(&asked.run,
                       error.code == HB_ERROR_UNAVAILABLE ? HB_STATUS_SKIPPED : HB_STATUS_ERROR,
                       error.message);
        if (!request_send(STDIN_FILENO, &asked))
            break;
    }
    hb_monitor_close(state.monitor);
    release_instance(&state);
    return EXIT_ANSWERED;
}
