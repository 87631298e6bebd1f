/* The best value on one instance against the steps of a search, such as its generations. */
#include "report/chart.h"
#include "report/timeline.h"

#include <math.h>

enum { SAMPLES = 200 };

static void add_curve(line_chart *chart, const char *name, const summary *each) {
    LIST(points) traces = {0};
    double last = 0;
    EACH (run, each->runs) {
        points trace = text_to_points((*run)->trace);
        if (!trace.count || !row_answered(*run))
            continue;
        APPEND(traces, trace);
        last = fmax(last, trace.items[trace.count - 1].x);
    }
    const size_t steps = (size_t)fmin(last, SAMPLES);
    for (size_t i = 0; steps && i <= steps; i++) {
        double step = round(last * (double)i / (double)steps);
        samples values = {0};
        EACH (trace, traces)
            APPEND(values, timeline_at(*trace, step));
        chart_add_point(chart, name, each->colour, step, stats_of(values));
    }
}

/* NULL if it has no trace. */
static const char *step_name_of(const summary *each, const problem_type *problem) {
    if (!each->best || !*each->best->trace)
        return NULL;
    const hb_variant *variant = problem_variant_named(
        problem, *each->best->chosen_variant ? each->best->chosen_variant : each->variant);
    return variant && variant->step_name ? variant->step_name : "step";
}

/* Variants and machines that took the very same path share one curve, and its name says so. */
static line_chart chart_of_steps(const experiment_results *gathered, const char *step_name) {
    struct curve {
        const summary *first;
        text_index variants;
    };
    LIST(struct curve) curves = {0};
    text_index paths = {0};
    EACH (each, gathered->summaries) {
        const char *own = step_name_of(each, &gathered->problem);
        if (!own || !same(own, step_name))
            continue;
        texts traces = {0};
        APPEND(traces, each->sweep);
        EACH (run, each->runs)
            APPEND(traces, (*run)->trace);
        size_t place = index_add(&paths, text_join(traces, "\n"));
        if (place == curves.count)
            APPEND(curves, (struct curve){.first = each});
        index_add(&curves.items[place].variants, each->variant);
    }
    line_chart chart = chart_titled(gathered->name, step_name,
                                    text_format("best %s", gathered->problem.value_name));
    EACH (curve, curves) {
        const char *name = text_format("%s%s", text_join(curve->variants.keys, " = "),
                                       text_around(" with ", curve->first->sweep, ""));
        if (index_find(&chart.series, name) != SIZE_MAX)
            name = text_format("%s on %s", name, curve->first->machine);
        add_curve(&chart, name, curve->first);
    }
    return chart;
}

/* Steps of different kinds cannot share an axis. */
static void draw_convergence(const subject *what) {
    text_index kinds = {0};
    EACH (each, what->gathered->summaries)
        if (step_name_of(each, &what->gathered->problem))
            index_add(&kinds, step_name_of(each, &what->gathered->problem));
    EACH (kind, kinds.keys) {
        const line_chart chart = chart_of_steps(what->gathered, *kind);
        if (chart.varies && chart.series.keys.count <= MAX_SERIES)
            figure_save(what, kind == kinds.keys.items ? "" : text_slug(*kind), &chart.data);
    }
}

const figure_kind convergence_figure = {"convergence", "convergence", EACH_INSTANCE,
                                        draw_convergence};
