#include "report/csv_files.h"

#include "report/quality.h"
#include "report/scores.h"
#include "report/tables.h"
#include "support/files.h"

#include <math.h>

static const char *name_of_question(question asked) {
    return asked == TIME_TO_PROVE ? "prove" : "reach";
}

static const char *median_metrics(const summary *each, texts metrics) {
    texts medians = {0};
    EACH (metric, metrics) {
        sample_stats values = summary_metric(each, *metric);
        if (values.count)
            APPEND(medians, text_format("%s=%s", *metric, text_of_unrounded(values.median)));
    }
    return text_join(medians, " ");
}

static void add_unrounded_line(grid *table, const experiment_results *one, const summary *each,
                               texts metrics) {
    const sample_stats seconds = summary_measured(each),
                       gap = gap_to_known(each, one->problem.direction);
    const attainment *solved = &each->solved;
    const speedup *gain = &each->gain;
    const bool aimed = summary_has_target(each);
    const char *factors[] = {"", "", ""},
               *to_target = text_of_unrounded(aimed ? solved->median : NAN);
    factors[gain->kind] = text_of_unrounded(gain->factor.value);
    GRID_ROW(table, one->name, each->instance, each->variant, each->sweep, each->machine,
             summary_status(each), each->best ? each->best->value : "",
             each->published ? "" : text_format("%zu", seconds.count),
             text_of_unrounded(seconds.mean), text_of_unrounded(seconds.median),
             text_of_unrounded(seconds.low), text_of_unrounded(seconds.high),
             text_of_unrounded(seconds.deviation),
             text_of_unrounded(each->status == HB_STATUS_TIMEOUT ? each->seconds.median : NAN),
             isnan(gain->factor.value) ? "" : summary_row(each)->baseline,
             factors[SPEEDUP_MEASURED], factors[SPEEDUP_AT_LEAST], median_metrics(each, metrics),
             text_of_unrounded(gap.median), text_of_unrounded(gap.low), text_of_unrounded(gap.high),
             text_of_unrounded(aimed ? (double)solved->hits : NAN),
             text_of_unrounded(aimed ? (double)solved->seconds.count : NAN),
             each->best ? each->best->target : "", solved->upper_bound ? "" : to_target,
             text_of_unrounded(gain->factor.low), text_of_unrounded(gain->factor.high),
             factors[SPEEDUP_AT_MOST], each->published ? "" : summary_row(each)->timing,
             text_of_unrounded(summary_peak_mib(each, false)),
             text_of_unrounded(summary_peak_mib(each, true)), name_of_question(each->asks),
             aimed ? each->reference : "", solved->upper_bound ? to_target : "", gain->basis,
             each->published ? "" : text_format("%zu", each->timeouts),
             each->published ? "" : text_format("%zu", each->failures),
             text_of_unrounded(gap_to_bound(each, one->problem.direction).median));
}

void save_every_summary(results_list gathered, const char *path) {
    FILE *file = file_create(path);
    grid table = {0};
    GRID_ROW(&table, "experiment", "instance", "variant", "sweep", "machine", "status", "value",
             "runs", "mean_seconds", "median_seconds", "min_seconds", "max_seconds",
             "stddev_seconds", "timeout_seconds", "baseline", "speedup", "speedup_at_least",
             "metrics", "gap_percent", "min_gap_percent", "max_gap_percent", "hits", "attempts",
             "target", "seconds_to_target", "speedup_low", "speedup_high", "speedup_at_most",
             "timing", "peak_host_mib", "peak_device_mib", "ranking", "reference",
             "seconds_to_target_at_most", "speedup_basis", "timeouts", "failed_runs",
             "gap_to_bound_percent");
    record_write(file, table.items->items, table.items->count, CSV_GUARD);
    EACH (one, gathered) {
        texts metrics = results_metrics(one);
        const size_t mark = pool_mark();
        EACH (each, one->summaries) {
            grid line = {0};
            add_unrounded_line(&line, one, each, metrics);
            record_write(file, line.items->items, line.items->count, CSV_GUARD);
            pool_release(mark);
        }
    }
    file_close(file, path);
}

grid table_of_all_scores(results_list gathered) {
    grid table = {0};
    GRID_ROW(&table, "experiment", "variant", "sweep", "machine", "instances", "solved", "proved",
             "par2_seconds", "shifted_geomean_seconds", "shift_seconds", "ranking", "upper_bounds",
             "failed_runs", "primal_integral_seconds");
    EACH (each, gathered) {
        scores all = scores_of(each);
        EACH (one, all)
            GRID_ROW(&table, each->name, score_example(one)->variant, score_example(one)->sweep,
                     score_example(one)->machine, text_format("%zu", one->instances.count),
                     text_format("%zu", one->solved), text_format("%zu", one->proved),
                     text_of_unrounded(one->par2), text_of_unrounded(one->shifted_mean),
                     text_of_unrounded(SHIFT_SECONDS), name_of_question(score_example(one)->asks),
                     text_format("%zu", one->upper_bounds), text_format("%zu", one->failures),
                     text_of_unrounded(one->primal_integral));
    }
    return table;
}
