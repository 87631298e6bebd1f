/* Clustered bars of solve time, and of speed-up. */
#include "report/figures.h"
#include "support/index.h"

#include <math.h>

/* More than this on one figure, and the labels collide. */
enum { MAX_BARS = 54, MAX_CLUSTERS = 12 };

/* Past this, the figures of all instances at once tell more. */
enum { MAX_PAGES = 20 };

typedef struct bar {
    const summary *of;
    double height, low, high;
    bool at_least; /* the true height is greater */
} bar;

typedef LIST(bar) bars;

typedef struct chart {
    const experiment_results *gathered;
    const char *axis;
    double level; /* of a line to compare with, or NAN */
    text_index cluster_names;
    LIST(bars) clusters;
    size_t widest;
} chart;

static void add_bar(chart *plot, bar added) {
    size_t place =
        index_add(&plot->cluster_names, text_format("%s\n%s", added.of->instance, added.of->sweep));
    if (place == plot->clusters.count)
        APPEND(plot->clusters, (bars){0});
    bars *cluster = &plot->clusters.items[place];
    APPEND(*cluster, added);
    if (cluster->count > plot->widest)
        plot->widest = cluster->count;
}

/* Measured machines by their number of bars, so that the fullest gets the strongest shade. */
static size_t shade_of(const experiment_results *gathered, const summary *wanted) {
    text_index machines = {0};
    size_t *counts = pool_array(gathered->summaries.count, sizeof *counts), rank = 0;
    EACH (each, gathered->summaries)
        if (each->published == wanted->published)
            counts[index_add(&machines, each->machine)] += summary_has_time(each);
    size_t mine = index_find(&machines, wanted->machine);
    for (size_t other = 0; other < machines.keys.count; other++)
        rank += counts[other] > counts[mine] || (counts[other] == counts[mine] && other < mine);
    return rank;
}

typedef struct series {
    const summary *example;
    size_t colour, shade;
} series;

typedef LIST(series) legend;

static bool in_series(const summary *each, const series *one) {
    return same(each->variant, one->example->variant) &&
           same(each->machine, one->example->machine) && each->published == one->example->published;
}

static bool goes_before(series a, series b) {
    if (a.example->published != b.example->published)
        return b.example->published;
    return a.colour != b.colour ? a.colour < b.colour : a.shade < b.shade;
}

static legend legend_of(const chart *plot, size_t first, size_t end) {
    legend listed = {0};
    text_index seen = {0};
    for (size_t c = first; c < end; c++)
        EACH (each, plot->clusters.items[c]) {
            if (index_add(&seen, summary_series(each->of)) < listed.count)
                continue;
            series added = {each->of, each->of->colour, shade_of(plot->gathered, each->of)};
            APPEND(listed, added);
            size_t at = listed.count - 1;
            for (; at && goes_before(added, listed.items[at - 1]); at--)
                listed.items[at] = listed.items[at - 1];
            listed.items[at] = added;
        }
    return listed;
}

static const char *label_of(const bar *each) {
    if (each->of->published)
        return text_format("%.6g ", each->height);
    /* The blank keeps it text, and its trailing zeros. */
    return text_format("%s%s ", each->at_least ? "> " : "", text_of_rounded(each->height));
}

static grid page_of(const chart *plot, size_t first, size_t end) {
    grid data = {0};
    GRID_ROW(&data, "series", "name", "colour", "shade", "published", "cluster", "instance",
             "sweep", "x", "width", "y", "low", "high", "at_least", "label", "level", "title",
             "y_title");
    legend listed = legend_of(plot, first, end);
    double width = 0.86 / fmax((double)plot->widest, 3);
    for (size_t c = first; c < end; c++) {
        double x =
            (double)(c - first + 1) - width * (double)(plot->clusters.items[c].count + 1) / 2;
        EACH (one, listed)
            EACH (each, plot->clusters.items[c]) {
                if (!in_series(each->of, one))
                    continue;
                x += width;
                GRID_ROW(&data, text_format("%td", one - listed.items + 1),
                         summary_legend(each->of, ""), text_format("%zu", one->colour),
                         text_format("%zu", one->shade), each->of->published ? "1" : "0",
                         text_format("%zu", c - first + 1), each->of->instance, each->of->sweep,
                         text_of_number(x), text_of_number(width), text_of_number(each->height),
                         text_of_number(fmin(each->low, each->height)),
                         text_of_number(fmax(each->high, each->height)), each->at_least ? "1" : "0",
                         label_of(each), text_of_number(fmax(plot->level, 0)), plot->gathered->name,
                         plot->axis);
            }
    }
    return data;
}

static void draw_pages(const subject *what, const chart *plot) {
    size_t clusters = plot->clusters.count;
    if (clusters * plot->widest < 2)
        return;
    size_t most = (size_t)fmax(fmin((double)MAX_BARS / (double)plot->widest, MAX_CLUSTERS), 1);
    size_t pages = (clusters + most - 1) / most;
    if (pages > MAX_PAGES) {
        output_omit(what->report, text_format("%s has too many bars to draw its %s as bars",
                                              plot->gathered->name, what->kind->name));
        return;
    }
    for (size_t page = 0; page < pages; page++) {
        grid data = page_of(plot, page * clusters / pages, (page + 1) * clusters / pages);
        figure_save(what, page ? text_format("%zu", page + 1) : "", &data);
    }
}

static void draw_times(const subject *what) {
    chart times = {.gathered = what->gathered, .axis = "solve time (ms)", .level = NAN};
    bool any_ended = false;
    EACH (each, what->gathered->summaries) {
        any_ended |= summary_has_time(each) && each->status != HB_STATUS_TIMEOUT;
        const sample_stats seconds = each->seconds;
        const double typical = each->published ? seconds.mean : seconds.median;
        if (typical > 0)
            add_bar(&times, (bar){each, 1000 * typical, 1000 * seconds.low, 1000 * seconds.high,
                                  each->status == HB_STATUS_TIMEOUT});
    }
    /* Otherwise every bar would be the time limit. */
    if (any_ended)
        draw_pages(what, &times);
}

static void draw_speedups(const subject *what) {
    const experiment_results *gathered = what->gathered;
    chart speedups = {.gathered = gathered, .level = 1};
    text_index bases = {0};
    const char *baseline = "";
    EACH (each, gathered->summaries) {
        const ratio gain = each->gain.factor;
        if (gain.value > 0 && each->gain.kind != SPEEDUP_AT_MOST) {
            add_bar(&speedups, (bar){each, gain.value, gain.low, gain.high,
                                     each->gain.kind == SPEEDUP_AT_LEAST});
            index_add(&bases, each->gain.basis);
            baseline = summary_row(each)->baseline;
        }
    }
    speedups.axis =
        text_format("speed-up over %s%s", baseline,
                    gathered->summaries.items->asks == TIME_TO_PROVE
                        ? (gathered->summaries.items->names_machine ? " on the same machine" : "")
                    : bases.keys.count == 1 ? text_format(" (%s)", bases.keys.items[0])
                                            : " (equal work or quality)");
    draw_pages(what, &speedups);
}

const figure_kind time_bars_figure = {"time", "bars", EACH_QUESTION, draw_times, SHOWS_TIMES};
const figure_kind speedup_bars_figure = {"speedup", "bars", EACH_QUESTION, draw_speedups};
