#include "report/speedup.h"

#include "support/index.h"

#define EQUAL_WORK "equal work"
#define TIME_TO_TARGET "time to target"
#define EQUAL_QUALITY "whole runs, equal quality"

static speedup bound_from(double base_seconds, double own_seconds, bool at_least,
                          const char *basis) {
    return (speedup){{base_seconds / own_seconds, NAN, NAN},
                     at_least ? SPEEDUP_AT_LEAST : SPEEDUP_AT_MOST,
                     basis,
                     base_seconds,
                     own_seconds};
}

/* A resample could have a run at its median that never ended, so any such run forbids an
 * interval. */
static speedup measured_from(samples base, samples own, bool all_ended, const char *basis) {
    if (!(own.items[0] > 0))
        return NO_SPEEDUP;
    const ratio factor = all_ended ? ratio_of_medians(base, own)
                                   : (ratio){median_of(base) / median_of(own), NAN, NAN};
    return (speedup){factor, SPEEDUP_MEASURED, basis, median_of(base), median_of(own)};
}

static speedup of_whole_runs(const summary *base, const summary *each, const char *basis) {
    return measured_from(base->times, each->times, !base->timeouts && !each->timeouts, basis);
}

static speedup of_proofs(const summary *base, const summary *each) {
    const bool base_stopped = base->status == HB_STATUS_TIMEOUT,
               own_stopped = each->status == HB_STATUS_TIMEOUT;
    if (base_stopped != own_stopped)
        return bound_from(base->seconds.median, each->seconds.median, base_stopped, "");
    return !base_stopped && base->status == each->status ? of_whole_runs(base, each, "")
                                                         : NO_SPEEDUP;
}

static const char *work_of(const row *run) {
    return text_format("%s %s %s", run->seed, run->nodes, run->value);
}

/* Seed for seed, the same count of nodes gave the same value: one search, run in two ways. */
static bool did_equal_work(const summary *base, const summary *each) {
    const size_t mark = pool_mark();
    text_index done = {0};
    bool equal = !base->timeouts && !each->timeouts && base->times.count == each->times.count;
    EACH (run, base->runs)
        if (row_answered(*run))
            index_add(&done, work_of(*run));
    EACH (run, each->runs)
        equal &= !row_answered(*run) || (text_to_number((*run)->nodes) > 0 &&
                                         index_find(&done, work_of(*run)) != SIZE_MAX);
    pool_release(mark);
    return equal;
}

static double median_value(const summary *each) {
    const size_t mark = pool_mark();
    samples values = {0};
    EACH (run, each->runs)
        if (row_answered(*run) && *(*run)->value)
            APPEND(values, text_to_number((*run)->value));
    const double median = stats_of(values).median;
    pool_release(mark);
    return median;
}

static speedup of_heuristics(const summary *base, const summary *each) {
    const attainment *theirs = &base->solved, *own = &each->solved;
    const bool base_hit = isfinite(theirs->median), own_hit = isfinite(own->median),
               base_stopped = base->status == HB_STATUS_TIMEOUT,
               own_stopped = each->status == HB_STATUS_TIMEOUT;
    if (did_equal_work(base, each))
        return of_whole_runs(base, each, EQUAL_WORK);
    if (text_to_value(base->reference) != text_to_value(each->reference))
        return NO_SPEEDUP;
    if (base_hit && own_hit && !theirs->upper_bound && !own->upper_bound)
        return measured_from(theirs->seconds, own->seconds,
                             theirs->hits == theirs->seconds.count &&
                                 own->hits == own->seconds.count,
                             TIME_TO_TARGET);
    if (!base_stopped && !own_stopped &&
        ((base_hit && own_hit) || median_value(base) == median_value(each)))
        return of_whole_runs(base, each, EQUAL_QUALITY);
    /* One that stopped by itself, short of the target, might never have got there. */
    if (own_hit && !base_hit && base_stopped && own->median > 0)
        return bound_from(base->seconds.median, own->median, true, TIME_TO_TARGET);
    if (base_hit && !own_hit && own_stopped)
        return bound_from(theirs->median, each->seconds.median, false, TIME_TO_TARGET);
    return NO_SPEEDUP;
}

speedup speedup_over(const summary *base, const summary *each) {
    if (!base->best || !each->best || !(each->seconds.low > 0) || base->asks != each->asks)
        return NO_SPEEDUP;
    return each->asks == TIME_TO_PROVE ? of_proofs(base, each) : of_heuristics(base, each);
}

/* Two variants may have different defaults for an option of one name. Where each was run in just
 * one way, that is the comparison which the experiment asked for. */
static bool is_only_setting(const summary *own, const summary *first, const summary *end) {
    for (const summary *other = first; other < end; other++)
        if (other != own && same(other->variant, own->variant) &&
            same(other->machine, own->machine) && same(other->sweep, own->sweep))
            return false;
    return !row_is_superseded(summary_row(own));
}

static bool is_baseline_for(const summary *base, const summary *each, const summary *first,
                            const summary *end) {
    const row *theirs = summary_row(base), *own = summary_row(each);
    if (!same(base->variant, own->baseline) || !same(base->machine, each->machine) ||
        !summary_has_time(base) || !same(theirs->checksum, own->checksum) ||
        !options_agree(theirs->sweep, own->sweep))
        return false;
    if (!options_agree(theirs->options, own->options) &&
        !(same(base->source, each->source) && is_only_setting(base, first, end) &&
          is_only_setting(each, first, end)))
        return false;
    /* Of a baseline with an axis of its own, no one point is the reference. */
    size_t mark = pool_mark();
    text_pairs axes = text_to_pairs(theirs->sweep);
    bool shared = true;
    EACH (axis, axes)
        shared &=
            text_pair_value(own->sweep, axis->key) || text_pair_value(own->options, axis->key);
    pool_release(mark);
    return shared;
}

/* Of several builds of the baseline, the current one counts, or else the latest. */
static const summary *baseline_of(const summary *each, const summary *first, const summary *end) {
    const summary *found = NULL;
    if (!each->best || same(each->variant, each->best->baseline))
        return NULL;
    for (const summary *base = first; base < end; base++)
        if (is_baseline_for(base, each, first, end) &&
            (!found || row_is_superseded(found->best) || !row_is_superseded(base->best)))
            found = base;
    return found;
}

void find_speedups(experiment_results *gathered) {
    const summary *first = NULL, *end = gathered->summaries.items;
    EACH (each, gathered->summaries) {
        if (each == end)
            end = results_instance_end(gathered, first = each);
        const summary *base = baseline_of(each, first, end);
        each->gain = base ? speedup_over(base, each) : NO_SPEEDUP;
    }
}
