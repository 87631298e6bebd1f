#include "run/external_timeline.h"

#include "run/line_timer.h"
#include "run/noise.h"
#include "support/numerals.h"

#include <math.h>

/* Each line on a terminal costs a solver some microseconds. */
enum { MANY_LINES = 20000 };

static const char *timeline_of(const attempt *one, timed_figure figure, const char *last,
                               double end) {
    const objective_direction direction = one->external->problem.direction,
                              improving = figure == TIMED_VALUE ? direction : -direction;
    const text_pairs arrivals =
        *last ? line_timer_load(attempt_path(one, WORK_ARRIVALS), figure) : (text_pairs){0};
    points timeline = {0};
    EACH (arrival, arrivals) {
        const bool is_last = numeral_agrees(arrival->value, last);
        if (is_last || is_better(improving, last, arrival->value))
            APPEND(timeline, (hb_point){fmin(text_to_number(arrival->key), end),
                                        text_to_number(is_last ? last : arrival->value)});
        if (is_last)
            break;
    }
    return text_of_few_points(timeline);
}

void external_add_timelines(const attempt *one, row *run) {
    const external_solver *external = one->external;
    const double end = text_to_number(run->solve_seconds);
    if (external->value)
        run->timeline = timeline_of(one, TIMED_VALUE, run->value, end);
    if (external->bound)
        run->bound_timeline = timeline_of(one, TIMED_BOUND, run->bound, end);
    if (one->end.timed_lines > MANY_LINES)
        noise_add_warning(
            run, text_format("%s printed over %d lines, each of which is passed on at once",
                             external->name, MANY_LINES));
}
