#include "report/timeline.h"

#include <math.h>

points timeline_of_run(const row *run) {
    const double value = text_to_number(run->value);
    if (!row_answered(run) || isnan(value))
        return (points){0};
    points timeline = text_to_points(run->timeline);
    if (!timeline.count ||
        !meets_goal(UNKNOWN_DIRECTION, timeline.items[timeline.count - 1].y, value))
        APPEND(timeline, (hb_point){text_to_number(run->solve_seconds), value});
    return timeline;
}

double timeline_at(points timeline, double x) {
    double value = timeline.items[0].y;
    EACH (point, timeline)
        if (point->x <= x)
            value = point->y;
    return value;
}

static double primal_gap(objective_direction direction, double value, double best) {
    if (meets_goal(direction, value, best))
        return 0;
    return value * best < 0 ? 1 : fabs(value - best) / fmax(fabs(value), fabs(best));
}

double primal_integral(const summary *each, objective_direction direction) {
    const size_t mark = pool_mark();
    const double limit = summary_limit(each), best = text_to_number(each->best_known);
    double total = 0;
    EACH (run, each->counted) {
        const points timeline = each->best ? timeline_of_run(*run) : (points){0};
        double gap = 1, since = 0;
        EACH (point, timeline) {
            const double now = fmax(fmin(point->x, limit), since);
            total += gap * (now - since);
            gap = primal_gap(direction, point->y, best);
            since = now;
        }
        total += gap * (limit - since);
    }
    pool_release(mark);
    return direction ? total / (double)each->counted.count : NAN;
}
