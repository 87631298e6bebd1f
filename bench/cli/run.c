#include "cli/cli.h"
#include "report/report.h"
#include "run/runner.h"
#include "support/files.h"
#include "support/grid.h"
#include "support/index.h"

static void show_plan(const plan *experiments) {
    grid table = {0};
    size_t runs = 0;
    double longest = 0;
    GRID_ROW(&table, "experiment", "instance", "variant", "runs", "options");
    EACH (trial, *experiments)
        EACH (instance, trial->instances)
            EACH (who, trial->contenders) {
                GRID_ROW(&table, trial->name, instance->name, who->variant->name,
                         text_format("%zu", trial->repetitions),
                         text_format("seed=%s %s", text_of_number(who->seed), who->options));
                runs += trial->repetitions;
                longest += (double)(trial->repetitions + trial->warmups) *
                           text_to_number(text_pair_value(who->options, "time_limit"));
            }
    grid_print(&table, stdout);
    printf("\n%zu timed runs. With warm-ups, their time limits add up to %s.\n", runs,
           text_of_duration(longest));
}

/* Says each distinct fault once, and returns how many rows have one. */
static size_t list_faults(rows measured) {
    text_index faults = {0};
    size_t count = 0;
    EACH (run, measured) {
        if (!row_is(run, HB_STATUS_ERROR) && !row_is(run, HB_STATUS_WRONG))
            continue;
        count++;
        bool names_file = strncmp(run->reason, run->file, strlen(run->file)) == 0;
        index_add(&faults, names_file ? run->reason
                                      : text_format("%s: %s: %s: %s", run->file, run->variant,
                                                    run->status, run->reason));
    }
    EACH (fault, faults.keys)
        complain("%s", text_on_one_line(*fault));
    return count;
}

static int run(const arguments *given) {
    const char *path = given->operands.items[0], *folder = arguments_value(given, "out");
    const char *machine = arguments_value(given, "machine"),
               *device = arguments_value(given, "device");
    if (machine && (!*machine || *machine == '.' || strchr(machine, '/') || strlen(machine) > 100))
        fail(EXIT_BAD_INPUT, "hardbench: the machine's name becomes a file's, so it needs 1 to 100 "
                             "characters, no '/' and no leading '.'");
    if (folder && !*folder)
        fail(EXIT_BAD_INPUT, "hardbench: --out needs a folder's name");
    plan experiments =
        plan_read(path, device ? text_of_number(arguments_option(given, "device")) : NULL);
    if (arguments_value(given, "dry-run")) {
        show_plan(&experiments);
        return EXIT_ANSWERED;
    }
    folder = folder ? folder : text_format("results/%s", path_stem(path));
    store results = run_plan(&experiments, folder, machine);
    int reported = report_write(folder, results.path);
    size_t faulty = list_faults(results.written);
    if (faulty)
        complain("hardbench: %zu of %zu rows in %s failed", faulty, results.written.count,
                 results.path);
    return faulty ? EXIT_FAILED : reported;
}

const command run_command = {
    .name = "run",
    .operands = "CONFIG.ini",
    .summary = "Run a config's experiments, write DIR/MACHINE.csv, and report",
    .flags =
        (const flag[]){{"out", "DIR", "where results go (default results/CONFIG)"},
                       {"machine", "NAME", "this machine's name (default: its GPU and CPU models)"},
                       {"device", "N", "the GPU to use, whatever the config says"},
                       {"dry-run", NULL, "check the config and list its runs"},
                       {"fresh", NULL, "measure every row anew, which is also the default"},
                       {0}},
    .details = "A config, whose paths are relative to itself. Any option in 'hardbench list' is a\n"
               "key too, and a list of values is swept:\n\n"
               "  [defaults]\n"
               "  repetitions = 5\n"
               "  time_limit = 10\n\n"
               "  [experiment scaling]\n"
               "  problem = clique\n"
               "  instances = ../instances/hard/*\n"
               "  variants = cpu-bnb, cuda-bnb\n"
               "  threads = 1, 2, 4\n\n"
               "Examples:\n"
               "  hardbench run configs/thesis.ini\n"
               "  hardbench run configs/tuned.ini --machine lab-3090 --device 1\n",
    .run = run,
};
