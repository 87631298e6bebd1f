/* How good the answers were at each moment: on one instance, and over all of them. */
#include "report/chart.h"
#include "report/quality.h"
#include "report/scores.h"
#include "report/timeline.h"

#include <math.h>

enum { SAMPLES = 200 };

/* Where every run is a proof within this time, the times say it all. */
#define LONG_PROOF_SECONDS 0.1

/* Times are drawn on a logarithmic axis, and timelines have no finer ones. */
#define EARLIEST_SECONDS 1e-6

/* Each instance has a target at each of these gaps, in per cent. */
static const double target_gaps[] = {0, 0.01, 0.1, 0.3, 1, 3, 10, 30};

static bool is_worth_following(const experiment_results *gathered) {
    bool worth = false;
    EACH (each, gathered->summaries)
        worth |= each->best && (each->asks == TIME_TO_REACH || each->timeouts ||
                                each->seconds.median >= LONG_PROOF_SECONDS);
    return worth && gathered->problem.direction;
}

static double last_moment(const experiment_results *gathered) {
    double last = EARLIEST_SECONDS;
    EACH (each, gathered->summaries)
        last = fmax(last, each->seconds.high);
    return last * 1.001;
}

/* The times at which the share of the targets is drawn, evenly spread on a logarithmic axis. */
typedef struct time_axis {
    double first, last;
} time_axis;

static time_axis time_axis_of(const experiment_results *gathered) {
    time_axis axis = {.last = last_moment(gathered)};
    axis.first = axis.last;
    const size_t mark = pool_mark();
    EACH (each, gathered->summaries)
        for (size_t i = 0; i < each->counted.count; i++, pool_release(mark)) {
            const points timeline = timeline_of_run(each->counted.items[i]);
            axis.first = timeline.count ? fmin(axis.first, timeline.items[0].x) : axis.first;
        }
    axis.first = fmax(axis.first, EARLIEST_SECONDS) / 1.15;
    return axis;
}

/* From when every run has an answer. A solver keeps its answer after it has ended. */
static void add_gap(line_chart *chart, const subject *what, const summary *each, double last) {
    const objective_direction direction = what->gathered->problem.direction;
    LIST(points) timelines = {0};
    double first = EARLIEST_SECONDS;
    EACH (run, each->counted) {
        const points timeline = timeline_of_run(*run);
        if (!timeline.count)
            continue;
        APPEND(timelines, timeline);
        first = fmax(first, timeline.items[0].x);
    }
    const samples gaps = {pool_array(timelines.count, sizeof(double)), timelines.count};
    for (size_t i = 0; timelines.count && i <= SAMPLES; i++) {
        const double seconds = first * pow(fmax(last / first, 1.15), (double)i / SAMPLES);
        for (size_t t = 0; t < timelines.count; t++) {
            const double value = timeline_at(timelines.items[t], seconds);
            gaps.items[t] = what->reference == 0 ? 0 - direction * value
                                                 : gap_between(direction, value, what->reference);
        }
        chart_add_point(chart, summary_legend(each, each->sweep), each->colour, seconds,
                        stats_of(gaps));
    }
}

static void draw_gap(const subject *what) {
    const experiment_results *gathered = what->gathered;
    if (!is_worth_following(gathered) || isnan(what->reference) ||
        gathered->summaries.count > MAX_SERIES)
        return;
    line_chart chart = chart_titled(
        gathered->name, "time (s)",
        what->reference == 0 ? text_format("%s, from the best of 0", gathered->problem.value_name)
                             : what->gap_title);
    const double last = last_moment(gathered);
    EACH (each, gathered->summaries)
        if (each->best)
            add_gap(&chart, what, each, last);
    if (chart.varies)
        figure_save(what, "", &chart.data);
}

/* Counts each target of the run under the first of the sampled times by which it was reached. */
static void count_targets(const summary *each, const row *run, objective_direction direction,
                          time_axis axis, double *counts) {
    const size_t mark = pool_mark();
    const points timeline = timeline_of_run(run);
    const double best = text_to_number(each->best_known);
    size_t left = COUNT(target_gaps);
    EACH (point, timeline)
        for (; left && meets_goal(direction, point->y,
                                  best - direction * fabs(best) * target_gaps[left - 1] / 100);
             left--) {
            const double place = log(point->x / axis.first) / log(axis.last / axis.first);
            counts[(size_t)ceil(SAMPLES * fmin(fmax(place, 0), 1))]++;
        }
    pool_release(mark);
}

static void add_targets(line_chart *chart, const experiment_results *gathered, const score *one,
                        time_axis axis) {
    double shares[SAMPLES + 1] = {0};
    EACH (instance, one->instances) {
        const summary *each = *instance;
        const size_t targets = each->counted.count * COUNT(target_gaps);
        double counts[SAMPLES + 1] = {0}, reached = 0;
        for (size_t i = 0; each->best && i < each->counted.count; i++)
            count_targets(each, each->counted.items[i], gathered->problem.direction, axis, counts);
        for (size_t i = 0; i <= SAMPLES; i++)
            shares[i] += (reached += counts[i]) / (double)targets;
    }
    const summary *example = score_example(one);
    const char *name = text_format(
        "%s%s", summary_legend(example, example->sweep),
        one->complete ? "" : text_format(", %s", text_counted(one->instances.count, "instance")));
    for (size_t i = 0; i <= SAMPLES; i++) {
        const double share = 100 * shares[i] / (double)one->instances.count;
        /* Only the corners, since a dashed line starts its pattern afresh at each point. */
        if (i == SAMPLES || (shares[i] > 0 ? !i || shares[i] != shares[i - 1] : shares[i + 1] > 0))
            chart_add_point(chart, name, example->colour,
                            axis.first * pow(axis.last / axis.first, (double)i / SAMPLES),
                            (sample_stats){.median = share, .low = share, .high = share});
    }
}

/* The empirical distribution of the times to targets, as COCO and IOHanalyzer draw it. */
static void draw_targets(const subject *what) {
    const experiment_results *gathered = what->gathered;
    const scores all = is_worth_following(gathered) ? scores_of(gathered) : (scores){0};
    if (all.count > MAX_SERIES) {
        output_omit(what->report,
                    text_format("%s has too many series for its anytime figures", gathered->name));
        return;
    }
    line_chart chart =
        chart_titled(text_format("%s: targets from 30%% down to 0%% off the best", gathered->name),
                     "time (s)", "share of the targets reached (%)");
    const time_axis axis = time_axis_of(gathered);
    bool has_heuristic = false;
    EACH (one, all) {
        add_targets(&chart, gathered, one, axis);
        has_heuristic |= score_example(one)->asks == TIME_TO_REACH;
    }
    subject own = *what;
    own.rank = has_heuristic ? own.rank : SHOWS_A_DETAIL;
    if (chart.varies)
        figure_save(&own, "", &chart.data);
}

const figure_kind gap_over_time_figure = {"gap", "gap", EACH_INSTANCE, draw_gap};
const figure_kind targets_over_time_figure = {"targets", "targets", EACH_EXPERIMENT, draw_targets,
                                              SUMS_UP_QUALITY};
