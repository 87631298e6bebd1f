/* The drawing of an instance's best solution. */
#include "report/figures.h"

static void draw_best(const subject *what) {
    const problem_type *problem = &what->gathered->problem;
    const summary *winner = NULL;
    EACH (each, what->gathered->summaries) {
        if (!each->best || !*each->best->drawing)
            continue;
        if (!winner || is_better(problem->direction, each->best->value, winner->best->value))
            winner = each;
    }
    if (!winner)
        return;
    const row *run = winner->best;
    const char *title =
        text_format("%s: %s %s%s", winner->instance, problem->value_name, run->value,
                    *run->known ? text_format(" (best known %s)", run->known) : "");
    grid data = {0};
    GRID_ROW(&data, "x", "y", "title", "x_title");
    points line = text_to_points(run->drawing);
    const char *credit =
        text_format("%s with seed=%s %s", winner->variant, run->seed, winner->sweep);
    if ((double)line.count < winner->size)
        credit = text_format("%s (a sketch through %zu of the %s)", credit, line.count,
                             problem->size_unit);
    EACH (point, line)
        GRID_ROW(&data, text_of_number(point->x), text_of_number(point->y), title, credit);
    figure_save(what, "", &data);
}

const figure_kind best_tour_figure = {"best", "tour", EACH_INSTANCE, draw_best};
