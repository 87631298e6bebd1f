#include "report/chart.h"

line_chart chart_titled(const char *title, const char *x_title, const char *y_title) {
    line_chart chart = {.title = title, .x_title = x_title, .y_title = y_title};
    GRID_ROW(&chart.data, "series", "name", "colour", "x", "y", "low", "high", "title", "x_title",
             "y_title");
    return chart;
}

void chart_add_point(line_chart *chart, const char *name, size_t colour, double x, sample_stats y) {
    chart->first_y = chart->data.count == 1 ? y.median : chart->first_y;
    chart->varies |= y.median != chart->first_y;
    GRID_ROW(&chart->data, text_format("%zu", index_add(&chart->series, name) + 1), name,
             text_format("%zu", colour), text_of_number(x), text_of_number(y.median),
             text_of_number(y.low), text_of_number(y.high), chart->title, chart->x_title,
             chart->y_title);
}
