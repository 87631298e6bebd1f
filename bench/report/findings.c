#include "report/findings.h"

#include "report/comparison_tables.h"
#include "report/tables.h"

#include <math.h>

enum { MOST_MACHINES = 3 };

/* Times that differ by a smaller factor are called the same. */
#define NOTICEABLE_FACTOR 1.05

/* One solver over a comparison's instances. */
typedef struct standing {
    size_t solver;
    const char *name;
    size_t solved, hits, runs, unanswered;
    double gap;      /* the mean over the instances on which every run answered */
    double longest;  /* of its times to solve */
    double slowness; /* the sum of their logarithms */
} standing;

static const summary *summary_at(const comparison *compared, size_t instance, size_t solver) {
    return compared->summaries[instance * compared->solvers.count + solver];
}

static const attainment *attainment_at(const comparison *compared, size_t instance, size_t solver) {
    const summary *each = summary_at(compared, instance, solver);
    return compared->measure == BY_GAP ? &each->reached : &each->solved;
}

static standing standing_of(const comparison *compared, size_t solver,
                            objective_direction direction) {
    standing own = {solver, compared->solvers.items[solver]};
    for (size_t i = 0; i < compared->instances.count; i++) {
        const attainment *solved = attainment_at(compared, i, solver);
        const double gap = compared->measure == BY_GAP
                               ? summary_mean_gap(summary_at(compared, i, solver), direction)
                               : 0;
        own.hits += solved->hits;
        own.runs += solved->seconds.count;
        own.unanswered += isfinite(gap) == 0;
        own.gap += isfinite(gap) ? gap : 0;
        if (isfinite(solved->median)) {
            own.solved++;
            own.longest = fmax(own.longest, solved->median);
            own.slowness += log(fmax(solved->median, 1e-9));
        }
    }
    own.gap /= (double)(compared->instances.count - own.unanswered);
    return own;
}

static bool is_ahead(const standing *a, const standing *b) {
    if (a->unanswered != b->unanswered)
        return a->unanswered < b->unanswered;
    if (a->gap != b->gap)
        return a->gap < b->gap;
    return a->solved != b->solved ? a->solved > b->solved : a->slowness < b->slowness;
}

static const char *achievement_of(const comparison *compared, const standing *own) {
    const size_t instances = compared->instances.count;
    if (compared->measure != BY_GAP)
        return text_format("proved %zu of %s", own->solved, text_counted(instances, "instance"));
    if (own->unanswered)
        return text_format("lacked an answer on %zu of %s", own->unanswered,
                           text_counted(instances, "instance"));
    return text_format("had a mean gap of %s and reached the reference value in %zu of %s",
                       text_of_gap(own->gap), own->hits, text_counted(own->runs, "run"));
}

/* "" where the times are upper bounds, or the two solved no instance in common. */
static const char *sentence_on_speed(const comparison *compared, const standing *first,
                                     const standing *second) {
    double logarithms = 0, common = 0;
    for (size_t i = 0; i < compared->instances.count; i++) {
        const attainment *a = attainment_at(compared, i, first->solver),
                         *b = attainment_at(compared, i, second->solver);
        if (a->upper_bound || b->upper_bound)
            return "";
        if (isfinite(a->median + b->median) && a->median > 0 && b->median > 0)
            logarithms += log(b->median / a->median), common++;
    }
    if (common == 0)
        return "";
    const double factor = exp(fabs(logarithms) / common);
    if (factor < NOTICEABLE_FACTOR)
        return " Where both succeeded, they took about the same time.";
    return text_format(" Where both succeeded, %s was %s times as fast%s.",
                       (logarithms > 0 ? first : second)->name, text_of_rounded(factor),
                       common > 1 ? " in geometric mean" : "");
}

static const char *sentence_on_test(const comparison *compared, const standing *first,
                                    const standing *second) {
    const pair_test *pair = pair_of(compared, first->solver, second->solver);
    if (!pair)
        return text_format(" With %s, this says little about others.",
                           text_counted(compared->instances.count, "instance"));
    if (!pair->test.better)
        return "";
    if (!is_significant(pair))
        return text_format(" Their difference in %s is not significant.",
                           name_of_measure(compared->measure));
    return text_format(" By %s, %s is significantly better (%s).",
                       name_of_measure(compared->measure), compared->solvers.items[pair->first],
                       text_of_p_value(pair->corrected));
}

static const char *finding_of(const comparison *compared, objective_direction direction) {
    standing first = standing_of(compared, 0, direction), second = {0};
    for (size_t s = 1; s < compared->solvers.count; s++) {
        const standing own = standing_of(compared, s, direction);
        if (is_ahead(&own, &first))
            second = first, first = own;
        else if (!second.name || is_ahead(&own, &second))
            second = own;
    }
    const char *place =
        compared->summaries[0]->names_machine ? text_format("On %s, ", compared->machine) : "";
    const char *achieved = achievement_of(compared, &first);
    if (!second.name)
        return text_format("%s%s %s%s.", place, first.name, achieved,
                           first.solved && compared->measure != BY_GAP
                               ? text_format(", in at most %s", text_of_duration(first.longest))
                               : "");
    const char *both = same(achieved, achievement_of(compared, &second))
                           ? text_format("%s and %s each %s", first.name, second.name, achieved)
                           : text_format("%s %s, while %s %s", first.name, achieved, second.name,
                                         achievement_of(compared, &second));
    return text_format("%s%s.%s%s%s", place, both,
                       compared->solvers.count > 2
                           ? text_format(" They are the best two of %zu.", compared->solvers.count)
                           : "",
                       sentence_on_speed(compared, &first, &second),
                       sentence_on_test(compared, &first, &second));
}

texts findings_of(const experiment_results *gathered, comparisons all) {
    texts findings = {0};
    EACH (compared, all)
        if (findings.count < MOST_MACHINES &&
            (compared == all.items || !same(compared->machine, compared[-1].machine)))
            APPEND(findings, finding_of(compared, gathered->problem.direction));
    size_t runs = 0, failures = 0;
    EACH (each, gathered->summaries) {
        runs += each->runs.count;
        failures += each->failures;
    }
    if (!findings.count)
        APPEND(findings, "No solvers are ranked here, since none ran or there are too many. The "
                         "tables below have the details.");
    if (failures)
        APPEND(findings, text_format("%zu of %s failed or gave a wrong answer.", failures,
                                     text_counted(runs, "run")));
    return findings;
}
