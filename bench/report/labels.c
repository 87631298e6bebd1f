#include "report/labels.h"

#include "report/colours.h"
#include "support/files.h"
#include "support/index.h"

typedef const char *fact(const summary *each);

/* Returns, for each summary, the distinct values in its group. */
static const texts *survey(const experiment_results *gathered, fact *group_of, fact *value_of) {
    text_index names = {0};
    LIST(text_index) values = {0};
    size_t count = gathered->summaries.count, *groups = pool_array(count, sizeof *groups);
    for (size_t i = 0; i < count; i++) {
        const summary *each = &gathered->summaries.items[i];
        const size_t mark = pool_mark();
        const char *group = kept_text(group_of(each)), *value = kept_text(value_of(each));
        pool_release(mark);
        groups[i] = index_add(&names, group);
        if (groups[i] >= values.count)
            APPEND(values, (text_index){0});
        if (*value)
            index_add(&values.items[groups[i]], value);
    }
    texts *found = pool_array(count, sizeof *found);
    for (size_t i = 0; i < count; i++)
        found[i] = values.items[groups[i]].keys;
    return found;
}

static const char *machine_of(const summary *each) {
    return each->machine;
}

static const char *file_of(const summary *each) {
    return path_stem(each->source);
}

static const char *build_of(const summary *each) {
    return summary_row(each)->build;
}

static const char *cpu_of(const summary *each) {
    return summary_row(each)->cpu;
}

static const char *cores_of(const summary *each) {
    return *summary_row(each)->cores ? text_format("cores: %s", summary_row(each)->cores) : "";
}

static void label_machines(experiment_results *gathered) {
    static fact *const facts[] = {file_of, build_of, cpu_of, cores_of};
    for (size_t f = 0; f < COUNT(facts); f++) {
        const texts *values = survey(gathered, machine_of, facts[f]);
        EACH (each, gathered->summaries)
            if (values++->count > 1 && *facts[f](each) && !same(facts[f](each), each->machine))
                each->machine = text_format("%s (%s)", each->machine, facts[f](each));
    }
}

static const char *reading_of(const summary *each) {
    return text_format("%s\n%s", each->instance, row_reading_options(summary_row(each)));
}

static const char *checksum_of(const summary *each) {
    return summary_row(each)->checksum;
}

static void label_instances(experiment_results *gathered) {
    const texts *values = survey(gathered, reading_of, checksum_of);
    EACH (each, gathered->summaries)
        if (values++->count > 1 && *checksum_of(each))
            each->instance = text_format("%s (%.6s)", each->instance, checksum_of(each));
}

static const char *series_of(const summary *each) {
    return text_format("%s\n%s\n%s", each->machine, each->variant, each->sweep);
}

static const char *settings_of(const summary *each) {
    const row *run = summary_row(each);
    const char *settings =
        text_with_pair(run->options, "gpu",
                       text_slug(text_format("%s %s", *run->gpu ? run->gpu : "none", run->driver)));
    if (*row_shown_version(run))
        settings = text_with_pair(settings, "build", run->solver_build);
    return row_is_superseded(run) ? text_with_pair(settings, "superseded", "yes") : settings;
}

static void label_sweeps(experiment_results *gathered) {
    const texts *values = survey(gathered, series_of, settings_of);
    EACH (each, gathered->summaries) {
        texts others = *values++;
        text_pairs own = others.count > 1 ? text_to_pairs(settings_of(each)) : (text_pairs){0};
        EACH (pair, own)
            EACH (other, others) {
                const char *value = text_pair_value(*other, pair->key);
                if ((!value || !same(value, pair->value)) &&
                    !text_pair_value(each->sweep, pair->key))
                    each->sweep = text_with_pair(each->sweep, pair->key, pair->value);
            }
    }
}

void label_summaries(experiment_results *gathered) {
    label_machines(gathered);
    label_instances(gathered);
    label_sweeps(gathered);
}

void label_report(results_list gathered) {
    text_index machines = {0};
    EACH (one, gathered)
        EACH (each, one->summaries)
            index_add(&machines, each->machine);
    EACH (one, gathered)
        EACH (each, one->summaries)
            each->names_machine = machines.keys.count > 1;
    choose_colours(gathered);
}
