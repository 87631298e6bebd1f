#include "report/change.h"

#include "report/tables.h"

#include <math.h>

/* Too few runs give no interval, and short times jitter from one sitting to the next. */
#define ROUGH_FACTOR 2.0
#define JITTER_SECONDS 0.001

static spread values_of(const summary *each, bool only_proved) {
    samples values = {0};
    EACH (run, each->runs)
        if ((only_proved ? row_is(*run, HB_STATUS_OPTIMAL) : row_answered(*run)) && *(*run)->value)
            APPEND(values, text_to_number((*run)->value));
    return spread_of(values);
}

static bool has_failed(const summary *each) {
    bool failed = false;
    EACH (run, each->runs)
        failed |= row_failed(*run);
    return failed;
}

static const char *outcome_of(const summary *each) {
    return has_failed(each) && each->status != HB_STATUS_WRONG ? hb_status_name(HB_STATUS_ERROR)
                                                               : hb_status_name(each->status);
}

static change of_values(const char *verdict, bool is_regression, spread before, spread after) {
    return (change){verdict, is_regression, text_of_number(before.median),
                    text_of_number(after.median), ""};
}

/* Sums of fractions may differ in their last digits. False if either is NAN. */
static bool exceeds(double value, double other) {
    return value - other > 1e-12 * fabs(other);
}

static change change_in_time(const summary *before, const summary *after, double threshold) {
    bool was_bound = before->status == HB_STATUS_TIMEOUT,
         is_bound = after->status == HB_STATUS_TIMEOUT;
    if (!(before->seconds.low > 0 && after->seconds.low > 0) || (was_bound && is_bound))
        return (change){0};
    ratio slowdown = ratio_of_medians(after->times, before->times);
    change found = {.before = text_of_time(before), .after = text_of_time(after)};
    if (was_bound || is_bound) {
        /* Against a limit, every finished run must be clear of it. */
        slowdown.low = is_bound ? after->seconds.median / before->seconds.high : 0;
        slowdown.high = was_bound ? after->seconds.high / before->seconds.median : INFINITY;
        found.factor = text_format("%s %sx", is_bound ? ">" : "<", text_of_rounded(slowdown.value));
    } else {
        found.factor = text_format(isnan(slowdown.low) ? "%sx%s" : "%sx (%s)",
                                   text_of_rounded(slowdown.value), text_of_interval(slowdown));
    }
    bool rough = isnan(slowdown.low) ||
                 fabs(after->seconds.median - before->seconds.median) < JITTER_SECONDS;
    double needed = fmax(1 + threshold, rough ? ROUGH_FACTOR : 1);
    found.is_regression = fmin(slowdown.low, slowdown.value) >= needed;
    if (found.is_regression)
        found.verdict = is_bound ? "now times out" : "slower";
    else if (fmax(slowdown.high, slowdown.value) <= 1 / needed)
        found.verdict = was_bound ? "now finishes" : "faster";
    return found;
}

change change_between(const summary *before, const summary *after, const hb_problem *problem,
                      double threshold) {
    spread old = values_of(before, true), new = values_of(after, true);
    if (exceeds(new.high, old.low) || exceeds(old.high, new.low))
        return (change){CHANGED_ANSWER, true,
                        text_of_number(old.low < new.high ? old.low : old.high),
                        text_of_number(old.low < new.high ? new.high : new.low), ""};
    change status = {NULL, false, outcome_of(before), outcome_of(after), ""};
    bool skipped = before->status == HB_STATUS_SKIPPED || after->status == HB_STATUS_SKIPPED;
    if (!same(status.before, status.after) &&
        (skipped || has_failed(before) || has_failed(after))) {
        /* A skip with a peak on record is one for memory, which the variant brought on itself. */
        status.is_regression = has_failed(after) || (after->status == HB_STATUS_SKIPPED &&
                                                     *summary_row(after)->peak_host_mib);
        status.verdict = status.is_regression ? "now fails" : "other status";
        return status;
    }
    if (before->status == HB_STATUS_OPTIMAL && after->status == HB_STATUS_FEASIBLE)
        return (change){"no longer proved", true, status.before, status.after, ""};
    old = values_of(before, false), new = values_of(after, false);
    bool comparable = (old.count >= FEWEST_FOR_INTERVAL && new.count >= FEWEST_FOR_INTERVAL) ||
                      (before->status == HB_STATUS_FEASIBLE && after->status == HB_STATUS_FEASIBLE);
    bool rose = comparable && exceeds(new.low, old.high),
         fell = comparable && exceeds(old.low, new.high);
    change timed = change_in_time(before, after, threshold);
    if (timed.is_regression || !(rose || fell))
        return timed;
    return rose == problem->maximises ? of_values("better answers", false, old, new)
                                      : of_values("worse answers", true, old, new);
}
