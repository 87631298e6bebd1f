/* Rows gathered by experiment, and then by what was repeated. */
#ifndef BENCH_REPORT_SUMMARY_H
#define BENCH_REPORT_SUMMARY_H

#include "report/spread.h"
#include "results/row.h"

/* The repetitions of one variant, with one set of options, on one instance and machine. */
typedef struct summary {
    const char *instance, *variant, *machine, *sweep;
    const char *source;     /* the file that it came from */
    LIST(const row *) runs; /* none if published */
    double size;
    size_t order;
    bool published;
    hb_status status;
    spread seconds;        /* of the finished runs; or, for a timeout, of the runs that timed out */
    const row *best;       /* NULL if no run has an answer */
    spread speedup;        /* over the baseline: medians' ratio, and the extremes' */
    bool speedup_is_bound; /* the baseline timed out, so the true figure is higher */
} summary;

typedef struct study {
    const char *name;
    const char *stem; /* for its files' names */
    const hb_problem *problem;
    LIST(summary) summaries; /* by instance, smallest first */
} study;

typedef LIST(study) studies;

typedef struct results_file {
    const char *path;
    rows loaded;
} results_file;

typedef LIST(results_file) results_files;

studies studies_gather(results_files files);

/* The end of the run of summaries that share `first`'s instance. */
const summary *study_instance_end(const study *gathered, const summary *first);

/* Whether one value, as a row holds it, beats another. False if either is empty. */
static inline bool is_better(const hb_problem *problem, const char *value, const char *other) {
    double gain = text_to_number(value) - text_to_number(other);
    return problem->maximises ? gain > 0 : gain < 0;
}

/* A `source` of NULL stands for every file. */
static inline bool summary_is_from(const summary *each, const char *source) {
    return !source || same(each->source, source);
}

static inline bool summary_has_time(const summary *each) {
    return each->seconds.count > 0;
}

/* Over the runs that have an answer. */
spread summary_metric(const summary *each, const char *name);

/* The names of the metrics in any of the study's rows. */
texts study_metrics(const study *gathered);

/* "cuda-ops on GT 640 (published)" */
const char *summary_series(const summary *each);

#endif
