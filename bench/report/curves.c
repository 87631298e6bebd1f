/* Times, gaps and metrics against a swept option or the instances' size. */
#include "report/chart.h"
#include "report/quality.h"
#include "report/tables.h"

#include <math.h>

enum { MIN_SIZES = 4 };

/* What a line shows of each summary: one of the variants' metrics, or one of the report's own. */
typedef struct measure {
    const char *name, *heading;
    sample_stats (*of)(const subject *what, const summary *each, const char *name);
} measure;

static sample_stats metric_of(const subject *what, const summary *each, const char *name) {
    (void)what;
    return summary_metric(each, name);
}

static sample_stats time_of(const subject *what, const summary *each, const char *name) {
    (void)what, (void)name;
    return each->published ? stats_of((samples){0}) : each->seconds;
}

static sample_stats speedup_of(const subject *what, const summary *each, const char *name) {
    (void)what, (void)name;
    const ratio gain = each->gain.factor;
    return (sample_stats){.count = !isnan(gain.value) && each->gain.kind == SPEEDUP_MEASURED,
                          .median = gain.value,
                          .low = fmin(gain.low, gain.value),
                          .high = fmax(gain.high, gain.value)};
}

static sample_stats gap_of(const subject *what, const summary *each, const char *name) {
    (void)name;
    samples gaps = {0};
    EACH (run, each->runs) {
        double gap = gap_between(what->gathered->problem.direction, text_to_number((*run)->value),
                                 what->reference);
        if (each->best && row_is_heuristic(*run) && row_answered(*run) && !isnan(gap))
            APPEND(gaps, gap);
    }
    return stats_of(gaps);
}

/* Against the swept option `key`, or against size if that is NULL. */
static void draw_measure(const subject *what, measure shown, const char *key) {
    line_chart chart = chart_titled(what->gathered->name,
                                    key ? key : what->gathered->problem.size_unit, shown.heading);
    text_index places = {0};
    EACH (each, what->gathered->summaries) {
        const char *rest = key ? text_without_pair(each->sweep, key) : each->sweep;
        double x = key ? text_pair_number(each->sweep, key) : each->size;
        sample_stats values = shown.of(what, each, shown.name);
        if (isnan(x) || !values.count ||
            (each->status == HB_STATUS_TIMEOUT && shown.of != gap_of && shown.of != speedup_of))
            continue;
        index_add(&places, text_of_number(x));
        chart_add_point(&chart, summary_legend(each, rest), each->colour, x, values);
    }
    if (chart.varies && chart.series.keys.count <= MAX_SERIES &&
        places.keys.count >= (key ? 2 : MIN_SIZES))
        figure_save(what, text_format("%s_by-%s", text_slug(shown.name), text_slug(chart.x_title)),
                    &chart.data);
}

/* Times and speed-ups get a figure for each question. */
static void draw_times_against(const subject *what, const char *key) {
    const measure own[] = {{"time", "solve time (s)", time_of},
                           {"speedup", "speed-up over the baseline", speedup_of}};
    for (question asked = 0; asked < QUESTION_COUNT; asked++) {
        const experiment_results part = results_asking(what->gathered, asked);
        for (size_t i = 0; i < COUNT(own); i++) {
            const bool is_main = what->stands_for_all && own[i].of == speedup_of;
            draw_measure(&(subject){what->report, what->kind, &part,
                                    .rank = is_main ? SHOWS_THE_PURPOSE : SHOWS_A_DETAIL},
                         own[i], key);
        }
    }
}

static void draw_metrics_against(const subject *what, const char *key) {
    const texts metrics = results_metrics(what->gathered);
    EACH (metric, metrics)
        draw_measure(what, (measure){*metric, metric_heading(*metric), metric_of}, key);
}

static texts swept_keys(const subject *what) {
    text_index keys = {0};
    EACH (each, what->gathered->summaries) {
        text_pairs pairs = text_to_pairs(each->sweep);
        EACH (pair, pairs)
            index_add(&keys, pair->key);
    }
    return keys.keys;
}

/* An experiment of one exact variant has no race, and is there for what it measures. */
static void draw_by_size(const subject *what) {
    subject own = *what;
    own.rank = SHOWS_THE_PURPOSE;
    EACH (each, what->gathered->summaries)
        if (each->asks != TIME_TO_PROVE ||
            !same(each->variant, what->gathered->summaries.items->variant))
            own.rank = what->rank;
    draw_metrics_against(&own, NULL);
}

static void draw_by_option(const subject *what) {
    const texts keys = swept_keys(what);
    EACH (key, keys) {
        if (!same(*key, "seed") && !same(*key, "threads")) {
            draw_times_against(what, *key);
            draw_measure(what, (measure){"quality", what->gap_title, gap_of}, *key);
        }
        draw_metrics_against(what, *key);
    }
}

const figure_kind metrics_by_size_figure = {"", "lines", EACH_EXPERIMENT, draw_by_size};
const figure_kind measures_by_option_figure = {"", "lines", EACH_INSTANCE, draw_by_option};
