#include "report/paper_table.h"

#include "report/tables.h"

#include <math.h>

enum { INSTANCE, KNOWN, BOUND, TARGET, LEADING_COLUMNS };

typedef struct cell {
    const char *text;
    long double cost; /* the least of a line wins; NAN for a cell that cannot */
} cell;

typedef struct column_kind {
    const char *heading;
    cell (*of)(const matrix *results, const summary *each);
    const char *(*total)(const matrix *results, size_t column); /* NULL for the number of wins */
} column_kind;

static objective_direction direction_in(const matrix *results) {
    return results->gathered->problem.direction;
}

static cell best_of(const matrix *results, const summary *each) {
    if (!each->best || (!*each->best->value && !row_claims_unsatisfiable(each->best)))
        return (cell){each->best ? "none" : hb_status_name(each->status), NAN};
    return (cell){text_of_best(each),
                  direction_in(results) && results->asks == TIME_TO_REACH
                      ? -direction_in(results) * text_to_value(each->best->value)
                      : NAN};
}

static const char *with_deviation(sample_stats values, int decimals) {
    return values.count > 1
               ? text_format("%.*f \u00B1 %.*f", decimals, values.mean, decimals, values.deviation)
               : text_format("%.*f", decimals, values.mean);
}

static cell mean_value_of(const matrix *results, const summary *each) {
    enum { DIGITS = 6 };
    const sample_stats values = summary_values(each);
    if (!values.count)
        return (cell){"", NAN};
    const bool whole = values.low == floor(values.low) && values.high == floor(values.high),
               complete = values.count == each->counted.count;
    const int decimals =
        whole ? 1
              : (int)fmax(DIGITS - 1 - floor(log10(fmax(fabs(values.low), fabs(values.high)))), 1);
    return (cell){
        text_format("%s%s", with_deviation(values, decimals),
                    complete ? "" : text_format(" (%zu/%zu)", values.count, each->counted.count)),
        complete && direction_in(results) ? -direction_in(results) * values.mean : NAN};
}

static cell gap_of(const matrix *results, const summary *each) {
    const double gap =
        text_to_number(each->best_known) != 0 ? summary_mean_gap(each, direction_in(results)) : NAN;
    return (cell){text_of_gap(gap), NAN};
}

static const char *mean_gap(const matrix *results, size_t column) {
    double sum = 0;
    for (size_t line = 0; line < results->lines.count; line++) {
        const summary *each = matrix_at(results, line, column);
        sum += each && text_to_number(each->best_known) != 0
                   ? summary_mean_gap(each, direction_in(results))
                   : NAN;
    }
    return text_of_gap(sum / (double)results->lines.count);
}

static cell hits_of(const matrix *results, const summary *each) {
    const attainment *solved = matrix_attainment(results, each);
    return (cell){text_format("%zu/%zu", solved->hits, solved->seconds.count), NAN};
}

static const char *all_hits(const matrix *results, size_t column) {
    size_t hits = 0, runs = 0;
    for (size_t line = 0; line < results->lines.count; line++) {
        const summary *each = matrix_at(results, line, column);
        hits += each ? matrix_attainment(results, each)->hits : 0;
        runs += each ? matrix_attainment(results, each)->seconds.count : 0;
    }
    return text_format("%zu/%zu", hits, runs);
}

static cell time_of(const matrix *results, const summary *each) {
    const attainment *solved = matrix_attainment(results, each);
    const bool is_limit = results->asks == TIME_TO_PROVE && each->status == HB_STATUS_TIMEOUT;
    if (!isfinite(solved->median))
        return (cell){is_limit ? text_of_time(each) : each->best ? "missed" : "", NAN};
    return (cell){text_of_attainment(solved), solved->median};
}

static cell mean_time_of(const matrix *results, const summary *each) {
    (void)results;
    if (!summary_has_time(each) || each->timeouts)
        return (cell){"", NAN};
    sample_stats shown = each->seconds;
    const bool in_ms = shown.mean < 1;
    shown.mean *= in_ms ? 1000 : 1;
    shown.deviation *= in_ms ? 1000 : 1;
    const int decimals = (int)fmax(2 - floor(log10(fmax(shown.mean, 1e-3))), 0);
    return (cell){text_format("%s %s",
                              each->published ? text_format("%.6g", shown.mean)
                                              : with_deviation(shown, decimals),
                              in_ms ? "ms" : "s"),
                  NAN};
}

static const char *no_total(const matrix *results, size_t column) {
    (void)results, (void)column;
    return "";
}

static const column_kind to_reach[] = {{"best", best_of},         {"mean \u00B1 sd", mean_value_of},
                                       {"gap", gap_of, mean_gap}, {"hits", hits_of, all_hits},
                                       {"time", time_of},         {0}},
                         to_prove[] = {{"best", best_of, no_total},
                                       {"proofs", hits_of, all_hits},
                                       {"mean \u00B1 sd", mean_time_of, no_total},
                                       {"median", time_of},
                                       {0}},
                         of_published[] = {{"mean time", mean_time_of, no_total}, {0}};

static const column_kind *kinds_of(const matrix *results, size_t column) {
    return results->columns.items[column].example->published ? of_published
           : results->asks == TIME_TO_REACH                  ? to_reach
                                                             : to_prove;
}

/* How a solver was timed is named only where another's times mean something else. */
static const char *heading_of(const matrix *results, const matrix_column *column) {
    const summary *each = column->example;
    bool is_alike = !each->published;
    EACH (other, results->columns)
        is_alike =
            is_alike && (other->example->published ||
                         same(summary_row(other->example)->timing, summary_row(each)->timing));
    return text_format(
        "%s", is_alike
                  ? text_format("%s%s", matrix_column_name(column),
                                text_around(" on ", each->names_machine ? each->machine : "", ""))
                  : summary_legend(each, column->options));
}

typedef struct layout {
    grouped_table table;
    size_t width, *wins;
    long double *costs; /* of the line in hand */
} layout;

/* Rivals are the cells under the same heading. Sums of fractions may differ in their last digits.
 */
static void mark_winners(layout *made) {
    const size_t line = made->table.cells.count - 1;
    const char **headings = made->table.cells.items[0].items;
    for (size_t c = LEADING_COLUMNS; c < made->width; c++) {
        bool wins = !isnan(made->costs[c]), has_rival = false;
        for (size_t other = LEADING_COLUMNS; other < made->width; other++)
            if (other != c && same(headings[other], headings[c])) {
                has_rival = true;
                wins &= isnan(made->costs[other]) ||
                        meets_goal(MINIMISE, made->costs[c], made->costs[other]);
            }
        made->table.bold[line * made->width + c] = wins && has_rival;
        made->wins[c] += wins && has_rival;
    }
}

static void add_line(layout *made, const matrix *results, size_t line) {
    grid *cells = &made->table.cells;
    GRID_ROW(cells, results->lines.items[line], "", "", "");
    for (size_t column = 0, c = LEADING_COLUMNS; column < results->columns.count; column++) {
        const summary *each = matrix_at(results, line, column);
        for (const column_kind *kind = kinds_of(results, column); kind->heading; kind++) {
            const size_t mark = pool_mark();
            const cell own = each ? kind->of(results, each) : (cell){"", NAN};
            const char *text = kept_text(own.text);
            pool_release(mark);
            grid_add_cell(cells, text);
            made->costs[c++] = own.cost;
        }
        const char **leading = cells->items[cells->count - 1].items;
        if (each && each->best && results->asks == TIME_TO_REACH) {
            leading[KNOWN] = text_of_value(each->best_known);
            leading[BOUND] = text_of_value(each->best_bound);
            leading[TARGET] = same(each->reference, each->best_known)
                                  ? leading[TARGET]
                                  : text_of_value(each->reference);
        }
    }
    mark_winners(made);
}

static void add_totals(layout *made, const matrix *results) {
    size_t measured = 0;
    EACH (column, results->columns)
        measured += !column->example->published;
    GRID_ROW(&made->table.cells, "all", "", "", "");
    for (size_t column = 0, c = LEADING_COLUMNS; column < results->columns.count; column++)
        for (const column_kind *kind = kinds_of(results, column); kind->heading; kind++, c++)
            grid_add_cell(&made->table.cells, kind->total    ? kind->total(results, column)
                                              : measured > 1 ? text_counted(made->wins[c], "win")
                                                             : "");
    made->table.has_total = true;
}

static bool all_are_known(const matrix *results) {
    bool known = true;
    EACH (each, results->gathered->summaries)
        known &= !each->best || *each->best->known;
    return known;
}

grouped_table paper_table_of(const matrix *results) {
    layout made = {0};
    GRID_ROW(&made.table.cells, "instance",
             all_are_known(results) ? "best known" : "best known or found", "bound", "target");
    if (!results->cells || !results->lines.count)
        return made.table;
    for (const char *none = ""; made.table.groups.count < LEADING_COLUMNS;)
        APPEND(made.table.groups, none);
    for (size_t column = 0; column < results->columns.count; column++) {
        const char *heading = heading_of(results, &results->columns.items[column]);
        for (const column_kind *kind = kinds_of(results, column); kind->heading; kind++) {
            grid_add_cell(&made.table.cells, kind->heading);
            APPEND(made.table.groups, heading);
        }
    }
    made.width = made.table.groups.count;
    made.wins = pool_array(made.width, sizeof *made.wins);
    made.costs = pool_array(made.width, sizeof *made.costs);
    made.table.bold = pool_array((results->lines.count + 2) * made.width, sizeof(bool));
    for (size_t line = 0; line < results->lines.count; line++)
        add_line(&made, results, line);
    if (results->lines.count > 1)
        add_totals(&made, results);
    return made.table;
}

const char *paper_table_caption(const matrix *results) {
    return text_format(
        "%s The winner of each line is bold, and a tie is a win for all who share it.",
        results->asks == TIME_TO_REACH
            ? "For each solver: its best value, and the mean and standard deviation of its values; "
              "the gap of that mean to the best known or found; "
              "its hits, which are the runs that reached that value or the target; and the median "
              "time at which they did."
            : "For each solver: its best value, the runs that ended with a proof, the mean and "
              "standard deviation of their times, and the median.");
}
