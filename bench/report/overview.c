/* The figures that show all of an experiment's instances at once, however many there are. */
#include "report/chart.h"
#include "report/quality.h"
#include "report/scores.h"

#include <math.h>

/* With fewer, bars say the same more clearly. */
enum { FEWEST_INSTANCES = 5 };

enum { MAX_STEPS = 250, MAX_SCATTERS = 6, MAX_DOTS = 1500 };

/* Adds the finite values in rising order, each at its rank times `step`. */
static void add_ranked(line_chart *chart, const score *one, samples values, double step,
                       bool rank_across) {
    stats_of(values);
    while (values.count && isinf(values.items[values.count - 1]))
        values.count--;
    const summary *example = score_example(one);
    const char *name = text_format("%s%s", summary_legend(example, example->sweep),
                                   one->upper_bounds ? ", times are upper bounds" : "");
    for (size_t i = 0, stride = values.count / MAX_STEPS + 1; i < values.count; i++) {
        double rank = (double)(i + 1) * step, y = rank_across ? values.items[i] : rank;
        if (i % stride == 0 || i + 1 == values.count)
            chart_add_point(chart, name, example->colour, rank_across ? rank : values.items[i],
                            (sample_stats){.median = y, .low = y, .high = y});
    }
}

/* A clock can read 0, which no logarithmic axis or ratio can take. */
static double positive(double seconds) {
    return fmax(seconds, 1e-9);
}

static const char *solved_title(const experiment_results *gathered) {
    return gathered->summaries.items->asks == TIME_TO_PROVE ? "instances solved"
                                                            : "reference values reached";
}

static void draw_cactus(const subject *what) {
    const experiment_results *gathered = what->gathered;
    const size_t instances = results_instance_count(gathered);
    const scores all = instances >= FEWEST_INSTANCES ? scores_of(gathered) : (scores){0};
    if (all.count > MAX_SERIES) {
        output_omit(
            what->report,
            text_format("%s has too many series for a cactus plot or a profile", gathered->name));
        return;
    }
    line_chart chart =
        chart_titled(gathered->name, text_format("%s, of %zu", solved_title(gathered), instances),
                     "time allowed for each (s)");
    size_t most_solved = 0;
    EACH (one, all) {
        most_solved = one->solved > most_solved ? one->solved : most_solved;
        samples seconds = {0};
        EACH (instance, one->instances)
            APPEND(seconds, positive((*instance)->solved.median));
        add_ranked(&chart, one, seconds, 1, true);
    }
    if (most_solved >= FEWEST_INSTANCES)
        figure_save(what, "", &chart.data);
}

static const char *race_of(const summary *each) {
    const size_t mark = pool_mark();
    const char *key = kept_text(text_format("%s\n%s", each->machine, contest_of(each)));
    pool_release(mark);
    return key;
}

/* Dolan and Moré's. Ratios are to the fastest on the same machine. */
static void draw_profile(const subject *what) {
    const experiment_results *gathered = what->gathered;
    const scores all =
        results_instance_count(gathered) >= FEWEST_INSTANCES ? scores_of(gathered) : (scores){0};
    text_index contests = {0};
    samples fastest = {0};
    bool contested = false;
    EACH (one, all)
        EACH (instance, one->instances) {
            size_t number = index_add(&contests, race_of(*instance));
            contested |= number < fastest.count;
            if (number >= fastest.count)
                APPEND(fastest, INFINITY);
            fastest.items[number] =
                fmin(fastest.items[number], positive((*instance)->solved.median));
        }
    if (!contested || all.count > MAX_SERIES)
        return;
    line_chart chart = chart_titled(gathered->name,
                                    gathered->summaries.items->names_machine
                                        ? "time, as a multiple of the fastest on the same machine"
                                        : "time, as a multiple of the fastest",
                                    text_format("%s (%%)", solved_title(gathered)));
    EACH (one, all) {
        samples ratios = {0};
        EACH (instance, one->instances)
            if (isfinite((*instance)->solved.median))
                APPEND(ratios, positive((*instance)->solved.median) /
                                   fastest.items[index_find(&contests, race_of(*instance))]);
        add_ranked(&chart, one, ratios, 100 / (double)one->instances.count, false);
    }
    if (chart.series.keys.count > 1)
        figure_save(what, "", &chart.data);
}

static void draw_scatter(const subject *what, const char *variant, const char *suffix) {
    const experiment_results *gathered = what->gathered;
    LIST(const summary *) dots = {0};
    EACH (each, gathered->summaries)
        if (same(each->variant, variant) && each->gain.factor.value > 0)
            APPEND(dots, each);
    if (dots.count < FEWEST_INSTANCES)
        return;
    size_t stride = (dots.count - 1) / MAX_DOTS + 1;
    const char *title = stride > 1 ? text_format("%s (one instance in %zu)", gathered->name, stride)
                                   : gathered->name;
    grid data = {0};
    text_index series = {0};
    GRID_ROW(&data, "series", "name", "colour", "instance", "x", "y", "low", "high", "bound",
             "title", "x_title", "y_title");
    for (size_t i = 0; i < dots.count; i += stride) {
        const summary *each = dots.items[i];
        const char *label =
            text_format("%s%s%s", each->variant,
                        text_around(" on ", each->names_machine ? each->machine : "", ""),
                        text_around(" with ", each->sweep, ""));
        size_t number = index_add(&series, label);
        double x = each->gain.baseline_seconds, y = each->gain.own_seconds;
        GRID_ROW(&data, text_format("%zu", number + 1), label, text_format("%zu", each->colour),
                 each->instance, text_of_number(x), text_of_number(y), text_of_number(fmin(x, y)),
                 text_of_number(fmax(x, y)), each->gain.kind == SPEEDUP_MEASURED ? "0" : "1", title,
                 text_format("time of %s (s)", summary_row(each)->baseline),
                 text_format("time of %s (s)", variant));
    }
    if (series.keys.count <= MAX_SERIES)
        figure_save(what, suffix, &data);
}

static void draw_scatters(const subject *what) {
    if (results_instance_count(what->gathered) < FEWEST_INSTANCES)
        return;
    text_index variants = {0}, suffixes = {0};
    EACH (each, what->gathered->summaries)
        if (each->gain.factor.value > 0 && variants.keys.count < MAX_SCATTERS)
            index_add(&variants, each->variant);
    EACH (variant, variants.keys)
        draw_scatter(what, *variant, index_unique(&suffixes, text_slug(*variant)));
}

const figure_kind cactus_figure = {"cactus", "cactus", EACH_QUESTION, draw_cactus, SUMS_UP_TIMES};
const figure_kind profile_figure = {"profile", "profile", EACH_QUESTION, draw_profile};
const figure_kind scatter_figure = {"scatter", "scatter", EACH_QUESTION, draw_scatters};
