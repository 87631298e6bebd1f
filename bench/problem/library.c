#include "problem/library.h"

#include "problem/library_row.h"
#include "support/files.h"

#include <stdlib.h>

typedef struct loaded_instance {
    hb_instance *parsed;
    char ids[65]; /* their checksum */
    double read_seconds;
} loaded_instance;

const hb_instance *library_instance(const void *instance) {
    return ((const loaded_instance *)instance)->parsed;
}

hb_options *library_options(const row *run, hb_error *error) {
    const hb_problem *problem = hb_problem_find(run->problem, error);
    const hb_variant *variant = !problem ? NULL
                                : row_is_external(run)
                                    ? hb_variant_at(problem, 0)
                                    : hb_variant_find(problem, run->variant, error);
    if (!variant)
        return NULL;
    hb_options *options = default_options(problem, variant);
    text_pairs pairs = text_to_pairs(text_with_pair(run->options, "seed", run->seed));
    EACH (pair, pairs) {
        const bool is_parameter =
            row_is_external(run) && !hb_option_find(problem, NULL, pair->key, NULL);
        if (!is_parameter &&
            !set_option(options, pair->key, text_of_pair_value(pair->value), error))
            return NULL;
    }
    return !row_aims_at_known(run) || !*run->target ||
                   hb_options_set(options, "target", run->target, error)
               ? options
               : NULL;
}

static void *read_instance(const row *run, hb_error *error) {
    const hb_options *options = library_options(run, error);
    const double before = hb_now();
    hb_instance *parsed = hb_instance_read(run->file, options, error);
    if (!parsed)
        return NULL;
    loaded_instance *loaded = malloc(sizeof *loaded);
    if (!loaded)
        fail(EXIT_FAILED, "hardbench: out of memory");
    *loaded = (loaded_instance){parsed, .read_seconds = hb_now() - before};
    hb_ids_checksum(parsed, loaded->ids);
    return loaded;
}

static void release(void *instance) {
    hb_instance_free(((loaded_instance *)instance)->parsed);
    free(instance);
}

static bool describe(const void *instance, row *run, hb_error *error) {
    const loaded_instance *loaded = instance;
    /* The letter keeps a spreadsheet from taking it for a number. */
    if (!*run->input_hash)
        run->input_hash = text_format("i%.10s", loaded->ids);
    row_describe_instance(run, loaded->parsed, loaded->read_seconds);
    hb_options *options = library_options(run, error);
    return options && hb_instance_solvable(loaded->parsed, error) &&
           resolve_target(run, options, error);
}

static double satisfying_value(const void *instance) {
    return library_instance(instance)->satisfying_value;
}

static bool export(const void *instance, const char *name, FILE *out, hb_error *error) {
    const hb_instance *parsed = library_instance(instance);
    const hb_format *format;
    for (size_t i = 0; !same((format = hb_format_at(parsed->problem, i))->name, name);)
        i++;
    return hb_instance_write(parsed, format, out, error);
}

/* Of a message in the library's form, "FILE[:LINE]: cause". The file is a scratch one, so its name
 * would only mislead. */
static const char *cause_in(const char *message, const char *path) {
    const char *colon = text_starts(message, path) ? strstr(message + strlen(path), ": ") : NULL;
    return colon ? colon + 2 : message;
}

static void check(const void *instance, const char *path, int first_id, row *run) {
    hb_error error;
    size_t size;
    double value, before = hb_now();
    uint32_t *solution =
        hb_solution_read(library_instance(instance), path, first_id, &size, &value, &error);
    run->verify_seconds = text_of_seconds(hb_now() - before);
    if (!solution) {
        row_reject(run, error.code == HB_ERROR_FAILED ? HB_STATUS_WRONG : HB_STATUS_ERROR,
                   text_format("in its solution: %s", cause_in(error.message, path)));
        return;
    }
    run->value = text_of_number(value);
    row_keep_solution(run, library_instance(instance), pool_adopt(solution, free), size);
}

const problem_back_end library_back_end = {read_instance,    release, describe,
                                           satisfying_value, export,  check};
