#include "cli/cli.h"
#include "report/change.h"
#include "results/store.h"
#include "support/grid.h"
#include "support/index.h"

typedef struct entry {
    const study *gathered;
    const summary *of;
} entry;

/* One file's summaries, by what they measure. */
typedef struct side {
    text_index keys;
    LIST(entry) entries;
} side;

static const char *key_of(const study *gathered, const row *run) {
    return text_format("%s\n%s\n%s\n%s\n%s", gathered->name, run->problem, run->variant, run->sweep,
                       run->instance);
}

static side side_of(const char *path) {
    results_file file = {.path = path};
    if (!store_load(path, &file.loaded))
        fail(EXIT_BAD_INPUT, "See 'hardbench compare --help' for what it takes.");
    side read = {0};
    size_t superseded = 0;
    studies gathered = studies_gather(merge_files((results_files){&file, 1}));
    EACH (one, gathered)
        EACH (each, one->summaries) {
            size_t number = index_add(&read.keys, key_of(one, summary_row(each)));
            if (number == read.entries.count)
                APPEND(read.entries, (entry){one, each});
            entry *held = &read.entries.items[number];
            superseded += held->of != each;
            held->of = held->of->order > each->order ? held->of : each;
        }
    if (superseded)
        printf("%s holds several builds or settings of %s; the latest of each is compared.\n", path,
               text_counted(superseded, "measurement"));
    return read;
}

/* Under other settings only a proved answer must stay the same. */
static change compare_entries(const entry *old, const entry *new, double threshold) {
    const row *before = summary_row(old->of), *after = summary_row(new->of);
    if (*before->checksum && *after->checksum && !same(before->checksum, after->checksum))
        return (change){"other content: not compared", false, before->shape, after->shape, ""};
    change found = change_between(old->of, new->of, new->gathered->problem, threshold);
    if (options_agree(before->options, after->options) ||
        (found.verdict && same(found.verdict, CHANGED_ANSWER)))
        return found;
    return (change){"other settings: not compared", false, before->options, after->options, ""};
}

static int compare(const arguments *given) {
    static const hb_option least = {"--threshold", HB_OPTION_REAL, "5", 0, 1e6, ""};
    const double threshold = arguments_number(given, &least);
    side old = side_of(given->operands.items[0]), new = side_of(given->operands.items[1]);
    grid table = {0};
    size_t common = 0, regressions = 0;
    GRID_ROW(&table, "experiment", "instance", "variant", "options", "change", "old", "new",
             "new time over old");
    for (size_t i = 0; i < new.entries.count; i++) {
        size_t number = index_find(&old.keys, new.keys.keys.items[i]);
        if (number >= old.entries.count)
            continue;
        const entry *now = &new.entries.items[i];
        const row *run = summary_row(now->of);
        change found = compare_entries(&old.entries.items[number], now, threshold / 100);
        common++;
        regressions += found.is_regression;
        if (found.verdict)
            GRID_ROW(&table, run->experiment, run->instance, run->variant, run->sweep,
                     text_format("%s%s", found.is_regression ? "REGRESSION: " : "", found.verdict),
                     found.before, found.after, found.factor);
    }
    if (!common)
        fail(EXIT_BAD_INPUT,
             "hardbench: the two files have no experiment, instance and variant in common");
    if (table.count > 1)
        grid_print(&table, stdout);
    printf("%s compared: %s, %zu unchanged within noise.\n", text_counted(common, "measurement"),
           text_counted(regressions, "regression"), common - (table.count - 1));
    if (common < old.entries.count || common < new.entries.count)
        printf("Not compared: %zu only in the old file, and %zu only in the new.\n",
               old.entries.count - common, new.entries.count - common);
    return regressions ? EXIT_FAILED : EXIT_ANSWERED;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD.csv NEW.csv",
    .summary = "Show what changed beyond noise between two results files",
    .flags =
        (const flag[]){{"threshold", "PERCENT", "the least change in time that counts (default 5)"},
                       {0}},
    .details =
        "A time has changed if its whole 95% interval lies beyond the threshold. With fewer than\n"
        "three runs, or a difference under 1 ms, it must change by a factor of 2.\n\n"
        "Exit code: 0 no regression; 1 something is slower, worse or failing, or an exact answer\n"
        "has changed; 2 bad usage or input.\n\n"
        "Example:\n"
        "  hardbench compare before/my-machine.csv results/tuned/my-machine.csv\n",
    .run = compare,
};
