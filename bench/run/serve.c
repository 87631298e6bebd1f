#include "run/serve.h"

#include "run/channel.h"
#include "run/trial.h"

#include <stdlib.h>

/* Solvers cannot change an instance, so one reading serves all its runs. */
typedef struct last_read {
    char *key;
    hb_instance *instance;
    double seconds;
} last_read;

static hb_options *options_of(const row *request, const hb_problem *problem,
                              const hb_variant *variant, hb_error *error) {
    hb_options *options = trial_options(problem, variant);
    text_pairs pairs = text_to_pairs(text_format("%s seed=%s", request->options, request->seed));
    EACH (pair, pairs)
        if (!trial_set(options, pair->key, pair->value, error))
            return NULL;
    return options;
}

/* What decides the parsed instance: the file, the problem, and the problem's own options. */
static const char *reading_key(const row *request, const hb_problem *problem,
                               const hb_options *options) {
    const char *key = text_format("%s %s", problem->name, request->file);
    const hb_option *option;
    for (size_t i = 0; (option = hb_option_at(problem, NULL, i)); i++)
        if (!hb_option_find(NULL, NULL, option->name, NULL))
            key = text_format("%.17g %s", hb_options_get(options, option->name), key);
    return key;
}

static bool read_instance(last_read *last, const char *key, const char *path,
                          const hb_options *options, hb_error *error) {
    if (last->instance && last->key && same(last->key, key))
        return true;
    hb_instance_free(last->instance);
    free(last->key);
    last->key = strdup(key); /* without it the file is merely read again */
    double before = hb_now();
    last->instance = hb_instance_read(path, options, error);
    last->seconds = hb_now() - before;
    return last->instance != NULL;
}

static bool solve(int socket, row *run, last_read *last, hb_error *error) {
    const hb_problem *problem = hb_problem_find(run->problem, error);
    const hb_variant *variant = problem ? hb_variant_find(problem, run->variant, error) : NULL;
    hb_options *options = variant ? options_of(run, problem, variant, error) : NULL;
    if (!options ||
        !read_instance(last, reading_key(run, problem, options), run->file, options, error))
        return false;
    trial_describe(run, last->instance, last->seconds);
    if (!hb_instance_solvable(last->instance, error) || !trial_aim(run, options, error))
        return false;
    if (variant->flags & HB_VARIANT_GPU) {
        /* Started here, CUDA's slow start does not count against the driver's patience. */
        double before = hb_now();
        if (!hb_device_start((int)hb_options_get(options, "device"), error))
            return false;
        trial_add_startup(run, hb_now() - before);
    }
    if (channel_send(socket, run))
        trial_solve(run, last->instance, options);
    return true;
}

static bool describe_device(row *request, hb_error *error) {
    hb_device *device = pool_array(1, sizeof *device);
    if (!hb_device_describe((int)text_to_number(text_pair_value(request->options, "device")),
                            device, error))
        return false;
    request->gpu = device->name;
    request->driver = device->driver;
    request->status = hb_status_name(HB_STATUS_FEASIBLE);
    return true;
}

void serve_requests(int socket) {
    last_read last = {0};
    size_t mark = pool_mark();
    for (row request; channel_receive(socket, &request); pool_release(mark)) {
        hb_error error = {0};
        if (!(*request.file ? solve(socket, &request, &last, &error)
                            : describe_device(&request, &error)))
            row_reject(&request,
                       error.code == HB_ERROR_UNAVAILABLE ? HB_STATUS_SKIPPED : HB_STATUS_ERROR,
                       error.message);
        if (!channel_send(socket, &request))
            break;
    }
    hb_instance_free(last.instance);
    free(last.key);
}
