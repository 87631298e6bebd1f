#include "report/figures.h"

#include "support/index.h"

#include <math.h>

enum { MAX_INSTANCES_DRAWN = 50, FEW_INSTANCES = 2 };

/* In the order of the page, within each scope. */
/* clang-format off */
#define FIGURE_KINDS(X)                                                                            \
    X(time_bars)                                                                                   \
    X(speedup_bars)                                                                                \
    X(cactus)                                                                                      \
    X(profile)                                                                                     \
    X(scatter)                                                                                     \
    X(scaling)                                                                                     \
    X(targets_over_time)                                                                           \
    X(metrics_by_size)                                                                             \
    X(measures_by_option)                                                                          \
    X(convergence)                                                                                 \
    X(gap_over_time)                                                                               \
    X(best_tour)
/* clang-format on */

#define DECLARE(name) extern const figure_kind name##_figure;
FIGURE_KINDS(DECLARE)

#define ADDRESS(name) &name##_figure,
static const figure_kind *const kinds[] = {FIGURE_KINDS(ADDRESS)};

void figure_save(const subject *what, const char *suffix, const grid *data) {
    const char *name = what->kind->name;
    output_figure(
        what->report, what->kind->script,
        text_format("%s_%s%s%s", what->gathered->stem, name, *name && *suffix ? "_" : "", suffix),
        (int)what->rank, data);
}

static void find_reference(subject *what) {
    const row *best = NULL;
    EACH (each, what->gathered->summaries)
        if (each->best && *each->best->value &&
            (!best || is_better(what->gathered->problem.direction, each->best->value, best->value)))
            best = each->best;
    const bool known = best && *best->known;
    what->reference = best ? text_to_number(known ? best->known : best->value) : NAN;
    what->gap_title = text_format("gap to the best %s, %s (%%)", known ? "known" : "found",
                                  text_of_number(what->reference));
}

static void draw_scope(output *report, const experiment_results *gathered, figure_scope scope,
                       bool stands_for_all) {
    subject what = {.report = report, .gathered = gathered, .stands_for_all = stands_for_all};
    if (scope == EACH_INSTANCE)
        find_reference(&what);
    const size_t mark = pool_mark();
    for (size_t i = 0; i < COUNT(kinds) && gathered->summaries.count; i++, pool_release(mark))
        if ((what.kind = kinds[i])->scope == scope) {
            what.rank = what.kind->rank;
            what.kind->draw(&what);
        }
}

void figures_draw(output *report, const experiment_results *gathered) {
    const size_t mark = pool_mark();
    for (question asked = 0; asked < QUESTION_COUNT; asked++, pool_release(mark)) {
        const experiment_results part = results_asking(gathered, asked);
        draw_scope(report, &part, EACH_QUESTION, true);
    }
    draw_scope(report, gathered, EACH_EXPERIMENT, true);
    const size_t instances = results_instance_count(gathered);
    text_index stems = {0};
    summary *first = gathered->summaries.items, *end = first + gathered->summaries.count;
    for (size_t drawn = 0; first < end && drawn < MAX_INSTANCES_DRAWN; drawn++) {
        const experiment_results instance = {
            text_format("%s: %s", gathered->name, first->instance),
            index_unique(&stems, text_format("%s_%s", gathered->stem, text_slug(first->instance))),
            gathered->problem,
            {first, (size_t)(results_instance_end(gathered, first) - first)}};
        draw_scope(report, &instance, EACH_INSTANCE, instances <= FEW_INSTANCES);
        first += instance.summaries.count;
    }
}
