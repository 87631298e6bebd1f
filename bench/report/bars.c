#include "report/figures.h"
#include "support/index.h"

#include <math.h>

/* More than this on one figure, and the labels collide. */
enum { MAX_BARS = 54, MAX_CLUSTERS = 12 };

typedef struct bar {
    const summary *of;
    double height, low, high;
    bool at_least; /* the true height is greater */
} bar;

typedef LIST(bar) bars;

typedef struct chart {
    const study *gathered;
    const char *axis;
    double level; /* of a line to compare with, or NAN */
    text_index cluster_names;
    LIST(bars) clusters;
    size_t widest;
} chart;

static void add_bar(chart *figure, bar added) {
    size_t place = index_add(&figure->cluster_names,
                             text_format("%s\n%s", added.of->instance, added.of->sweep));
    if (place == figure->clusters.count)
        APPEND(figure->clusters, (bars){0});
    bars *cluster = &figure->clusters.items[place];
    APPEND(*cluster, added);
    if (cluster->count > figure->widest)
        figure->widest = cluster->count;
}

/* Measured machines by their number of bars, so that the fullest gets the strongest shade. */
static size_t shade_of(const study *gathered, const summary *wanted) {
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

static legend legend_of(const chart *figure, size_t first, size_t end) {
    legend listed = {0};
    text_index seen = {0};
    for (size_t c = first; c < end; c++)
        EACH (each, figure->clusters.items[c]) {
            if (index_add(&seen, summary_series(each->of)) < listed.count)
                continue;
            series added = {each->of, colour_of(figure->gathered, each->of->variant),
                            shade_of(figure->gathered, each->of)};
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

static grid page_of(const chart *figure, size_t first, size_t end) {
    grid data = {0};
    GRID_ROW(&data, "series", "name", "colour", "shade", "published", "cluster", "instance",
             "sweep", "x", "width", "y", "low", "high", "at_least", "label", "level", "title",
             "y_title");
    legend listed = legend_of(figure, first, end);
    double width = 0.86 / fmax((double)figure->widest, 3);
    for (size_t c = first; c < end; c++) {
        double x =
            (double)(c - first + 1) - width * (double)(figure->clusters.items[c].count + 1) / 2;
        EACH (one, listed)
            EACH (each, figure->clusters.items[c]) {
                if (!in_series(each->of, one))
                    continue;
                x += width;
                GRID_ROW(&data, text_format("%td", one - listed.items + 1),
                         summary_series(each->of), text_format("%zu", one->colour),
                         text_format("%zu", one->shade), each->of->published ? "1" : "0",
                         text_format("%zu", c - first + 1), each->of->instance, each->of->sweep,
                         text_of_number(x), text_of_number(width), text_of_number(each->height),
                         text_of_number(fmin(each->low, each->height)),
                         text_of_number(fmax(each->high, each->height)), each->at_least ? "1" : "0",
                         label_of(each), text_of_number(fmax(figure->level, 0)),
                         figure->gathered->name, figure->axis);
            }
    }
    return data;
}

static void draw_pages(output *report, const chart *figure, const char *kind) {
    size_t clusters = figure->clusters.count;
    if (!clusters)
        return;
    size_t most = (size_t)fmax(fmin((double)MAX_BARS / (double)figure->widest, MAX_CLUSTERS), 1);
    size_t pages = (clusters + most - 1) / most;
    for (size_t page = 0; page < pages; page++) {
        grid data = page_of(figure, page * clusters / pages, (page + 1) * clusters / pages);
        const char *name = text_format("%s_%s", figure->gathered->stem, kind);
        output_figure(report, "bars", page ? text_format("%s_%zu", name, page + 1) : name, &data);
    }
}

void draw_bars(output *report, const study *gathered) {
    chart times = {.gathered = gathered, .axis = "solve time (ms)", .level = NAN};
    chart speedups = {.gathered = gathered, .level = 1};
    EACH (each, gathered->summaries) {
        spread seconds = each->seconds, ratio = each->speedup;
        double typical = each->published ? seconds.mean : seconds.median;
        if (typical > 0)
            add_bar(&times, (bar){each, 1000 * typical, 1000 * seconds.low, 1000 * seconds.high,
                                  each->status == HB_STATUS_TIMEOUT});
        if (ratio.median > 0) {
            add_bar(&speedups,
                    (bar){each, ratio.median, ratio.low, ratio.high, each->speedup_is_bound});
            speedups.axis =
                text_format("speed-up over %s on the same machine", each->runs.items[0]->baseline);
        }
    }
    draw_pages(report, &times, "time");
    draw_pages(report, &speedups, "speedup");
}
