#include "report/summary.h"

#include "report/labels.h"
#include "report/quality.h"
#include "report/speedup.h"
#include "support/index.h"

#include <math.h>
#include <stdlib.h>

typedef struct gatherer {
    results_list found;
    text_index experiments, groups, stems;
    LIST(size_t) places; /* of each group among its experiment's summaries */
} gatherer;

static experiment_results *results_of(gatherer *state, const row *run) {

    size_t mark = pool_mark(),
           number = index_add_or_release(
               &state->experiments,
               text_format("%s\n%s\n%d", run->experiment, run->problem, row_direction(run)), mark);
    if (number == state->found.count) {

        const char *slug = text_slug(run->experiment),
                   *stem = index_unique(&state->stems, *slug ? slug : "experiment");
        APPEND(state->found, (experiment_results){.name = run->experiment,
                                                  .stem = stem,
                                                  .problem = problem_of_row(run)});
    }
    return &state->found.items[number];
}

/* Rows are pooled only if nothing but their seeds differs. `run` has made sure that all current
 * rows of an external solver are of one version, though the files that they used may differ. */
static void add_row(gatherer *state, const char *source, const row *run) {
    experiment_results *gathered = results_of(state, run);
    row unseeded = *run;
    unseeded.seed = unseeded.target = unseeded.input_hash = "";
    const size_t mark = pool_mark(),
                 group = index_keep(
                     &state->groups,
                     text_short_key(text_format("%s\n%s\n%s\n%s\n%s\n%s\n%d\n%s", gathered->stem,
                                                source, run->machine, run->instance, run->sweep,
                                                row_identity(&unseeded), row_is_superseded(run),
                                                row_shown_version(run))));
    pool_release(mark);
    if (group == state->places.count) {
        APPEND(state->places, gathered->summaries.count);
        APPEND_KEPT(gathered->summaries, (summary){.instance = run->instance,
                                                   .variant = run->variant,
                                                   .machine = run->machine,
                                                   .sweep = run->sweep,
                                                   .source = source,
                                                   .order = group});
    }
    summary *each = &gathered->summaries.items[state->places.items[group]];
    APPEND(each->runs, run);
}

static hb_status weightiest_status(const summary *each, size_t answers) {
    static const hb_status by_weight[] = {HB_STATUS_WRONG, HB_STATUS_TIMEOUT, HB_STATUS_FEASIBLE,
                                          HB_STATUS_OPTIMAL, HB_STATUS_ERROR};
    for (size_t i = 0; i < COUNT(by_weight); i++)
        EACH (run, each->runs)
            if (row_is(*run, by_weight[i]) &&
                (by_weight[i] != HB_STATUS_TIMEOUT || 2 * each->timeouts >= answers))
                return by_weight[i];
    return HB_STATUS_SKIPPED;
}

static void summarise(summary *each, objective_direction direction) {
    size_t answers = 0;
    EACH (run, each->runs) {
        answers += row_answered(*run);
        each->timeouts += row_is(*run, HB_STATUS_TIMEOUT);
        each->failures += row_failed(*run) || row_ran_out_of_memory(*run);
    }
    each->status = weightiest_status(each, answers);
    EACH (listed, each->runs) {
        const row *run = *listed;
        /* One wrong answer discredits the times of all. */
        if (!row_answered(run) || each->status == HB_STATUS_WRONG)
            continue;
        APPEND(each->times, text_to_number(run->solve_seconds));
        if (!each->best || !*each->best->value ||
            is_better(direction, run->value, each->best->value))
            each->best = run;
    }
    each->seconds = stats_of(each->times);
}

static int by_instance(const void *first, const void *second) {
    const summary *a = first, *b = second;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    int names = strverscmp(a->instance, b->instance);
    return names ? names : (a->order > b->order) - (a->order < b->order);
}

/* A row that failed before reading its instance has no size, but its fellows may. */
static void sort_by_size(experiment_results *gathered) {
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

const summary *results_instance_end(const experiment_results *gathered, const summary *first) {
    const summary *end = first;
    while (end < gathered->summaries.items + gathered->summaries.count &&
           same(end->instance, first->instance))
        end++;
    return end;
}

size_t results_instance_count(const experiment_results *gathered) {
    size_t count = 0;
    EACH (each, gathered->summaries)
        count += each == gathered->summaries.items || !same(each->instance, each[-1].instance);
    return count;
}

results_list results_gather(sourced_rows all) {
    gatherer state = {0};
    EACH (each, all)
        add_row(&state, each->source, each->run);
    EACH (gathered, state.found) {
        label_summaries(gathered);
        sort_by_size(gathered);
        EACH (each, gathered->summaries)
            summarise(each, gathered->problem.direction);
        judge_attainment(gathered);
        find_speedups(gathered);
    }
    return state.found;
}

experiment_results results_asking(const experiment_results *gathered, question asked) {
    size_t count = 0;
    EACH (each, gathered->summaries)
        count += each->asks == asked;
    if (count == gathered->summaries.count)
        return *gathered;
    experiment_results part = {
        text_format("%s, %s", gathered->name,
                    asked == TIME_TO_PROVE ? "time to prove" : "time to reach"),
        asked == TIME_TO_PROVE ? gathered->stem : text_format("%s_reach", gathered->stem),
        gathered->problem,
        {pool_array(count, sizeof(summary)), 0}};
    EACH (each, gathered->summaries)
        if (each->asks == asked)
            part.summaries.items[part.summaries.count++] = *each;
    return part;
}

double summary_spread(const summary *each) {
    return each->timeouts ? NAN : each->seconds.deviation / each->seconds.mean;
}

sample_stats summary_metric(const summary *each, const char *name) {
    samples values = {0};
    const double published =
        each->published ? text_pair_number(each->published_metrics, name) : NAN;
    if (!isnan(published))
        APPEND(values, published);
    EACH (run, each->runs) {
        const char *value = text_pair_value((*run)->metrics, name);
        if (each->best && row_answered(*run) && value && !isnan(text_to_number(value)))
            APPEND(values, text_to_number(value));
    }
    return stats_of(values);
}

texts results_metrics(const experiment_results *gathered) {
    text_index names = {0};
    EACH (each, gathered->summaries) {
        text_pairs pairs = text_to_pairs(each->best ? each->best->metrics : "");
        EACH (pair, pairs)
            index_add(&names, pair->key);
    }
    return names.keys;
}

/* Each part of a search has the limit to itself. Without one on record, a timeout shows it. */
double summary_limit(const summary *each) {
    const char *options = summary_row(each)->options;
    double limit =
        text_pair_number(options, "time_limit") * fmax(text_pair_number(options, "parts"), 1);
    return isnan(limit) && each->status == HB_STATUS_TIMEOUT ? each->seconds.high : limit;
}

/* Kept, since the same few are asked for once for each summary. */
static const char *series_name(const summary *each, const char *machine, const char *sweep) {
    const size_t mark = pool_mark();
    const char *remark = each->published                      ? "published"
                         : row_is_external(summary_row(each)) ? summary_row(each)->timing
                                                              : "",
               *name = kept_text(
                   text_format("%s%s%s%s", each->variant, text_around(" on ", machine, ""),
                               text_around(" (", remark, ")"), text_around(" with ", sweep, "")));
    pool_release(mark);
    return name;
}

const char *summary_series(const summary *each) {
    return series_name(each, each->machine, "");
}

const char *summary_long_series(const summary *each) {
    return series_name(each, each->machine, each->sweep);
}

const char *summary_legend(const summary *each, const char *sweep) {
    return series_name(each, each->names_machine ? each->machine : "", sweep);
}

const char *summary_status(const summary *each) {
    return each->published ? "published" : hb_status_name(each->status);
}

sample_stats summary_measured(const summary *each) {
    if (each->status == HB_STATUS_TIMEOUT)
        return stats_of((samples){0});
    const sample_stats all = each->seconds;
    return each->timeouts && all.count
               ? (sample_stats){all.count - each->timeouts, NAN, all.median, all.low, NAN, NAN}
               : all;
}

double summary_peak_mib(const summary *each, bool on_device) {
    double peak = NAN;
    EACH (run, each->runs)
        peak =
            fmax(peak, text_to_number(on_device ? (*run)->peak_device_mib : (*run)->peak_host_mib));
    return peak;
}
