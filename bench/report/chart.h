/* What the figures that are made of lines share. */
#ifndef BENCH_REPORT_CHART_H
#define BENCH_REPORT_CHART_H

#include "report/figures.h"
#include "support/index.h"

typedef struct line_chart {
    grid data;
    text_index series;
    const char *title, *x_title, *y_title;
    double first_y;
    bool varies; /* if not, it shows nothing that a number would not */
} line_chart;

line_chart chart_titled(const char *title, const char *x_title, const char *y_title);
void chart_add_point(line_chart *chart, const char *name, size_t colour, double x, sample_stats y);

#endif
