#include "results/row.h"

#include <math.h>

#define COLUMN(name, traits) {#name, traits},
const csv_column row_columns[ROW_COLUMN_COUNT] = {ROW_COLUMNS(COLUMN)};

row row_blank(void) {
    row blank;
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        blank.cells[c] = "";
    return blank;
}

bool row_is_heuristic(const row *run) {
    const hb_problem *problem = hb_problem_find(run->problem, NULL);
    const hb_variant *variant =
        problem ? hb_variant_find(problem, run->chosen_variant, NULL) : NULL;
    return variant && !(variant->flags & HB_VARIANT_EXACT);
}

bool row_aims_at_known(const row *run) {
    const char *target = text_pair_value(run->options, "target");
    return target && same(target, KNOWN_TARGET);
}

void row_reject(row *run, hb_status status, const char *reason) {
    run->status = hb_status_name(status);
    run->reason = reason;
}

const char *text_of_points(points line) {
    texts pairs = {0};
    EACH (point, line)
        APPEND(pairs, text_format("%.13g=%.13g", point->x, point->y));
    return text_join(pairs, " ");
}

points text_to_points(const char *text) {
    points line = {0};
    text_pairs pairs = text_to_pairs(text);
    EACH (pair, pairs) {
        hb_point point = {text_to_number(pair->key), text_to_number(pair->value)};
        if (!isnan(point.x) && !isnan(point.y))
            APPEND(line, point);
    }
    return line;
}
