/* The report's folder: its files, and the figures that gnuplot draws from them. */
#ifndef BENCH_REPORT_OUTPUT_H
#define BENCH_REPORT_OUTPUT_H

#include "support/grid.h"

typedef struct output {
    const char *folder;
    FILE *manifest;
    texts figures;       /* the names of those drawn */
    const char *undrawn; /* why no more can be, or NULL */
    bool failed;
} output;

/* Removes the files of the last report, which its manifest lists, and no others. */
output output_open(const char *folder);
void output_close(output *report);

/* The path for a new file of the report. */
const char *output_path(output *report, const char *name);

/* Saves NAME.csv, and has plots/SCRIPT.gp draw NAME.svg, .png and .pdf from it. Users' text reaches
 * gnuplot only as data, never as part of a script or a command. */
void output_figure(output *report, const char *script, const char *name, const grid *data);

#endif
