/* The kinds of figure. Each is drawn only where the rows have what it shows, so no config asks for
 * any. */
#ifndef BENCH_REPORT_FIGURES_H
#define BENCH_REPORT_FIGURES_H

#include "report/output.h"
#include "report/summary.h"

typedef enum figure_scope {
    EACH_QUESTION, /* all of an experiment's summaries that ask one question */
    EACH_EXPERIMENT,
    EACH_INSTANCE
} figure_scope;

/* How well a kind serves as an experiment's main figure. */
typedef enum prominence {
    SHOWS_A_DETAIL,
    SHOWS_TIMES,
    SUMS_UP_TIMES,
    SUMS_UP_QUALITY,
    SHOWS_THE_PURPOSE
} prominence;

/* More lines than this cannot be told apart. */
enum { MAX_SERIES = 16 };

/* What one figure is to show. */
typedef struct subject {
    output *report;
    const struct figure_kind *kind;
    const experiment_results *gathered; /* only the summaries in the kind's scope; never none */
    double reference; /* an instance's known value, or else the best that any run found */
    const char *gap_title;
    prominence rank;     /* at first that of its kind */
    bool stands_for_all; /* the instance is one of so few that its figure may be the main one */
} subject;

typedef struct figure_kind {
    const char *name;   /* in its files' names */
    const char *script; /* in plots/ */
    figure_scope scope;
    void (*draw)(const subject *what);
    prominence rank;
} figure_kind;

/* Draws every kind that the experiment has the rows for. */
void figures_draw(output *report, const experiment_results *gathered);

/* Saves a figure's data and has it drawn. The suffix tells several of one kind apart. */
void figure_save(const subject *what, const char *suffix, const grid *data);

#endif
