#include "report/figures.h"
#include "report/tables.h"
#include "support/index.h"

#include <math.h>

enum { MAX_INSTANCES_DRAWN = 20, MIN_SIZES = 4, CONVERGENCE_SAMPLES = 200 };

/* Summaries from `first` up to `end`: a whole study's, or one instance's. */
typedef struct subject {
    const study *gathered;
    const summary *first, *end;
    const char *stem, *title;
} subject;

typedef struct line_chart {
    grid data;
    text_index series;
    const char *title, *x_title, *y_title;
} line_chart;

static line_chart chart_titled(const char *title, const char *x_title, const char *y_title) {
    line_chart chart = {.title = title, .x_title = x_title, .y_title = y_title};
    GRID_ROW(&chart.data, "series", "name", "colour", "x", "y", "low", "high", "title", "x_title",
             "y_title");
    return chart;
}

static void add_point(line_chart *chart, const char *name, size_t colour, double x, spread y) {
    GRID_ROW(&chart->data, text_format("%zu", index_add(&chart->series, name) + 1), name,
             text_format("%zu", colour), text_of_number(x), text_of_number(y.median),
             text_of_number(y.low), text_of_number(y.high), chart->title, chart->x_title,
             chart->y_title);
}

static const char *without_pair(const char *sweep, const char *key) {
    texts pairs = text_split(sweep, " "), kept = {0};
    EACH (pair, pairs)
        if (!key || !text_pair_value(*pair, key))
            APPEND(kept, *pair);
    return text_join(kept, " ");
}

/* Against the swept option `key`, or against size if that is NULL. */
static void draw_metric(output *report, const subject *what, const char *metric, const char *key) {
    line_chart chart = chart_titled(what->title, key ? key : what->gathered->problem->size_unit,
                                    metric_heading(metric));
    text_index places = {0};
    for (const summary *each = what->first; each < what->end; each++) {
        const char *swept = key ? text_pair_value(each->sweep, key) : NULL,
                   *rest = without_pair(each->sweep, key);
        double x = key ? text_to_number(swept ? swept : "") : each->size;
        spread values = summary_metric(each, metric);
        if (isnan(x) || !values.count || each->status == HB_STATUS_TIMEOUT)
            continue;
        index_add(&places, text_of_number(x));
        add_point(&chart, text_format("%s%s%s", summary_series(each), *rest ? " with " : "", rest),
                  colour_of(what->gathered, each->variant), x, values);
    }
    if (places.keys.count >= (key ? 2 : MIN_SIZES))
        output_figure(
            report, "lines",
            text_format("%s_%s_by-%s", what->stem, text_slug(metric), text_slug(chart.x_title)),
            &chart.data);
}

static texts swept_keys(const subject *what) {
    text_index keys = {0};
    for (const summary *each = what->first; each < what->end; each++) {
        text_pairs pairs = text_to_pairs(each->sweep);
        EACH (pair, pairs)
            index_add(&keys, pair->key);
    }
    return keys.keys;
}

static double value_at(points trace, double step) {
    double value = trace.items[0].y;
    EACH (point, trace)
        if (point->x <= step)
            value = point->y;
    return value;
}

static void add_convergence(line_chart *chart, const char *name, const summary *each) {
    LIST(points) traces = {0};
    double last = 0;
    EACH (run, each->runs) {
        points trace = text_to_points((*run)->trace);
        if (!trace.count || !row_answered(*run))
            continue;
        APPEND(traces, trace);
        last = fmax(last, trace.items[trace.count - 1].x);
    }
    size_t colour = chart->series.keys.count + 1, steps = (size_t)fmin(last, CONVERGENCE_SAMPLES);
    for (size_t i = 0; steps && i <= steps; i++) {
        double step = round(last * (double)i / (double)steps);
        samples values = {0};
        EACH (trace, traces)
            APPEND(values, value_at(*trace, step));
        add_point(chart, name, colour, step, spread_of(values));
    }
}

/* Variants and machines that took the very same path share one curve, and its name says so. */
static void draw_convergence(output *report, const subject *what) {
    struct curve {
        const summary *first;
        text_index variants;
    };
    LIST(struct curve) curves = {0};
    text_index paths = {0};
    const char *step_name = "step";
    for (const summary *each = what->first; each < what->end; each++) {
        if (!each->best || !*each->best->trace)
            continue;
        texts traces = {0};
        APPEND(traces, each->sweep);
        EACH (run, each->runs)
            APPEND(traces, (*run)->trace);
        size_t place = index_add(&paths, text_join(traces, "\n"));
        if (place == curves.count)
            APPEND(curves, (struct curve){.first = each});
        index_add(&curves.items[place].variants, each->variant);
        const hb_variant *variant = hb_variant_find(what->gathered->problem, each->variant, NULL);
        step_name = variant && variant->step_name ? variant->step_name : step_name;
    }
    line_chart chart = chart_titled(what->title, step_name,
                                    text_format("best %s", what->gathered->problem->value_name));
    EACH (curve, curves) {
        const char *sweep = curve->first->sweep;
        const char *name = text_format("%s%s%s", text_join(curve->variants.keys, " = "),
                                       *sweep ? " with " : "", sweep);
        if (index_find(&chart.series, name) != SIZE_MAX)
            name = text_format("%s on %s", name, curve->first->machine);
        add_convergence(&chart, name, curve->first);
    }
    output_figure(report, "convergence", text_format("%s_convergence", what->stem), &chart.data);
}

static void draw_best(output *report, const subject *what) {
    const hb_problem *problem = what->gathered->problem;
    const summary *winner = NULL;
    for (const summary *each = what->first; each < what->end; each++) {
        if (!each->best || !*each->best->drawing)
            continue;
        if (!winner || is_better(problem, each->best->value, winner->best->value))
            winner = each;
    }
    if (!winner)
        return;
    const row *run = winner->best;
    const char *title =
        text_format("%s: %s %s%s", winner->instance, problem->value_name, run->value,
                    *run->known ? text_format(" (best known %s)", run->known) : "");
    const char *credit =
        text_format("%s with seed=%s %s", winner->variant, run->seed, winner->sweep);
    grid data = {0};
    GRID_ROW(&data, "x", "y", "title", "x_title");
    points line = text_to_points(run->drawing);
    EACH (point, line)
        GRID_ROW(&data, text_of_number(point->x), text_of_number(point->y), title, credit);
    output_figure(report, "tour", text_format("%s_best", what->stem), &data);
}

void draw_curves(output *report, const study *gathered) {
    const summary *end = gathered->summaries.items + gathered->summaries.count;
    subject whole = {gathered, gathered->summaries.items, end, gathered->stem, gathered->name};
    texts metrics = study_metrics(gathered), keys = swept_keys(&whole);
    EACH (metric, metrics)
        draw_metric(report, &whole, *metric, NULL);
    text_index stems = {0};
    subject one = {.gathered = gathered, .end = whole.first};
    for (size_t drawn = 0; one.end < end && drawn < MAX_INSTANCES_DRAWN; drawn++) {
        one.first = one.end;
        one.end = study_instance_end(gathered, one.first);
        one.title = text_format("%s: %s", gathered->name, one.first->instance);
        one.stem = text_format("%s_%s", gathered->stem, text_slug(one.first->instance));
        while (index_add(&stems, one.stem) != drawn)
            one.stem = text_format("%s-%zu", one.stem, drawn + 1);
        EACH (metric, metrics)
            EACH (key, keys)
                draw_metric(report, &one, *metric, *key);
        draw_convergence(report, &one);
        draw_best(report, &one);
    }
}
