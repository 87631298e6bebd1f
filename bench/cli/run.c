#include "cli/cli.h"
#include "experiment/shards.h"
#include "report/report.h"
#include "run/preview.h"
#include "run/runner.h"
#include "run/slurm.h"
#include "support/files.h"

/* The arguments that decide the rows and their place. */
static texts arguments_for_rows(const arguments *given, bool with_fresh) {
    static const char *const kept[] = {"out", "machine", "device"};
    const char *config_path = given->operands.items[0];
    texts words = {0};
    APPEND(words, *config_path == '-' ? text_format("./%s", config_path) : config_path);
    for (size_t i = 0; i < COUNT(kept); i++)
        if (arguments_value(given, kept[i])) {
            APPEND(words, text_format("--%s", kept[i]));
            APPEND(words, arguments_value(given, kept[i]));
        }
    if (with_fresh && arguments_value(given, "fresh"))
        APPEND(words, "--fresh");
    return words;
}

static run_options run_options_of(const arguments *given) {
    static const hb_option shard = {"--shard", HB_OPTION_SHARE, "1/1", 1, MAX_SHARDS, ""};
    const char *name = arguments_value(given, "machine"), *folder = arguments_value(given, "out"),
               *share = arguments_value(given, "shard");
    if (name && (!*name || *name == '.' || strchr(name, '/') || strlen(name) > 100))
        fail(EXIT_BAD_INPUT, "hardbench: the machine's name becomes a file's, so it needs 1 to 100 "
                             "characters, no '/' and no leading '.'");
    if (folder && !*folder)
        fail(EXIT_BAD_INPUT, "hardbench: --out needs a folder's name");
    if (share && arguments_value(given, "slurm"))
        fail(EXIT_BAD_INPUT, "hardbench: --slurm submits every shard, so it takes no --shard");
    return (run_options){
        .config = given->operands.items[0],
        .folder = folder ? folder : text_format("results/%s", path_stem(given->operands.items[0])),
        .machine = name,
        .invocation =
            text_format("hardbench run %s", text_of_command(arguments_for_rows(given, false))),
        .shard = hb_share_of(arguments_number(given, &shard)),
        .fresh = arguments_value(given, "fresh") != NULL};
}

static void tell_totals(const run_totals *totals) {
    printf("\nRows: %s; reused %zu, measured %zu.%s\n", totals->path, totals->reused,
           totals->measured, totals->reused ? " --fresh measures them all again." : "");
    if (totals->superseded)
        printf("The file also keeps %s of earlier instances, settings or solvers; 'hardbench "
               "report --all' shows them.\n",
               text_counted(totals->superseded, "row"));
}

static int run(const arguments *given) {
    const run_options wanted = run_options_of(given);
    const char *device =
        arguments_value(given, "device") ? text_of_number(arguments_option(given, "device")) : NULL;
    const plan whole = plan_read(given->operands.items[0], device);
    bool dry = arguments_value(given, "dry-run");
    if (dry)
        preview_plan(&whole, &wanted);
    if (arguments_value(given, "slurm"))
        return slurm_submit(&whole, arguments_for_rows(given, true), wanted.folder, dry);
    if (dry)
        return EXIT_ANSWERED;
    run_totals totals = run_plan(&whole, &wanted);
    int reported = EXIT_ANSWERED;
    if (wanted.shard.count == 1)
        reported =
            report_write(wanted.folder, &(report_filter){totals.path, machine_build()}, false);
    tell_totals(&totals);
    if (wanted.shard.count > 1)
        printf("Once every shard has ended, 'hardbench report %s' merges them.\n",
               text_for_shell(wanted.folder));
    EACH (fault, totals.faults)
        complain("%s", text_on_one_line(*fault));
    if (totals.faulty)
        complain("hardbench: %zu of %zu rows in %s failed", totals.faulty, totals.planned,
                 totals.path);
    if (totals.unsettled)
        complain("hardbench: a solver or an instance kept changing, so some rows are missing; run "
                 "again");
    return totals.faulty || totals.unsettled ? EXIT_FAILED : reported;
}

const command run_command = {
    .name = "run",
    .operands = "CONFIG.ini",
    .summary = "Make a config's missing runs, add them to DIR/MACHINE.csv, and report",
    .flags =
        (const flag[]){
            {"out", "DIR", "where results go (default results/CONFIG)"},
            {"machine", "NAME", "this machine's name (default: its GPU and CPU models)"},
            {"device", "N", "the GPU to use, whatever the config says"},
            {"dry-run", NULL, "check the config; list its runs and their worst-case time"},
            {"fresh", NULL, "measure every row anew; earlier rows move to DIR/previous/"},
            {"shard", "I/N", "make only share I of N, in a file of its own"},
            {"slurm", NULL, "submit the shards as a job array, and a job for the report"},
            {0}},
    .details =
        "A config, whose paths are relative to itself. Any option in 'hardbench list' is a\n"
        "key too, and a list of values is swept:\n\n"
        "  [defaults]\n"
        "  repetitions = 5\n"
        "  time_limit = 10\n\n"
        "  [experiment scaling]\n"
        "  problem = clique\n"
        "  instances = ../instances/hard/*\n"
        "  variants = cpu-bnb, cuda-bnb, mine\n"
        "  threads = 1, 2, 4\n\n"
        "  [solver mine]\n"
        "  problem = clique\n"
        "  command = ./my-solver --threads {threads} {instance}\n"
        "  format = dimacs\n"
        "  value = size=([0-9]+)\n\n"
        "A solver's line 'parameters = alpha' makes {alpha} a placeholder, and alpha a key to "
        "sweep.\n"
        "A [problem NAME] section defines a problem by its checker; see examples/colouring.\n\n"
        "Examples:\n"
        "  hardbench run configs/thesis.ini\n"
        "  hardbench run configs/tuned.ini --machine lab-3090 --device 1\n",
    .run = run,
};
