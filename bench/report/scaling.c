/* Speed-up against the number of threads. */
#include "report/chart.h"
#include "report/colours.h"
#include "report/speedup.h"

#include <math.h>

/* With more lines than this, each variant gets one: the median over the instances. */
enum { MAX_LINES = 7 };

typedef struct step {
    const char *line;
    size_t colour;
    double threads;
    samples speedups;
    ratio last;
} step;

typedef struct steps {
    text_index keys, lines;
    LIST(step) items;
} steps;

static double threads_of(const summary *each) {
    const bool ended = each->status != HB_STATUS_TIMEOUT || isfinite(each->solved.median);
    return ended && each->best && each->seconds.low > 0 ? text_pair_number(each->sweep, "threads")
                                                        : NAN;
}

static const char *line_of(const summary *each, bool with_instance) {
    return text_format("%s%s", text_around("", with_instance ? each->instance : "", ": "),
                       summary_legend(each, text_without_pair(each->sweep, "threads")));
}

static steps steps_of(const experiment_results *gathered, double fewest, bool by_instance) {
    text_index starts = {0};
    LIST(const summary *) references = {0};
    EACH (each, gathered->summaries)
        if (threads_of(each) == fewest &&
            index_add(&starts, line_of(each, true)) == references.count)
            APPEND(references, each);
    steps all = {0};
    EACH (each, gathered->summaries) {
        size_t start =
            isnan(threads_of(each)) ? SIZE_MAX : index_find(&starts, line_of(each, true));
        if (start >= references.count)
            continue;
        const speedup gain = each == references.items[start]
                                 ? (speedup){{1, 1, 1}}
                                 : speedup_over(references.items[start], each);
        if (isnan(gain.factor.value) || gain.kind != SPEEDUP_MEASURED)
            continue;
        const char *line = line_of(each, by_instance);
        size_t number = index_add(&all.keys, text_format("%s\n%g", line, threads_of(each)));
        index_add(&all.lines, line);
        if (number == all.items.count)
            APPEND(all.items,
                   (step){.line = line, .colour = each->colour, .threads = threads_of(each)});
        step *one = &all.items.items[number];
        one->last = gain.factor;
        APPEND(one->speedups, one->last.value);
    }
    return all;
}

static void draw_scaling(const subject *what) {
    const experiment_results *gathered = what->gathered;
    double fewest = NAN, most = NAN;
    EACH (each, gathered->summaries) {
        fewest = fmin(fewest, threads_of(each));
        most = fmax(most, threads_of(each));
    }
    if (!(most > fewest))
        return;
    steps all = steps_of(gathered, fewest, true);
    bool pooled = all.lines.keys.count > MAX_LINES;
    all = pooled ? steps_of(gathered, fewest, false) : all;
    line_chart chart = chart_titled(
        pooled ? text_format("%s: median and range over the instances", gathered->name)
               : gathered->name,
        "threads", text_format("speed-up over %s", text_counted((size_t)fewest, "thread")));
    EACH (one, all.items) {

        ratio own = one->last;
        chart_add_point(&chart, one->line, one->colour, one->threads,
                        pooled ? stats_of(one->speedups)
                               : (sample_stats){.median = own.value,
                                                .low = fmin(own.low, own.value),
                                                .high = fmax(own.high, own.value)});
    }
    chart_add_point(&chart, "ideal", BLACK, fewest, stats_of((samples){&(double){1}, 1}));
    chart_add_point(&chart, "ideal", BLACK, most, stats_of((samples){&(double){most / fewest}, 1}));
    figure_save(what, "", &chart.data);
}

const figure_kind scaling_figure = {"scaling", "lines", EACH_QUESTION, draw_scaling,
                                    SHOWS_THE_PURPOSE};
