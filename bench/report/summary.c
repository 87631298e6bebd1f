#include "report/summary.h"

#include "support/files.h"
#include "support/index.h"

#include <math.h>
#include <stdlib.h>

/* Gives each thing its name, and a longer one to any other thing that has the same name. */
typedef struct namer {
    text_index names;
    texts owners;
} namer;

typedef struct gatherer {
    studies found;
    text_index experiments, groups, stems;
    LIST(size_t) places; /* of each group among its study's summaries */
    namer machines, instances;
} gatherer;

static bool owns_name(namer *known, const char *name, const char *identity) {
    size_t number = index_add(&known->names, name);
    if (number == known->owners.count)
        APPEND(known->owners, identity);
    return same(known->owners.items[number], identity);
}

static study *study_of(gatherer *state, const row *run) {
    static const hb_problem unknown = {"", "", "items", "value", true};
    size_t number =
        index_add(&state->experiments, text_format("%s\n%s", run->experiment, run->problem));
    if (number == state->found.count) {
        const hb_problem *problem = hb_problem_find(run->problem, NULL);
        const char *slug = *text_slug(run->experiment) ? text_slug(run->experiment) : "experiment",
                   *stem = slug;
        for (int copy = 2; index_add(&state->stems, stem) != number; copy++)
            stem = text_format("%s-%d", slug, copy);
        APPEND(state->found, (study){.name = run->experiment,
                                     .stem = stem,
                                     .problem = problem ? problem : &unknown});
    }
    return &state->found.items[number];
}

/* Rows from different files, builds, options or instance contents are never pooled. */
static void add_row(gatherer *state, const char *source, const row *run) {
    study *gathered = study_of(state, run);
    const char *machine = run->machine, *instance = run->instance;
    if (!owns_name(&state->machines, machine, source))
        machine = text_format("%s (%s)", machine, path_stem(source));
    if (!owns_name(&state->machines, text_format("%s\n%s", gathered->stem, machine), run->build))
        machine = text_format("%s (%s)", machine, run->build);
    const char *place = text_format("%s\n%s\n%s", gathered->stem, instance, run->sweep);
    if (*run->checksum && !owns_name(&state->instances, place, run->checksum))
        instance = text_format("%s (%.6s)", instance, run->checksum);
    size_t group = index_add(&state->groups, text_format("%s\n%s\n%s\n%s\n%s", place, instance,
                                                         machine, run->variant, run->options));
    if (group == state->places.count) {
        APPEND(state->places, gathered->summaries.count);
        APPEND(gathered->summaries, (summary){.instance = instance,
                                              .variant = run->variant,
                                              .machine = machine,
                                              .sweep = run->sweep,
                                              .source = source,
                                              .order = group});
    }
    summary *each = &gathered->summaries.items[state->places.items[group]];
    APPEND(each->runs, run);
}

static spread seconds_of(const summary *each, bool finished) {
    samples seconds = {0};
    EACH (run, each->runs)
        if (row_answered(*run) && row_finished(*run) == finished)
            APPEND(seconds, text_to_number((*run)->solve_seconds));
    return spread_of(seconds);
}

static hb_status weightiest_status(const summary *each) {
    static const hb_status by_weight[] = {HB_STATUS_WRONG, HB_STATUS_TIMEOUT, HB_STATUS_FEASIBLE,
                                          HB_STATUS_OPTIMAL, HB_STATUS_ERROR};
    for (size_t i = 0; i < COUNT(by_weight); i++)
        EACH (run, each->runs)
            if (row_is(*run, by_weight[i]))
                return by_weight[i];
    return HB_STATUS_SKIPPED;
}

static void summarise(summary *each, const hb_problem *problem) {
    each->status = weightiest_status(each);
    each->speedup = each->seconds = spread_of((samples){0});
    /* One wrong answer discredits the times of all. */
    if (each->status == HB_STATUS_WRONG)
        return;
    each->seconds = seconds_of(each, each->status != HB_STATUS_TIMEOUT);
    EACH (run, each->runs)
        if (row_answered(*run) &&
            (!each->best || is_better(problem, (*run)->value, each->best->value)))
            each->best = *run;
}

static bool sweep_includes(const char *sweep, const char *part) {
    text_pairs pairs = text_to_pairs(part);
    EACH (pair, pairs) {
        const char *value = text_pair_value(sweep, pair->key);
        if (!value || !same(value, pair->value))
            return false;
    }
    return true;
}

static void find_speedup(summary *each, const summary *first, const summary *end) {
    const char *baseline = each->runs.items[0]->baseline;
    if (!summary_has_time(each) || each->status == HB_STATUS_TIMEOUT || each->seconds.low <= 0 ||
        same(each->variant, baseline))
        return;
    size_t mark = pool_mark();
    for (const summary *base = first; base < end; base++)
        if (same(base->variant, baseline) && same(base->machine, each->machine) &&
            summary_has_time(base) && sweep_includes(each->sweep, base->sweep)) {
            each->speedup = (spread){.count = 1,
                                     .median = base->seconds.median / each->seconds.median,
                                     .low = base->seconds.low / each->seconds.high,
                                     .high = base->seconds.high / each->seconds.low};
            each->speedup_is_bound = base->status == HB_STATUS_TIMEOUT;
            break;
        }
    pool_release(mark);
}

static int by_instance(const void *first, const void *second) {
    const summary *a = first, *b = second;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    int names = strverscmp(a->instance, b->instance);
    return names ? names : (a->order > b->order) - (a->order < b->order);
}

/* A row that failed before reading its instance has no size, but its fellows may. */
static void sort_by_size(study *gathered) {
    text_index names = {0};
    double *sizes = pool_array(gathered->summaries.count, sizeof *sizes);
    EACH (each, gathered->summaries)
        EACH (run, each->runs) {
            double *size = &sizes[index_add(&names, each->instance)];
            *size = fmax(*size, text_to_number((*run)->size));
        }
    EACH (each, gathered->summaries)
        each->size = sizes[index_find(&names, each->instance)];
    if (gathered->summaries.items)
        qsort(gathered->summaries.items, gathered->summaries.count, sizeof(summary), by_instance);
}

const summary *study_instance_end(const study *gathered, const summary *first) {
    const summary *end = first;
    while (end < gathered->summaries.items + gathered->summaries.count &&
           same(end->instance, first->instance))
        end++;
    return end;
}

studies studies_gather(results_files files) {
    gatherer state = {0};
    EACH (file, files)
        EACH (run, file->loaded)
            add_row(&state, file->path, run);
    EACH (gathered, state.found) {
        sort_by_size(gathered);
        EACH (each, gathered->summaries)
            summarise(each, gathered->problem);
        const summary *first = NULL, *end = gathered->summaries.items;
        EACH (each, gathered->summaries) {
            if (each == end)
                end = study_instance_end(gathered, first = each);
            find_speedup(each, first, end);
        }
    }
    return state.found;
}

spread summary_metric(const summary *each, const char *name) {
    samples values = {0};
    EACH (run, each->runs) {
        const char *value = text_pair_value((*run)->metrics, name);
        if (each->best && row_answered(*run) && value && !isnan(text_to_number(value)))
            APPEND(values, text_to_number(value));
    }
    return spread_of(values);
}

texts study_metrics(const study *gathered) {
    text_index names = {0};
    EACH (each, gathered->summaries) {
        text_pairs pairs = text_to_pairs(each->best ? each->best->metrics : "");
        EACH (pair, pairs)
            index_add(&names, pair->key);
    }
    return names.keys;
}

const char *summary_series(const summary *each) {
    return text_format("%s on %s%s", each->variant, each->machine,
                       each->published ? " (published)" : "");
}
