/* The report's folder: its files, and the figures that gnuplot draws from them. */
#ifndef BENCH_REPORT_OUTPUT_H
#define BENCH_REPORT_OUTPUT_H

#include "support/grid.h"
#include "support/lock.h"

#include <sys/types.h>

typedef struct figure {
    const char *name;
    int prominence; /* the most prominent of an experiment is its main figure */
    pid_t gnuplot;
    bool drawn;
} figure;

typedef struct output {
    const char *folder;
    FILE *manifest;
    lock guard;
    LIST(figure) figures;
    size_t awaited;      /* how many of them gnuplot has finished with */
    texts omissions;     /* figures that would not have been legible */
    const char *undrawn; /* why no more can be drawn, or NULL */
    bool failed;
} output;

/* Waits for any other report into this folder. Then removes the files of the last one, which its
 * manifest lists, and no others. One that has been edited since moves to previous/ instead. */
output output_open(const char *folder);
void output_close(output *report);

/* The path for a new file of the report: NAME.EXTENSION, unless someone else's file has that
 * name. */
const char *output_path(output *report, const char *name, const char *extension);

/* Saves NAME.csv, and has plots/SCRIPT.gp draw NAME.svg, .png and .pdf from it. Users' text reaches
 * gnuplot only as data, never as part of a script or a command. */
void output_figure(output *report, const char *script, const char *name, int prominence,
                   const grid *data);

/* Notes why a figure or a table is left out. */
void output_omit(output *report, const char *reason);

/* The main one among those from `first` up to `end` that were drawn, or NULL. */
const figure *output_main_figure(const output *report, size_t first, size_t end);

/* Returns how many were drawn. */
size_t output_await_figures(output *report);

#endif
