/* The figures. Each is drawn only where the rows have what it shows, so no config asks for any. */
#ifndef BENCH_REPORT_FIGURES_H
#define BENCH_REPORT_FIGURES_H

#include "report/output.h"
#include "report/summary.h"

/* Clustered bars of solve time, and of speed-up. */
void draw_bars(output *report, const study *gathered);

/* Metrics against a swept option or the instances' size; and the figures of course.h. */
void draw_curves(output *report, const study *gathered);

/* A variant's place in the palette, which is the same in every figure. */
static inline size_t colour_of(const study *gathered, const char *variant) {
    size_t place = 0;
    for (const hb_variant *each;
         (each = hb_variant_at(gathered->problem, place)) && !same(each->name, variant);)
        place++;
    return place;
}

#endif
