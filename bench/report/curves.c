#include "report/course.h"
#include "report/figures.h"
#include "report/tables.h"

#include <math.h>

enum { MAX_INSTANCES_DRAWN = 20, MIN_SIZES = 4 };

/* Against the swept option `key`, or against size if that is NULL. */
static void draw_metric(output *report, const subject *what, const char *metric, const char *key) {
    line_chart chart = chart_titled(what->title, key ? key : what->gathered->problem->size_unit,
                                    metric_heading(metric));
    text_index places = {0};
    for (const summary *each = what->first; each < what->end; each++) {
        const char *swept = key ? text_pair_value(each->sweep, key) : NULL,
                   *rest = key ? text_without_pair(each->sweep, key) : each->sweep;
        double x = key ? text_to_number(swept ? swept : "") : each->size;
        spread values = summary_metric(each, metric);
        if (isnan(x) || !values.count || each->status == HB_STATUS_TIMEOUT)
            continue;
        index_add(&places, text_of_number(x));
        chart_add_point(&chart,
                        text_format("%s%s%s", summary_series(each), *rest ? " with " : "", rest),
                        each->colour, x, values);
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
        one.stem = index_unique(
            &stems, text_format("%s_%s", gathered->stem, text_slug(one.first->instance)));
        EACH (metric, metrics)
            EACH (key, keys)
                draw_metric(report, &one, *metric, *key);
        draw_convergence(report, &one);
        draw_gap(report, &one);
        draw_best(report, &one);
    }
}
