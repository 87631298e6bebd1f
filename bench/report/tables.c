#include "report/tables.h"

#include "report/quality.h"
#include "report/scores.h"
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

const char *text_of_time(const summary *each) {
    return text_format("%s%s", each->status == HB_STATUS_TIMEOUT ? "> " : "",
                       text_of_duration(each->seconds.median));
}

const char *text_of_interval(ratio found) {
    return isnan(found.low)
               ? ""
               : text_format("%s to %s", text_of_rounded(found.low), text_of_rounded(found.high));
}

static const char *speedup_of(const summary *each) {
    if (isnan(each->speedup.value))
        return "";
    return text_format("%s%sx",
                       each->baseline_timed_out            ? "> "
                       : each->status == HB_STATUS_TIMEOUT ? "< "
                                                           : "",
                       text_of_rounded(each->speedup.value));
}

static const char *timing_of(const summary *each) {
    return !each->published && row_is_external(summary_row(each)) ? summary_row(each)->timing : "";
}

/* The greatest over its runs. */
static double peak_of(const summary *each, bool on_device) {
    double peak = NAN;
    EACH (run, each->runs)
        peak =
            fmax(peak, text_to_number(on_device ? (*run)->peak_device_mib : (*run)->peak_host_mib));
    return peak;
}

static const char *speedup_heading(const study *gathered, const spotlight *focus) {
    text_index baselines = {0};
    EACH (each, gathered->summaries)
        if (!isnan(each->speedup.value) && summary_is_in(each, focus))
            index_add(&baselines, summary_row(each)->baseline);
    return text_format("speed-up over %s", text_join(baselines.keys, " or "));
}

static void add_line(grid *table, const summary *each, const hb_problem *problem, bool in_full,
                     texts metrics) {
    double scatter = summary_spread(each), on_device = peak_of(each, true);
    GRID_ROW(table, each->instance, each->variant, each->sweep, in_full ? each->machine : "",
             status_of(each), value_of(each), runs_of(each), text_of_time(each),
             text_of_duration(measured(each).mean),
             scatter >= 0 ? text_format("%.0f%%", 100 * scatter) : "", speedup_of(each),
             text_of_interval(each->speedup), timing_of(each));
    add_quality(table, quality_of(each, problem));
    grid_add_cell(table, in_full ? text_of_rounded(peak_of(each, false)) : "");
    grid_add_cell(table, in_full && on_device > 0 ? text_of_rounded(on_device) : "");
    EACH (metric, metrics)
        grid_add_cell(table, text_of_rounded(summary_metric(each, *metric).median));
}

grid table_of_study(const study *gathered, const spotlight *focus) {
    grid table = {0};
    texts metrics = study_metrics(gathered);
    GRID_ROW(&table, "instance", "variant", "options", "machine", "status",
             gathered->problem->value_name, "runs", "median", "mean", "spread",
             speedup_heading(gathered, focus), "95% interval", "timing", "gap", "hits",
             "time to target", "host MiB", "GPU MiB");
    EACH (metric, metrics)
        grid_add_cell(&table, metric_heading(*metric));
    EACH (each, gathered->summaries)
        if (summary_is_in(each, focus) && each->status != HB_STATUS_SKIPPED)
            add_line(&table, each, gathered->problem, !focus, metrics);
    return table;
}

grid table_for_paper(const study *gathered) {
    grid table = {0};
    text_index machines = {0};
    EACH (each, gathered->summaries)
        if (!each->published && each->status != HB_STATUS_SKIPPED)
            index_add(&machines, each->machine);
    GRID_ROW(&table, "instance", "variant", "options", "machine", "status",
             gathered->problem->value_name, "median", speedup_heading(gathered, NULL),
             "95% interval", "timing");
    EACH (each, gathered->summaries)
        if (!each->published && each->status != HB_STATUS_SKIPPED)
            GRID_ROW(&table, each->instance, each->variant, each->sweep,
                     machines.keys.count > 1 ? each->machine : "", status_of(each), value_of(each),
                     text_of_time(each), speedup_of(each), text_of_interval(each->speedup),
                     timing_of(each));
    return table;
}

grid table_of_scores(const study *gathered, const spotlight *focus) {
    grid table = {0};
    scores all = scores_of(gathered);
    GRID_ROW(&table, "variant", "options", "machine", "solved", "proved", "PAR2",
             "shifted geometric mean", "timing");
    EACH (one, all) {
        const summary *each = score_example(one);
        bool is_bound = one->solved < one->instances.count && !isnan(one->shifted_mean);
        if (summary_is_in(each, focus))
            GRID_ROW(&table, each->variant, each->sweep, focus ? "" : each->machine,
                     text_format("%zu of %zu", one->solved, one->instances.count),
                     text_format("%zu", one->proved), text_of_duration(one->par2),
                     text_format("%s%s", is_bound ? "> " : "", text_of_duration(one->shifted_mean)),
                     timing_of(each));
    }
    return table;
}

static const char *mean_of(const summary *each) {
    if (each->status == HB_STATUS_TIMEOUT)
        return text_format("> %s", text_of_rounded(1000 * each->seconds.median));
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

static const char *unrounded(double number) {
    return isfinite(number) ? text_format("%.9g", number) : "";
}

grid table_of_everything(studies gathered) {
    grid table = {0};
    GRID_ROW(&table, "experiment", "instance", "variant", "sweep", "machine", "status", "value",
             "runs", "mean_seconds", "median_seconds", "min_seconds", "max_seconds",
             "stddev_seconds", "timeout_seconds", "baseline", "speedup", "speedup_at_least",
             "metrics", "gap_percent", "min_gap_percent", "max_gap_percent", "hits", "attempts",
             "target", "seconds_to_target", "speedup_low", "speedup_high", "speedup_at_most",
             "timing", "peak_host_mib", "peak_device_mib");
    EACH (one, gathered) {
        texts metrics = study_metrics(one);
        EACH (each, one->summaries) {
            spread seconds = measured(each);
            quality reached = quality_of(each, one->problem);
            ratio gain = each->speedup;
            bool timed_out = each->status == HB_STATUS_TIMEOUT;
            texts medians = {0};
            EACH (metric, metrics) {
                spread values = summary_metric(each, *metric);
                if (values.count)
                    APPEND(medians, text_format("%s=%s", *metric, unrounded(values.median)));
            }
            GRID_ROW(
                &table, one->name, each->instance, each->variant, each->sweep, each->machine,
                status_of(each), each->best ? each->best->value : "",
                each->published ? "" : text_format("%zu", seconds.count), unrounded(seconds.mean),
                unrounded(seconds.median), unrounded(seconds.low), unrounded(seconds.high),
                unrounded(seconds.deviation), unrounded(timed_out ? each->seconds.median : NAN),
                isnan(gain.value) ? "" : summary_row(each)->baseline,
                unrounded(each->baseline_timed_out || timed_out ? NAN : gain.value),
                unrounded(each->baseline_timed_out ? gain.value : NAN), text_join(medians, " "),
                unrounded(reached.gap.median), unrounded(reached.gap.low),
                unrounded(reached.gap.high), unrounded(reached.runs ? (double)reached.hits : NAN),
                unrounded(reached.runs ? (double)reached.runs : NAN),
                each->best ? each->best->target : "", unrounded(reached.seconds),
                unrounded(gain.low), unrounded(gain.high), unrounded(timed_out ? gain.value : NAN),
                each->published ? "" : summary_row(each)->timing, unrounded(peak_of(each, false)),
                unrounded(peak_of(each, true)));
        }
    }
    return table;
}

grid table_of_all_scores(studies gathered) {
    grid table = {0};
    GRID_ROW(&table, "experiment", "variant", "sweep", "machine", "instances", "solved", "proved",
             "par2_seconds", "shifted_geomean_seconds", "shift_seconds");
    EACH (each, gathered) {
        scores all = scores_of(each);
        EACH (one, all)
            GRID_ROW(&table, each->name, score_example(one)->variant, score_example(one)->sweep,
                     score_example(one)->machine, text_format("%zu", one->instances.count),
                     text_format("%zu", one->solved), text_format("%zu", one->proved),
                     unrounded(one->par2), unrounded(one->shifted_mean), unrounded(SHIFT_SECONDS));
    }
    return table;
}

grid table_of_machines(studies gathered) {
    enum { THREADS = 2 };
    grid table = {0};
    text_index seen = {0};
    GRID_ROW(&table, "machine", "CPU", "most threads used", "GPU", "driver", "build", "date");
    EACH (one, gathered)
        EACH (each, one->summaries) {
            if (each->published)
                continue;
            const row *first = summary_row(each);
            size_t line =
                1 + index_add(&seen, text_format("%s\n%s\n%s\n%s", each->machine, first->gpu,
                                                 first->driver, first->build));
            if (line == table.count)
                GRID_ROW(&table, each->machine, first->cpu, "", first->gpu, first->driver,
                         first->build, text_format("%.10s", first->date));
            const char **threads = &table.items[line].items[THREADS];
            EACH (run, each->runs)
                if (!**threads || text_to_number((*run)->threads) > text_to_number(*threads))
                    *threads = (*run)->threads;
        }
    return table;
}
