/* Rows gathered by experiment, and then by what was repeated. */
#ifndef BENCH_REPORT_SUMMARY_H
#define BENCH_REPORT_SUMMARY_H

#include "report/bootstrap.h"
#include "report/merge.h"

/* The repetitions of one variant, with one set of options, on one instance and machine. */
typedef struct summary {
    const char *instance, *variant, *machine, *sweep; /* as labels.h makes them */
    const char *source;                               /* the file that it came from */
    LIST(const row *) runs;                           /* none if published */
    double size;
    size_t order, colour;
    bool published;
    hb_status status;
    samples times;   /* sorted, of the runs with an answer; for a timeout they are lower bounds */
    spread seconds;  /* of those */
    const row *best; /* NULL if no run has an answer */
    double baseline_seconds; /* the baseline's median; NAN if there is none to compare with */
    bool baseline_timed_out;
    ratio speedup; /* NAN if there is none. If either timed out it is a bound, with no interval. */
} summary;

typedef struct study {
    const char *name;
    const char *stem; /* for its files' names */
    const hb_problem *problem;
    LIST(summary) summaries; /* by instance, smallest first */
} study;

typedef LIST(study) studies;

/* The rows of one results file and build. */
typedef struct spotlight {
    const char *path, *build;
} spotlight;

studies studies_gather(sourced_rows all);

size_t study_instance_count(const study *gathered);

/* The end of the run of summaries that share `first`'s instance. */
const summary *study_instance_end(const study *gathered, const summary *first);

/* Whether one value, as a row holds it, beats another. False if either is empty. */
static inline bool is_better(const hb_problem *problem, const char *value, const char *other) {
    double gain = text_to_number(value) - text_to_number(other);
    return problem->maximises ? gain > 0 : gain < 0;
}

/* For what all its runs share. It must not be published. */
static inline const row *summary_row(const summary *each) {
    return each->runs.items[0];
}

/* A spotlight of NULL takes in everything. */
static inline bool summary_is_in(const summary *each, const spotlight *focus) {
    return !focus || (!each->published && same(basename(each->source), basename(focus->path)) &&
                      same(summary_row(each)->build, focus->build));
}

/* The standard deviation over the mean; NAN for a timeout or a single run. */
double summary_spread(const summary *each);

static inline bool summary_has_time(const summary *each) {
    return each->seconds.count > 0;
}

/* Over the runs that have an answer. */
spread summary_metric(const summary *each, const char *name);

/* The names of the metrics in any of the study's rows. */
texts study_metrics(const study *gathered);

/* "cuda-ops on GT 640 (published)" */
const char *summary_series(const summary *each);

/* "cpu-bnb on xeon with threads=2" */
const char *summary_long_series(const summary *each);

#endif
