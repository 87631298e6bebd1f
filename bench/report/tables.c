#include "report/tables.h"

#include "report/quality.h"
#include "support/index.h"

#include <math.h>

const char *metric_heading(const char *name) {
    static const char *const units[][2] = {{"mib", "MiB"}, {"ms", "ms"}, {"seconds", "s"}};
    texts words = text_split(name, "_");
    for (size_t i = 0; i < COUNT(units) && words.count > 1; i++)
        if (same(words.items[words.count - 1], units[i][0]))
            words.items[words.count - 1] = text_format("(%s)", units[i][1]);
    return text_join(words, " ");
}

static const char *status_of(const summary *each) {
    return each->published ? "published" : hb_status_name(each->status);
}

static const char *runs_of(const summary *each) {
    size_t counted = each->status == HB_STATUS_TIMEOUT ? each->runs.count : each->seconds.count;
    if (each->published)
        return "";
    return counted == each->runs.count ? text_format("%zu", counted)
                                       : text_format("%zu of %zu", counted, each->runs.count);
}

/* A timeout's time is a limit that was passed, not a measurement. */
static spread measured(const summary *each) {
    return each->status == HB_STATUS_TIMEOUT ? spread_of((samples){0}) : each->seconds;
}

static const char *value_of(const summary *each) {
    double value = each->best ? text_to_number(each->best->value) : NAN;
    return isnan(value) || value == floor(value) ? text_of_number(value)
                                                 : text_format("%.7g", value);
}

static void add_quality(grid *table, quality reached) {
    grid_add_cell(table, !reached.gap.count ? ""
                         : reached.gap.median == 0
                             ? "0%"
                             : text_format("%s%%", text_of_rounded(reached.gap.median)));
    grid_add_cell(table, reached.runs ? text_format("%zu of %zu", reached.hits, reached.runs) : "");
    grid_add_cell(table, isinf(reached.seconds) ? "missed" : text_of_duration(reached.seconds));
}

static void add_line(grid *table, const summary *each, const hb_problem *problem, bool with_machine,
                     texts metrics) {
    spread seconds = measured(each);
    GRID_ROW(table, each->instance, each->variant, each->sweep, with_machine ? each->machine : "",
             status_of(each), value_of(each), runs_of(each),
             each->status == HB_STATUS_TIMEOUT
                 ? text_format("> %s", text_of_duration(each->seconds.low))
                 : text_of_duration(seconds.median),
             text_of_duration(seconds.mean),
             seconds.deviation >= 0 && seconds.mean > 0
                 ? text_format("%.0f%%", 100 * seconds.deviation / seconds.mean)
                 : "",
             each->speedup.count ? text_format("%s%sx", each->speedup_is_bound ? "> " : "",
                                               text_of_rounded(each->speedup.median))
                                 : "");
    add_quality(table, quality_of(each, problem));
    EACH (metric, metrics)
        grid_add_cell(table, text_of_rounded(summary_metric(each, *metric).median));
}

grid table_of_study(const study *gathered, const char *source) {
    grid table = {0};
    texts metrics = study_metrics(gathered);
    const char *baseline = "";
    EACH (each, gathered->summaries)
        if (each->speedup.count && summary_is_from(each, source))
            baseline = each->runs.items[0]->baseline;
    GRID_ROW(&table, "instance", "variant", "options", "machine", "status",
             gathered->problem->value_name, "runs", "median", "mean", "spread",
             text_format("speed-up over %s", baseline), "gap", "hits", "time to target");
    EACH (metric, metrics)
        grid_add_cell(&table, metric_heading(*metric));
    EACH (each, gathered->summaries)
        if (summary_is_from(each, source) && each->status != HB_STATUS_SKIPPED)
            add_line(&table, each, gathered->problem, !source, metrics);
    return table;
}

static const char *mean_of(const summary *each) {
    if (each->status == HB_STATUS_TIMEOUT)
        return text_format("> %s", text_of_rounded(1000 * each->seconds.low));
    if (!summary_has_time(each))
        return status_of(each);
    return each->published ? text_format("%.6g", 1000 * each->seconds.mean)
                           : text_of_rounded(1000 * each->seconds.mean);
}

grid table_of_means(const study *gathered) {
    enum { SHAPE = 2, VALUE, FIXED_COLUMNS };
    grid table = {0};
    text_index series = {0}, lines = {0};
    GRID_ROW(&table, "instance", "options", "size", gathered->problem->value_name);
    EACH (each, gathered->summaries)
        if (each->status != HB_STATUS_SKIPPED)
            index_add(&series, summary_series(each));
    EACH (name, series.keys)
        grid_add_cell(&table, *name);
    EACH (each, gathered->summaries) {
        if (each->status == HB_STATUS_SKIPPED)
            continue;
        size_t line = 1 + index_add(&lines, text_format("%s\n%s", each->instance, each->sweep));
        if (line == table.count) {
            GRID_ROW(&table, each->instance, each->sweep, "", "");
            for (size_t i = 0; i < series.keys.count; i++)
                grid_add_cell(&table, "");
        }
        const char **cells = table.items[line].items;
        cells[FIXED_COLUMNS + index_find(&series, summary_series(each))] = mean_of(each);
        if (each->best &&
            (!*cells[VALUE] || is_better(gathered->problem, value_of(each), cells[VALUE]))) {
            cells[SHAPE] = each->best->shape;
            cells[VALUE] = value_of(each);
        }
    }
    return table;
}

static const char *figure(double number) {
    return isfinite(number) ? text_format("%.9g", number) : "";
}

grid table_of_everything(studies gathered) {
    grid table = {0};
    GRID_ROW(&table, "experiment", "instance", "variant", "sweep", "machine", "status", "value",
             "runs", "mean_seconds", "median_seconds", "min_seconds", "max_seconds",
             "stddev_seconds", "timeout_seconds", "baseline", "speedup", "speedup_at_least",
             "metrics", "gap_percent", "min_gap_percent", "max_gap_percent", "hits", "attempts",
             "target", "seconds_to_target");
    EACH (one, gathered) {
        texts metrics = study_metrics(one);
        EACH (each, one->summaries) {
            spread seconds = measured(each);
            quality reached = quality_of(each, one->problem);
            texts medians = {0};
            EACH (metric, metrics) {
                spread values = summary_metric(each, *metric);
                if (values.count)
                    APPEND(medians, text_format("%s=%s", *metric, figure(values.median)));
            }
            GRID_ROW(&table, one->name, each->instance, each->variant, each->sweep, each->machine,
                     status_of(each), each->best ? each->best->value : "",
                     each->published ? "" : text_format("%zu", seconds.count), figure(seconds.mean),
                     figure(seconds.median), figure(seconds.low), figure(seconds.high),
                     figure(seconds.deviation),
                     figure(each->status == HB_STATUS_TIMEOUT ? each->seconds.low : NAN),
                     each->speedup.count ? each->runs.items[0]->baseline : "",
                     figure(each->speedup_is_bound ? NAN : each->speedup.median),
                     figure(each->speedup_is_bound ? each->speedup.median : NAN),
                     text_join(medians, " "), figure(reached.gap.median), figure(reached.gap.low),
                     figure(reached.gap.high), figure(reached.runs ? (double)reached.hits : NAN),
                     figure(reached.runs ? (double)reached.runs : NAN),
                     each->best ? each->best->target : "", figure(reached.seconds));
        }
    }
    return table;
}

grid table_of_machines(studies gathered) {
    enum { THREADS = 2 };
    grid table = {0};
    text_index seen = {0};
    GRID_ROW(&table, "machine", "CPU", "most threads used", "GPU", "driver", "build", "date");
    EACH (one, gathered)
        EACH (each, one->summaries)
            EACH (listed, each->runs) {
                const row *run = *listed;
                size_t line = 1 + index_add(&seen, text_format("%s\n%s", each->machine, run->gpu));
                if (line == table.count)
                    GRID_ROW(&table, each->machine, run->cpu, "", run->gpu, run->driver, run->build,
                             text_format("%.10s", run->date));
                const char **threads = &table.items[line].items[THREADS];
                *threads =
                    text_of_number(fmax(text_to_number(*threads), text_to_number(run->threads)));
            }
    return table;
}

texts notes_on_study(const study *gathered, const char *source) {
    text_index reasons = {0};
    struct skipped {
        text_index variants, instances;
    };
    LIST(struct skipped) groups = {0};
    EACH (each, gathered->summaries) {
        if (each->status != HB_STATUS_SKIPPED || !summary_is_from(each, source))
            continue;
        size_t group = index_add(&reasons, text_format("%s%s: %s", source ? "" : " on ",
                                                       source ? "" : each->machine,
                                                       each->runs.items[0]->reason));
        if (group == groups.count)
            APPEND(groups, (struct skipped){0});
        index_add(&groups.items[group].variants, each->variant);
        index_add(&groups.items[group].instances, each->instance);
    }
    texts notes = notes_on_targets(gathered, source);
    EACH (group, groups) {
        texts instances = group->instances.keys;
        APPEND(notes,
               text_format("skipped %s for %s%s", text_join(group->variants.keys, ", "),
                           instances.count > 2 ? text_format("%zu instances", instances.count)
                                               : text_join(instances, " and "),
                           reasons.keys.items[group - groups.items]));
    }
    return notes;
}
