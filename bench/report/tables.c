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

static const char *runs_of(const summary *each) {
    size_t counted = each->seconds.count - (each->status == HB_STATUS_TIMEOUT ? 0 : each->timeouts);
    counted = each->seconds.count ? counted : 0;
    if (each->published)
        return "";
    return counted == each->runs.count ? text_format("%zu", counted)
                                       : text_format("%zu of %zu", counted, each->runs.count);
}

const char *text_of_value(const char *value) {
    return strpbrk(value, ".eE") && text_to_value(value) != floorl(text_to_value(value))
               ? text_format("%.7g", text_to_number(value))
           : *value ? text_format("%.0Lf", text_to_value(value))
                    : "";
}

const char *text_of_best(const summary *each) {
    return !each->best                            ? ""
           : row_claims_unsatisfiable(each->best) ? "no model"
                                                  : text_of_value(each->best->value);
}

const char *text_of_gap(double gap) {
    return gap == 0 ? "0%" : text_around("", text_of_rounded(gap), "%");
}

const char *text_of_attainment(const attainment *solved) {
    return isinf(solved->median) ? "missed"
                                 : text_format("%s%s", solved->upper_bound ? "< " : "",
                                               text_of_duration(solved->median));
}

static const char *time_to_target(const summary *each) {
    return summary_has_target(each) ? text_of_attainment(&each->solved) : "";
}

static void add_quality(grid *table, const summary *each, objective_direction direction) {
    const double at_most = gap_to_bound(each, direction).median;
    grid_add_cell(table, isnan(at_most)
                             ? text_of_gap(gap_to_known(each, direction).median)
                             : text_format("%s%s", at_most > 0 ? "< " : "", text_of_gap(at_most)));
    grid_add_cell(table, summary_has_target(each) ? text_format("%zu of %zu", each->solved.hits,
                                                                each->solved.seconds.count)
                                                  : "");
    grid_add_cell(table, time_to_target(each));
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
    static const char *const marks[] = {
        [SPEEDUP_MEASURED] = "", [SPEEDUP_AT_LEAST] = "> ", [SPEEDUP_AT_MOST] = "< "};
    const double factor = each->gain.factor.value;
    return isnan(factor) ? ""
                         : text_format("%s%sx", marks[each->gain.kind], text_of_rounded(factor));
}

static const char *timing_of(const summary *each) {
    return !each->published && row_is_external(summary_row(each)) ? summary_row(each)->timing : "";
}

static const char *speedup_heading(const experiment_results *gathered,
                                   const report_filter *filter) {
    text_index baselines = {0};
    EACH (each, gathered->summaries)
        if (!isnan(each->gain.factor.value) && summary_is_in(each, filter))
            index_add(&baselines, summary_row(each)->baseline);
    return text_format("speed-up over %s", text_join(baselines.keys, " or "));
}

static void add_line(grid *table, const summary *each, objective_direction direction, bool in_full,
                     texts metrics) {
    double scatter = summary_spread(each), on_device = summary_peak_mib(each, true);
    GRID_ROW(table, each->instance, each->variant, each->sweep,
             in_full && each->names_machine ? each->machine : "", summary_status(each),
             text_of_best(each), runs_of(each), text_of_time(each),
             text_of_duration(summary_measured(each).mean),
             scatter >= 0 ? text_format("%.0f%%", 100 * scatter) : "", speedup_of(each),
             text_of_interval(each->gain.factor), each->gain.basis, timing_of(each));
    add_quality(table, each, direction);
    grid_add_cell(table, in_full ? text_of_rounded(summary_peak_mib(each, false)) : "");
    grid_add_cell(table, in_full && on_device > 0 ? text_of_rounded(on_device) : "");
    EACH (metric, metrics)
        grid_add_cell(table, text_of_rounded(summary_metric(each, *metric).median));
}

grid table_of_results(const experiment_results *gathered, const report_filter *filter) {
    grid table = {0};
    texts metrics = results_metrics(gathered);
    GRID_ROW(&table, "instance", "variant", "options", "machine", "status",
             gathered->problem.value_name, "runs", "median", "mean", "spread",
             speedup_heading(gathered, filter), "95% interval", "basis", "timing", "gap", "hits",
             "time to target", "host MiB", "GPU MiB");
    EACH (metric, metrics)
        grid_add_cell(&table, metric_heading(*metric));
    EACH (each, gathered->summaries)
        if (summary_is_in(each, filter) && each->status != HB_STATUS_SKIPPED)
            add_line(&table, each, gathered->problem.direction, !filter, metrics);
    return table;
}

static bool has_time_to_show(const summary *each) {
    return each->published ? summary_has_time(each) : each->status != HB_STATUS_SKIPPED;
}

grid table_of_times(const experiment_results *gathered) {
    grid table = {0};
    text_index machines = {0};
    EACH (each, gathered->summaries)
        if (each->status != HB_STATUS_SKIPPED)
            index_add(&machines, each->machine);
    GRID_ROW(&table, "instance", "variant", "options", "machine", "status",
             gathered->problem.value_name, "median", "published mean", "time to target",
             speedup_heading(gathered, NULL), "95% interval", "basis", "timing");
    EACH (each, gathered->summaries)
        if (has_time_to_show(each))
            GRID_ROW(&table, each->instance, each->variant, each->sweep,
                     machines.keys.count > 1 ? each->machine : "", summary_status(each),
                     text_of_best(each), text_of_time(each),
                     each->published ? text_format("%.6g ms", 1000 * each->seconds.mean) : "",
                     time_to_target(each), speedup_of(each), text_of_interval(each->gain.factor),
                     each->gain.basis, timing_of(each));
    return table;
}

/* A mean over fewer instances than its neighbours' would mislead. */
static const char *mean_time_of(const score *one, double seconds, bool at_least) {
    const bool at_most = one->upper_bounds > 0;
    if (!one->complete || isnan(seconds))
        return "";
    return text_format("%s%s",
                       at_least && at_most ? "~ "
                       : at_least          ? "> "
                       : at_most           ? "< "
                                           : "",
                       text_of_duration(seconds));
}

const char *heading_of_scores(question asked) {
    return asked == TIME_TO_PROVE ? "Over all instances, by the time to prove"
                                  : "Over all instances, by the time to reach the reference value";
}

grid table_of_scores(const experiment_results *gathered, const report_filter *filter) {
    grid table = {0};
    scores all = scores_of(gathered);
    GRID_ROW(&table, "variant", "options", "machine", "solved", "proved", "PAR2",
             "shifted geometric mean", "primal integral", "failed runs", "timing");
    EACH (one, all) {
        const summary *each = score_example(one);
        if (summary_is_in(each, filter))
            GRID_ROW(&table, each->variant, each->sweep,
                     filter || !each->names_machine ? "" : each->machine,
                     text_format("%zu of %zu", one->solved, one->instances.count),
                     text_format("%zu", one->proved), mean_time_of(one, one->par2, false),
                     mean_time_of(one, one->shifted_mean, one->solved < one->instances.count),
                     text_around(one->lacks_timelines ? "< " : "",
                                 one->complete ? text_of_duration(one->primal_integral) : "", ""),
                     one->failures ? text_format("%zu of %zu", one->failures, one->runs) : "",
                     timing_of(each));
    }
    return table;
}

static const char *mean_of(const summary *each) {
    if (each->timeouts && summary_has_time(each))
        return text_format("> %s", text_of_rounded(1000 * each->seconds.mean));
    if (!summary_has_time(each))
        return summary_status(each);
    return each->published ? text_format("%.6g", 1000 * each->seconds.mean)
                           : text_of_rounded(1000 * each->seconds.mean);
}

grid table_of_means(const experiment_results *gathered) {
    enum { SHAPE = 2, VALUE, FIXED_COLUMNS };
    grid table = {0};
    text_index series = {0}, lines = {0};
    GRID_ROW(&table, "instance", "options", "size", gathered->problem.value_name);
    EACH (each, gathered->summaries)
        if (has_time_to_show(each))
            index_add(&series, summary_series(each));
    EACH (name, series.keys)
        grid_add_cell(&table, *name);
    EACH (each, gathered->summaries) {
        if (!has_time_to_show(each))
            continue;
        size_t line = 1 + index_add(&lines, text_format("%s\n%s", each->instance, each->sweep));
        if (line == table.count) {
            GRID_ROW(&table, each->instance, each->sweep, "", "");
            for (size_t i = 0; i < series.keys.count; i++)
                grid_add_cell(&table, "");
        }
        const char **cells = table.items[line].items;
        cells[FIXED_COLUMNS + index_find(&series, summary_series(each))] = mean_of(each);
        if (each->best && (!*cells[VALUE] || is_better(gathered->problem.direction,
                                                       text_of_best(each), cells[VALUE]))) {
            cells[SHAPE] = each->best->shape;
            cells[VALUE] = text_of_best(each);
        }
    }
    return table;
}

grid table_of_machines(results_list gathered) {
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
