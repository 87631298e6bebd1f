#include "report/quality.h"

#include <math.h>

double gap_between(const hb_problem *problem, double value, double reference) {
    double worse = problem->maximises ? reference - value : value - reference;
    return reference != 0 ? 100 * worse / fabs(reference) : NAN;
}

/* A timeline keeps 13 digits. */
static bool meets(const hb_problem *problem, double value, double goal) {
    return (problem->maximises ? goal - value : value - goal) <= 1e-12 * fabs(goal);
}

/* A run with a target ends there, so its whole time counts. */
static double seconds_to(const hb_problem *problem, const row *run, double goal) {
    if (!meets(problem, text_to_number(run->value), goal))
        return INFINITY;
    points timeline = text_to_points(*run->target ? "" : run->timeline);
    EACH (point, timeline)
        if (meets(problem, point->y, goal))
            return point->x;
    return text_to_number(run->solve_seconds);
}

quality quality_of(const summary *each, const hb_problem *problem) {
    samples gaps = {0}, seconds = {0};
    quality found = {0};
    EACH (listed, each->runs) {
        const row *run = *listed;
        double goal = text_to_number(*run->target ? run->target : run->known);
        if (!each->best || !row_answered(run) || isnan(goal) ||
            (!*run->target && !row_is_heuristic(run)))
            continue;
        double gap = gap_between(problem, text_to_number(run->value), text_to_number(run->known));
        if (!isnan(gap))
            APPEND(gaps, gap);
        APPEND(seconds, seconds_to(problem, run, goal));
        found.hits += isfinite(seconds.items[found.runs++]) != 0;
    }
    found.gap = spread_of(gaps);
    found.seconds = spread_of(seconds).median;
    return found;
}
