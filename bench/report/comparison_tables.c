#include "report/comparison_tables.h"

#define LEAST_SHOWN_P 0.0001

static const char *rounded_p(double p_value) {
    return p_value < LEAST_SHOWN_P ? text_format("< %g", LEAST_SHOWN_P)
                                   : text_format("%#.2g", p_value);
}

const char *text_of_p_value(double p_value) {
    return text_format("p %s%s", p_value < LEAST_SHOWN_P ? "" : "= ", rounded_p(p_value));
}

static const char *shown_machine(const comparison *compared) {
    return compared->summaries[0]->names_machine ? compared->machine : "";
}

/* Friedman's test needs three solvers. */
static bool has_friedman_test(const comparison *compared) {
    return compared->solvers.count > 2;
}

static const char *conclusion_of(const comparison *compared) {
    const friedman_test *friedman = &compared->friedman;
    size_t first = 0;
    for (size_t s = 0; s < compared->solvers.count; s++)
        first = friedman->mean_ranks[s] < friedman->mean_ranks[first] ? s : first;
    size_t leaders = 0;
    for (size_t s = 0; s < compared->solvers.count; s++)
        leaders += friedman->mean_ranks[s] == friedman->mean_ranks[first];
    texts beaten = {0}, others = {0}, sentences = {0};
    for (size_t s = 0; s < compared->solvers.count; s++) {
        const pair_test *pair = pair_of(compared, first, s);
        if (pair && pair->first == first && is_significant(pair))
            APPEND(beaten, compared->solvers.items[s]);
        else if (pair)
            APPEND(others, compared->solvers.items[s]);
    }
    APPEND(sentences, text_format("By %s over %zu instances%s, %s %s the best mean rank.",
                                  name_of_measure(compared->measure), compared->instances.count,
                                  text_around(" on ", shown_machine(compared), ""),
                                  compared->solvers.items[first], leaders > 1 ? "shares" : "has"));
    if (has_friedman_test(compared))
        APPEND(sentences,
               text_format("Friedman's test %s that the solvers differ (%s, Kendall's W = %.2f).",
                           friedman->p_value < SIGNIFICANCE_LEVEL ? "shows" : "does not show",
                           text_of_p_value(friedman->p_value), friedman->concordance));
    if (beaten.count)
        APPEND(sentences, text_format("At the 5%% level, Wilcoxon's test with Holm's correction "
                                      "shows that %s is better than %s on instances like these.",
                                      compared->solvers.items[first], text_listed(beaten, "and")));
    if (others.count)
        APPEND(sentences,
               text_format("%s not show that %s is better than %s, which does not mean that they "
                           "are equally good.",
                           beaten.count
                               ? "It does"
                               : "At the 5% level, Wilcoxon's test with Holm's correction does",
                           compared->solvers.items[first], text_listed(others, "or")));
    return text_join(sentences, " ");
}

texts conclusions_of(comparisons all) {
    texts conclusions = {0};
    size_t most = 0;
    EACH (compared, all) {
        if (compared->is_tested)
            APPEND(conclusions, conclusion_of(compared));
        if (compared->solvers.count > 1 && compared->instances.count > most)
            most = compared->instances.count;
    }
    if (most && most < FEWEST_FOR_VERDICT)
        APPEND(conclusions, text_format("There is no verdict across instances: a test needs %d, "
                                        "and the solvers have %zu in common.",
                                        FEWEST_FOR_VERDICT, most));
    return conclusions;
}

grid table_of_ranks(comparisons all) {
    grid table = {0};
    GRID_ROW(&table, "measure", "machine", "solver", "mean rank");
    EACH (compared, all)
        for (size_t s = 0; compared->is_tested && s < compared->solvers.count; s++)
            GRID_ROW(&table, name_of_measure(compared->measure), shown_machine(compared),
                     compared->solvers.items[s],
                     text_format("%.2f", compared->friedman.mean_ranks[s]));
    return table;
}

grid table_of_pairs(comparisons all) {
    grid table = {0};
    GRID_ROW(&table, "measure", "machine", "solver", "against", "better on", "worse on",
             "effect size", "p", "p (Holm)", "verdict");
    EACH (compared, all)
        for (size_t i = 0; compared->is_tested && i < compared->pairs.count; i++) {
            const pair_test *pair = &compared->pairs.items[i];
            GRID_ROW(&table, name_of_measure(compared->measure), shown_machine(compared),
                     compared->solvers.items[pair->first], compared->solvers.items[pair->second],
                     text_format("%zu", pair->test.better), text_format("%zu", pair->test.worse),
                     text_format("%.2f", pair->test.effect), rounded_p(pair->test.p_value),
                     rounded_p(pair->corrected), is_significant(pair) ? "better" : "not shown");
        }
    return table;
}

static void add_tests(grid *table, const comparison *compared) {
    const char *measure = name_of_measure(compared->measure),
               *instances = text_format("%zu", compared->instances.count),
               **solvers = compared->solvers.items;
    const friedman_test *friedman = &compared->friedman;
    for (size_t s = 0; s < compared->solvers.count; s++)
        GRID_ROW(table, measure, compared->machine, instances, "mean rank", solvers[s], "",
                 text_of_unrounded(friedman->mean_ranks[s]), "", "", "");
    if (has_friedman_test(compared))
        GRID_ROW(table, measure, compared->machine, instances, "friedman", "", "",
                 text_of_unrounded(friedman->statistic), text_of_unrounded(friedman->p_value), "",
                 text_of_unrounded(friedman->concordance));
    EACH (pair, compared->pairs)
        GRID_ROW(table, measure, compared->machine, instances, "wilcoxon", solvers[pair->first],
                 solvers[pair->second], text_of_unrounded(pair->test.statistic),
                 text_of_unrounded(pair->test.p_value), text_of_unrounded(pair->corrected),
                 text_of_unrounded(pair->test.effect));
}

grid table_of_tests(comparisons all) {
    grid table = {0};
    GRID_ROW(&table, "measure", "machine", "instances", "test", "solver", "against", "statistic",
             "p", "p_holm", "effect_size");
    EACH (compared, all)
        if (compared->is_tested)
            add_tests(&table, compared);
    return table;
}

grid table_of_tested_values(comparisons all) {
    grid table = {0};
    GRID_ROW(&table, "measure", "machine", "instance", "solver", "value");
    EACH (compared, all) {
        const size_t solvers = compared->solvers.count;
        for (size_t i = 0; compared->is_tested && i < compared->instances.count * solvers; i++)
            GRID_ROW(&table, name_of_measure(compared->measure), compared->machine,
                     compared->instances.items[i / solvers], compared->solvers.items[i % solvers],
                     text_of_unrounded(compared->values[i]));
    }
    return table;
}
