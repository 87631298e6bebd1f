#include "cli/cli.h"
#include "run/referee.h"
#include "run/trial.h"
#include "support/files.h"

#include <jansson.h>
#include <math.h>
#include <signal.h>

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static bool was_interrupted(void *context) {
    (void)context;
    return interrupted;
}

/* The first Ctrl-C asks for the best answer so far; a second ends the program. */
static void stop_on_interrupt(hb_options *options) {
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    if (sigaction(SIGINT, &action, NULL) == 0)
        hb_options_set_cancel(options, was_interrupted, NULL);
}

static void apply_flag(hb_options *options, given_flag setting) {
    if (same(setting.name, "variant") || same(setting.name, "json"))
        return;
    if (same(setting.name, "set")) {
        const char *equals = strchr(setting.value, '=');
        if (!equals)
            fail(EXIT_BAD_INPUT, "hardbench: --set needs KEY=VALUE, not '%s'", setting.value);
        setting = (given_flag){text_trimmed(setting.value, (size_t)(equals - setting.value)),
                               text_trimmed(equals + 1, strlen(equals + 1))};
    }
    hb_error error;
    if (!hb_options_set(options, setting.name, setting.value, &error))
        fail_with(&error);
}

static json_t *json_of_number(const char *text) {
    double number = text_to_number(text);
    if (isnan(number))
        return json_null();
    return number == floor(number) && fabs(number) < 9e18 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static void print_json(const row *run, const hb_instance *instance, const hb_result *result) {
    json_t *solution = json_array(), *metrics = json_object();
    int failed = 0;
    for (size_t i = 0; row_answered(run) && i < result->solution_size; i++)
        failed |= json_array_append_new(solution,
                                        json_integer(hb_item_id(instance, result->solution[i])));
    text_pairs pairs = text_to_pairs(run->metrics);
    EACH (pair, pairs)
        failed |= json_object_set_new(metrics, pair->key, json_of_number(pair->value));
    json_t *answer = json_object();
    const char *const words_of[][2] = {{"problem", run->problem},
                                       {"instance", run->instance},
                                       {"file", run->file},
                                       {"checksum", run->checksum},
                                       {"variant", run->chosen_variant},
                                       {"requested_variant", run->variant},
                                       {"status", run->status},
                                       {"reason", run->reason}};
    const char *const numbers_of[][2] = {{"value", run->value},
                                         {"bound", run->bound},
                                         {"known", run->known},
                                         {"nodes", run->nodes},
                                         {"size", run->size},
                                         {"seed", run->seed},
                                         {"threads", run->threads},
                                         {"solve_seconds", run->solve_seconds},
                                         {"kernel_seconds", run->kernel_seconds},
                                         {"copy_seconds", run->copy_seconds},
                                         {"read_seconds", run->read_seconds},
                                         {"startup_seconds", run->startup_seconds},
                                         {"verify_seconds", run->verify_seconds}};
    for (size_t i = 0; i < COUNT(words_of); i++)
        failed |= json_object_set_new(answer, words_of[i][0], json_string(words_of[i][1]));
    for (size_t i = 0; i < COUNT(numbers_of); i++)
        failed |= json_object_set_new(answer, numbers_of[i][0], json_of_number(numbers_of[i][1]));
    failed |= json_object_set_new(answer, "metrics", metrics);
    failed |= json_object_set_new(answer, "solution", solution);
    if (failed)
        fail(EXIT_FAILED, "%s: cannot make JSON; is the file's name in UTF-8?", run->file);
    if (json_dumpf(answer, stdout, JSON_REAL_PRECISION(15)) != 0 || putchar('\n') == EOF)
        fail_to("write", "standard output");
    json_decref(answer);
}

static void print_line(const char *label, const char *text) {
    if (*text)
        printf("%-12s %s\n", label, text);
}

static void print_text(const row *run, const hb_instance *instance, const hb_result *result) {
    print_line("instance", text_format("%s (%s)", text_on_one_line(run->instance), run->shape));
    print_line("variant", same(run->variant, run->chosen_variant)
                              ? run->variant
                              : text_format("%s, chosen by %s", run->chosen_variant, run->variant));
    print_line("status", run->status);
    print_line(instance->problem->value_name, run->value);
    print_line("bound", row_is(run, HB_STATUS_OPTIMAL) ? "" : run->bound);
    print_line("best known", run->known);
    print_line("nodes", run->nodes);
    print_line("time", text_of_duration(text_to_number(run->solve_seconds)));
    print_line("metrics", run->metrics);
    print_line("solution", row_answered(run) ? trial_solution(instance, result) : "");
}

static int solve_file(const char *path, hb_options *options, const hb_variant *variant,
                      bool as_json) {
    hb_error error;
    row run = row_blank();
    double before = hb_now();
    hb_instance *instance = hb_instance_read(path, options, &error);
    if (!instance) {
        complain("%s", error.message);
        return (int)error.code;
    }
    trial_describe(&run, instance, hb_now() - before);
    run.problem = instance->problem->name;
    run.instance = path_stem(path);
    run.file = path;
    run.variant = variant->name;
    run.seed = text_of_number(hb_options_get(options, "seed"));
    if (*run.note)
        complain("%s: note: %s", path, run.note);
    referee judge = referee_create(referee_catalog());
    stop_on_interrupt(options);
    const hb_result *result = trial_solve(&run, instance, options);
    referee_judge(&judge, &run, (rows){0});
    (as_json ? print_json : print_text)(&run, instance, result);
    hb_instance_free(instance);
    if (row_answered(&run))
        return EXIT_ANSWERED;
    complain("%s: %s: %s: %s", path, run.chosen_variant, run.status, run.reason);
    return row_is(&run, HB_STATUS_SKIPPED) ? EXIT_CANNOT_RUN : EXIT_FAILED;
}

static int solve(const arguments *given) {
    hb_error error;
    const hb_problem *problem = hb_problem_find(given->operands.items[0], &error);
    if (!problem)
        fail_with(&error);
    const char *name = arguments_value(given, "variant");
    const hb_variant *variant =
        name ? hb_variant_find(problem, name, &error) : hb_variant_at(problem, 0);
    if (!variant)
        fail_with(&error);
    hb_options *options = trial_options(problem, variant);
    EACH (setting, given->flags)
        apply_flag(options, *setting);
    return solve_file(given->operands.items[1], options, variant,
                      arguments_value(given, "json") != NULL);
}

const command solve_command = {
    .name = "solve",
    .operands = "PROBLEM FILE",
    .summary = "Solve one instance, verify the answer, and print it",
    .flags = (const flag[]){{"variant", "NAME", "the solver (default auto); see 'hardbench list'"},
                            {"time-limit", "S", "stop after S seconds with the best answer so far"},
                            {"threads", "N", "CPU threads (default: every usable core)"},
                            {"seed", "N", "seed of the random numbers (default 1)"},
                            {"target", "VALUE", "stop at an answer at least this good"},
                            {"complement", NULL, "solve the graph's complement"},
                            {"device", "N", "the GPU to use (default 0)"},
                            {"set", "KEY=VALUE", "any option in 'hardbench list'; may be repeated"},
                            {"json", NULL, "print one JSON object"},
                            {0}},
    .details = "Exit code: 0 an answer, even at the time limit; 1 a failure or a wrong answer;\n"
               "2 bad usage or input; 3 the variant cannot run here.\n\n"
               "Examples:\n"
               "  hardbench solve clique instances/graphs/hamming6-4.clq\n"
               "  hardbench solve clique instances/hard/keller4.clq.gz --variant cuda-bnb --json\n"
               "  hardbench solve tsp instances/tsp/europe.tsp --set population=2000 --seed 7\n",
    .run = solve,
};
