#include "report/matrix.h"

#include "report/quality.h"
#include "support/index.h"

#include <math.h>

typedef struct labels {
    const char *line, *options, *column;
} labels;

static labels labels_of(const summary *each, const hb_problem *library) {
    const size_t mark = pool_mark();
    const text_pairs sweep = text_to_pairs(each->sweep);
    const char *reading = "", *others = "";
    EACH (pair, sweep)
        if (hb_option_find(library, NULL, pair->key, NULL) &&
            !hb_option_find(NULL, NULL, pair->key, NULL))
            reading = text_with_pair(reading, pair->key, pair->value);
        else
            others = text_with_pair(others, pair->key, pair->value);
    const labels found = {
        kept_text(text_format("%s%s", each->instance, text_around(" ", reading, ""))),
        kept_text(others), kept_text(text_format("%s\n%s", summary_series(each), others))};
    pool_release(mark);
    return found;
}

static bool belongs(const summary *each, const char *machine) {
    if (each->published)
        return !machine && summary_has_time(each);
    return (each->status != HB_STATUS_SKIPPED || each->failures) &&
           (!machine || same(each->machine, machine));
}

matrix matrix_of(const experiment_results *gathered, const char *machine) {
    matrix table = {gathered, TIME_TO_PROVE};
    text_index lines = {0}, columns = {0};
    for (int published = 0; published <= 1; published++)
        EACH (each, gathered->summaries) {
            if (each->published != published || !belongs(each, machine))
                continue;
            const labels own = labels_of(each, gathered->problem.library);
            index_add(&lines, own.line);
            if (index_add(&columns, own.column) == table.columns.count)
                APPEND(table.columns, (matrix_column){each, own.options});
            table.asks = each->asks == TIME_TO_REACH ? TIME_TO_REACH : table.asks;
        }
    table.lines = lines.keys;
    if (table.columns.count > MOST_COLUMNS)
        return table;
    table.cells = pool_array(table.lines.count * table.columns.count, sizeof(const summary *));
    EACH (each, gathered->summaries)
        if (belongs(each, machine)) {
            const labels own = labels_of(each, gathered->problem.library);
            table.cells[index_find(&lines, own.line) * table.columns.count +
                        index_find(&columns, own.column)] = each;
        }
    return table;
}

const char *matrix_column_name(const matrix_column *column) {
    return text_format("%s%s", column->example->variant, text_around(" (", column->options, ")"));
}

sample_stats summary_values(const summary *each) {
    const size_t mark = pool_mark();
    samples values = {0};
    EACH (run, each->counted)
        if (each->best && row_answered(*run) && *(*run)->value)
            APPEND(values, text_to_number((*run)->value));
    const sample_stats found = stats_of(values);
    pool_release(mark);
    return found;
}

double summary_mean_gap(const summary *each, objective_direction direction) {
    const sample_stats values = summary_values(each);
    const double best = text_to_number(each->best_known);
    if (!values.count || values.count < each->counted.count)
        return INFINITY;
    if (meets_goal(UNKNOWN_DIRECTION, values.mean, best))
        return 0;
    return best == 0 ? -100 * direction * values.mean : gap_between(direction, values.mean, best);
}
