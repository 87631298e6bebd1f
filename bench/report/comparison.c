#include "report/comparison.h"

#include "support/index.h"

#include <math.h>

const char *name_of_measure(compared_measure measure) {
    return measure == BY_GAP             ? "mean gap"
           : measure == BY_TIME_TO_REACH ? "time to target"
                                         : "time to prove";
}

bool is_significant(const pair_test *pair) {
    return pair->corrected < SIGNIFICANCE_LEVEL &&
           pair->test.better + pair->test.worse >= FEWEST_FOR_VERDICT;
}

const pair_test *pair_of(const comparison *compared, size_t one, size_t other) {
    EACH (pair, compared->pairs)
        if ((pair->first == one && pair->second == other) ||
            (pair->first == other && pair->second == one))
            return pair;
    return NULL;
}

/* A solver that ran on few instances would leave the others too few in common. Times that are only
 * upper bounds cannot be ranked. */
static bool takes_part(const matrix *table, size_t column, compared_measure measure) {
    size_t lines = 0;
    bool has_upper_bound = false;
    for (size_t line = 0; line < table->lines.count; line++) {
        const summary *each = matrix_at(table, line, column);
        lines += each != NULL;
        has_upper_bound |= each && each->reached.upper_bound;
    }
    return 2 * lines > table->lines.count &&
           (measure == BY_TIME_TO_PROVE
                ? table->columns.items[column].example->asks == TIME_TO_PROVE
                : measure == BY_GAP || !has_upper_bound);
}

/* To the digits that the files have, so that their reader gets the same ties. */
static double as_written(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    return text_to_number(text);
}

static void fill_values(comparison *compared, objective_direction direction) {
    const size_t count = compared->instances.count * compared->solvers.count;
    const bool by_gap = compared->measure == BY_GAP;
    double *values = compared->values = pool_array(count, sizeof *values), worst = 0;
    for (size_t i = 0; i < count; i++) {
        const summary *each = compared->summaries[i];
        values[i] = by_gap                                  ? summary_mean_gap(each, direction)
                    : compared->measure == BY_TIME_TO_REACH ? each->reached.median
                                                            : each->solved.median;
        worst = fmax(worst, isfinite(values[i]) ? values[i] : by_gap ? 0 : summary_limit(each));
    }
    for (size_t i = 0; i < count; i++) {
        const double value = isfinite(values[i]) ? values[i] : by_gap ? 2 * worst + 100 : 2 * worst;
        values[i] = as_written(by_gap ? value : log10(fmax(value, 1e-9)));
    }
}

static void test_pairs(comparison *compared) {
    const size_t solvers = compared->solvers.count;
    const samples differences = {pool_array(compared->instances.count, sizeof(double)),
                                 compared->instances.count};
    samples p_values = {0};
    for (size_t a = 0; a < solvers; a++)
        for (size_t b = a + 1; b < solvers; b++) {
            for (size_t i = 0; i < differences.count; i++)
                differences.items[i] =
                    compared->values[i * solvers + a] - compared->values[i * solvers + b];
            const signed_rank_test test = wilcoxon_test(differences),
                                   turned = {test.worse, test.better, test.statistic, test.p_value,
                                             -test.effect};
            APPEND(compared->pairs,
                   test.effect < 0 ? (pair_test){b, a, turned} : (pair_test){a, b, test});
            APPEND(p_values, test.p_value);
            compared->is_tested |= test.better + test.worse > 0;
        }
    holm_correct(p_values);
    for (size_t i = 0; i < p_values.count; i++)
        compared->pairs.items[i].corrected = p_values.items[i];
}

static comparison compare(const matrix *table, const char *machine, compared_measure measure) {
    comparison compared = {measure, machine};
    LIST(size_t) columns = {0};
    for (size_t c = 0; c < table->columns.count; c++)
        if (takes_part(table, c, measure)) {
            APPEND(columns, c);
            APPEND(compared.solvers, matrix_column_name(&table->columns.items[c]));
        }
    compared.summaries = pool_array(table->lines.count * columns.count, sizeof(const summary *));
    for (size_t line = 0; line < table->lines.count; line++) {
        const summary **own = compared.summaries + compared.instances.count * columns.count;
        bool complete = columns.count > 0;
        for (size_t i = 0; i < columns.count; i++)
            complete &= (own[i] = matrix_at(table, line, columns.items[i])) != NULL;
        if (complete)
            APPEND(compared.instances, table->lines.items[line]);
    }
    fill_values(&compared, table->gathered->problem.direction);
    if (compared.instances.count >= FEWEST_FOR_VERDICT)
        test_pairs(&compared);
    if (compared.is_tested)
        compared.friedman =
            friedman_test_of(compared.values, compared.instances.count, columns.count);
    return compared;
}

static void add_machine(comparisons *all, const experiment_results *gathered, const char *machine) {
    const matrix table = matrix_of(gathered, machine);
    const bool asks_to_reach = table.asks == TIME_TO_REACH && gathered->problem.direction;
    for (compared_measure measure = asks_to_reach ? BY_GAP : BY_TIME_TO_PROVE;
         table.cells && measure <= BY_TIME_TO_PROVE; measure++) {
        const comparison compared = compare(&table, machine, measure);
        if (compared.instances.count)
            APPEND(*all, compared);
    }
}

comparisons comparisons_of(const experiment_results *gathered) {
    comparisons all = {0};
    text_index machines = {0};
    EACH (each, gathered->summaries)
        if (!each->published)
            index_add(&machines, each->machine);
    for (int reference = 0; reference <= 1; reference++)
        EACH (machine, machines.keys)
            if (store_is_reference(*machine) == reference)
                add_machine(&all, gathered, *machine);
    return all;
}
