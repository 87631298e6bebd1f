/* Rows gathered by experiment, and then by what was repeated. */
#ifndef BENCH_REPORT_SUMMARY_H
#define BENCH_REPORT_SUMMARY_H

#include "problem/problem.h"
#include "report/merge.h"
#include "report/statistics.h"

/* What a series' time answers. The two never meet in a ranking, a figure or a speed-up. */
typedef enum question { TIME_TO_PROVE, TIME_TO_REACH, QUESTION_COUNT } question;

/* How soon the runs solved their instance; quality.h says what that means. */
typedef struct attainment {
    samples seconds; /* sorted, with INFINITY for each run that did not */
    double median;
    size_t hits;
    bool upper_bound; /* some are whole times, of runs with no timeline */
} attainment;

typedef struct speedup {
    ratio factor; /* NAN if there is none. A bound has no interval. */
    enum { SPEEDUP_MEASURED, SPEEDUP_AT_LEAST, SPEEDUP_AT_MOST } kind;
    const char *basis; /* what the two sides have in common; "" for the time to prove */
    double baseline_seconds, own_seconds;
} speedup;

typedef LIST(const row *) row_list;

/* The repetitions of one variant, with one set of options, on one instance and machine. */
typedef struct summary {
    const char *instance, *variant, *machine, *sweep; /* as labels.h makes them */
    const char *source;                               /* the file that it came from */
    row_list runs;                                    /* with every try; none if published */
    row_list counted;                                 /* the one try of each seed that counts */
    const char *published_metrics;
    double size;
    size_t order, colour;
    bool published;
    bool names_machine; /* in a legend, which it need not where the report has only one */
    hb_status status;   /* a timeout if half of the runs with an answer are, or more */
    size_t timeouts, failures;
    samples times; /* sorted, of the runs with an answer; for a timeout they are lower bounds */
    sample_stats seconds; /* of those */
    const row *best;      /* NULL if no run has an answer */
    question asks;
    const char *best_known; /* the known value, else the best that any run found; or "" */
    const char *reference;  /* the target, or else that */
    const char *best_bound; /* the tightest that any run proved, if no value is known; or "" */
    attainment solved;      /* as its question has it */
    attainment reached;     /* the reference value, whichever question it asks */
    speedup gain;           /* over the baseline */
} summary;

typedef struct experiment_results {
    const char *name;
    const char *stem; /* for its files' names */
    problem_type problem;
    LIST(summary) summaries; /* by instance, smallest first */
} experiment_results;

typedef LIST(experiment_results) results_list;

/* The rows of one results file and build. */
typedef struct report_filter {
    const char *path, *build;
} report_filter;

results_list results_gather(sourced_rows all);

size_t results_instance_count(const experiment_results *gathered);

/* The end of the run of summaries that share `first`'s instance. */
const summary *results_instance_end(const experiment_results *gathered, const summary *first);

/* Those of its summaries that ask one question. Where it has both, the name says which, and the
 * stem of the time to reach ends in "_reach". */
experiment_results results_asking(const experiment_results *gathered, question asked);

/* For what all its runs share. It must not be published. */
static inline const row *summary_row(const summary *each) {
    return each->best ? each->best : each->runs.items[0];
}

/* A filter of NULL takes in everything. */
static inline bool summary_is_in(const summary *each, const report_filter *filter) {
    return !filter || (!each->published && same(basename(each->source), basename(filter->path)) &&
                       same(summary_row(each)->build, filter->build));
}

/* The standard deviation over the mean; NAN for a single run, or if any timed out. */
double summary_spread(const summary *each);

static inline bool summary_has_time(const summary *each) {
    return each->seconds.count > 0;
}

/* Its status's name, or "published". */
const char *summary_status(const summary *each);

/* Its times without those of timeouts, which are limits that were passed and no measurements. */
sample_stats summary_measured(const summary *each);

static inline bool summary_has_target(const summary *each) {
    return each->asks == TIME_TO_REACH && each->best && *each->reference;
}

/* The greatest over its runs. */
double summary_peak_mib(const summary *each, bool on_device);

/* Over the runs that have an answer. */
sample_stats summary_metric(const summary *each, const char *name);

/* The names of the metrics in any of the experiment's rows. */
texts results_metrics(const experiment_results *gathered);

/* The seconds that each run had; NAN if the rows do not tell. */
double summary_limit(const summary *each);

/* "cuda-ops on GT 640 (published)" */
const char *summary_series(const summary *each);

/* "cpu-bnb on xeon with threads=2" */
const char *summary_long_series(const summary *each);

/* For a figure: the same with these options, and with its machine only if there are several. */
const char *summary_legend(const summary *each, const char *sweep);

#endif
