/* One timed run. A row is text from the worker to the report, so that a fresh row and a reloaded
 * one cannot differ. docs/results.md describes the columns. */
#ifndef BENCH_RESULTS_ROW_H
#define BENCH_RESULTS_ROW_H

#include "hardbench.h"
#include "support/kept.h"
#include "support/records.h"

/* Rises only when an older reader would misread a file; a new column is no such change. */
enum { RESULTS_FORMAT = 1 };

/* Besides how it is read, a column's traits say where else it goes. */
enum {
    JSON_OF_SOLVE = CSV_FIRST_FREE_TRAIT,
    JSON_OF_CHECK = JSON_OF_SOLVE << 1, /* and of `solve` too */

    /* What a search in parts has in it. By default that is the cell of the part with the best
     * value. */
    PARTS_SUM = JSON_OF_CHECK << 1,
    PARTS_GREATEST = PARTS_SUM << 1,
    PARTS_ANY = PARTS_GREATEST << 1, /* that is not empty */
    PARTS_FIRST = PARTS_ANY << 1,    /* so that it is the same whichever part wins */
    PARTS_NONE = PARTS_FIRST << 1
};

/* A new column goes above `measured`: a row counts as whole once its `verified` is written. */
#define ROW_COLUMNS(X)                                                                             \
    X(format, CSV_NUMBER)                                                                          \
    X(experiment, CSV_REQUIRED)                                                                    \
    X(problem, CSV_REQUIRED | JSON_OF_CHECK)                                                       \
    X(instance, CSV_REQUIRED | JSON_OF_CHECK)                                                      \
    X(variant, CSV_REQUIRED)                                                                       \
    X(machine, CSV_REQUIRED)                                                                       \
    X(repetition, CSV_NUMBER)                                                                      \
    X(seed, CSV_NUMBER | JSON_OF_SOLVE)                                                            \
    X(status, CSV_REQUIRED | JSON_OF_CHECK)                                                        \
    X(value, CSV_NUMBER | JSON_OF_CHECK)                                                           \
    X(bound, CSV_NUMBER | JSON_OF_SOLVE)                                                           \
    X(nodes, CSV_NUMBER | JSON_OF_SOLVE | PARTS_SUM)                                               \
    X(solve_seconds, CSV_NUMBER | CSV_REQUIRED | JSON_OF_SOLVE | PARTS_SUM)                        \
    X(kernel_seconds, CSV_NUMBER | JSON_OF_SOLVE | PARTS_SUM)                                      \
    X(copy_seconds, CSV_NUMBER | JSON_OF_SOLVE | PARTS_SUM)                                        \
    X(read_seconds, CSV_NUMBER | JSON_OF_SOLVE)                                                    \
    X(startup_seconds, CSV_NUMBER | JSON_OF_SOLVE)                                                 \
    X(verify_seconds, CSV_NUMBER | JSON_OF_SOLVE)                                                  \
    X(reason, JSON_OF_CHECK)                                                                       \
    X(known, CSV_NUMBER | JSON_OF_CHECK)                                                           \
    X(chosen_variant, 0)                                                                           \
    X(baseline, 0)                                                                                 \
    X(sweep, 0)                                                                                    \
    X(options, 0)                                                                                  \
    X(metrics, 0)                                                                                  \
    X(file, JSON_OF_CHECK)                                                                         \
    X(size, CSV_NUMBER | JSON_OF_CHECK)                                                            \
    X(shape, 0)                                                                                    \
    X(checksum, JSON_OF_CHECK)                                                                     \
    X(note, JSON_OF_CHECK)                                                                         \
    X(cpu, PARTS_FIRST)                                                                            \
    X(threads, CSV_NUMBER | JSON_OF_SOLVE)                                                         \
    X(gpu, PARTS_FIRST)                                                                            \
    X(driver, PARTS_FIRST)                                                                         \
    X(c_compiler, 0)                                                                               \
    X(cuda_compiler, 0)                                                                            \
    X(build, 0)                                                                                    \
    X(date, 0)                                                                                     \
    X(solution, 0)                                                                                 \
    X(trace, 0)                                                                                    \
    X(drawing, 0)                                                                                  \
    X(target, CSV_NUMBER)                                                                          \
    X(timeline, PARTS_NONE)                                                                        \
    X(explanation, JSON_OF_SOLVE)                                                                  \
    X(part_bound, CSV_NUMBER | JSON_OF_SOLVE)                                                      \
    X(peak_host_mib, CSV_NUMBER | PARTS_GREATEST)                                                  \
    X(peak_device_mib, CSV_NUMBER | PARTS_GREATEST)                                                \
    X(cores, CSV_NUMBER | PARTS_FIRST)                                                             \
    X(warnings, PARTS_ANY)                                                                         \
    X(invocation, 0)                                                                               \
    X(command, 0)                                                                                  \
    X(solver_build, 0)                                                                             \
    X(process_seconds, CSV_NUMBER)                                                                 \
    X(timing, 0)                                                                                   \
    X(exact, 0)                                                                                    \
    X(config, 0)                                                                                   \
    X(input_hash, 0)                                                                               \
    X(superseded, 0)                                                                               \
    X(calibration_seconds, CSV_NUMBER)                                                             \
    X(other_load, CSV_NUMBER)                                                                      \
    X(process_cpu_seconds, CSV_NUMBER)                                                             \
    X(objective, JSON_OF_CHECK)                                                                    \
    X(bound_timeline, PARTS_NONE)                                                                  \
    X(checker, 0)                                                                                  \
    X(value_name, 0)                                                                               \
    X(measured, 0)                                                                                 \
    X(verified, 0)

#define ROW_MEMBER(name, traits) const char *name;
typedef struct row_members {
    ROW_COLUMNS(ROW_MEMBER)
} row_members;

enum { ROW_COLUMN_COUNT = sizeof(row_members) / sizeof(const char *) };

/* A spreadsheet's cell holds 32,767 characters. */
enum { MAX_SOLUTION_LENGTH = 32000 };

/* No cell is ever NULL. */
typedef union row {
    struct {
        ROW_COLUMNS(ROW_MEMBER)
    };
    const char *cells[ROW_COLUMN_COUNT];
} row;

typedef LIST(row) rows;
typedef LIST(row *) row_pointers;

extern const csv_column row_columns[ROW_COLUMN_COUNT];

row row_blank(void);

/* A copy that outlasts the pool's marks. */
row row_kept(row run);

static inline bool row_is(const row *run, hb_status status) {
    return hb_same_name(run->status, hb_status_name(status));
}

/* Whether it ran to its end, so that its time is a measurement and not a limit. */
static inline bool row_finished(const row *run) {
    return row_is(run, HB_STATUS_OPTIMAL) || row_is(run, HB_STATUS_FEASIBLE);
}

static inline bool row_answered(const row *run) {
    return row_finished(run) || row_is(run, HB_STATUS_TIMEOUT);
}

static inline bool row_failed(const row *run) {
    return row_is(run, HB_STATUS_ERROR) || row_is(run, HB_STATUS_WRONG);
}

static inline bool row_is_external(const row *run) {
    return *run->command != '\0';
}

/* Whether its value is only an external solver's word. */
static inline bool row_is_unverified(const row *run) {
    return *run->value && hb_same_name(run->verified, "no");
}

/* Whether it is an external solver's word that a formula has no model. */
static inline bool row_claims_unsatisfiable(const row *run) {
    return row_is(run, HB_STATUS_OPTIMAL) && !*run->value && *run->bound;
}

/* Other skips say nothing about the solver. */
static inline bool row_ran_out_of_memory(const row *run) {
    return row_is(run, HB_STATUS_SKIPPED) && *run->peak_host_mib;
}

/* Whether its experiment has moved on: to another instance, setting, build or solver. */
static inline bool row_is_superseded(const row *run) {
    return hb_same_name(run->superseded, "yes");
}

/* The version of an external solver, unless the row is known to be of the present one. */
static inline const char *row_shown_version(const row *run) {
    return hb_same_name(run->superseded, "no") ? "" : run->solver_build;
}

/* What `solve_seconds` measures. */
#define TIMING_OWN "solver"
#define TIMING_PROCESS "whole-process"
#define TIMING_REPORTED "self-reported"

/* With the text that a results file would give back. */
row row_as_stored(row run);

/* Equal for two rows of one run: the same content, ids, variant, options, seed, build and hardware.
 * An external solver's version is not part of it. */
const char *row_identity(const row *run);

/* Its experiment, instance, variant and sweep. */
const char *row_names(const row *run);

/* Those of its options that are the problem's own, and so shape the instance, and that differ from
 * their defaults. */
const char *row_reading_options(const row *run);

/* Whether every option that both have has one value. */
bool options_agree(const char *options, const char *others);

/* The part of a search that a row's `options` name, or else 1/1. */
hb_share part_in(const char *options);

/* Whether the variant that ran proves nothing, so that its answer at a time limit is its result. */
bool row_is_heuristic(const row *run);

/* The value of the option `target` that stands for the catalogue's. */
#define KNOWN_TARGET "known"

static inline bool is_known_target(const char *option, const char *value) {
    return hb_same_name(option, "target") && hb_same_name(value, KNOWN_TARGET);
}

bool row_aims_at_known(const row *run);

/* An option that the driver enforces, in MiB; no solver sees it. */
#define MEMORY_LIMIT "memory_limit"

/* Skips the row if its peak is over its limit, and says whether it did. */
bool row_check_memory(row *run, double peak_mib);

void row_reject(row *run, hb_status status, const char *reason);

static inline const char *text_of_seconds(double duration) {
    return text_format("%.9f", duration);
}

/* The sign of a change that is an improvement. */
typedef int objective_direction;
enum { MINIMISE = -1, UNKNOWN_DIRECTION, MAXIMISE };

static inline objective_direction direction_of(const hb_problem *problem) {
    return problem->maximises ? MAXIMISE : MINIMISE;
}

/* For the column `objective`. */
const char *text_of_direction(objective_direction direction);

/* "minimise", "max" and the like. */
objective_direction direction_named(const char *text);

/* The library's problem of the row, or NULL. One that a config defined has a checker, and is never
 * the library's, whatever its name. */
static inline const hb_problem *row_library_problem(const row *run) {
    return *run->checker ? NULL : hb_problem_find(run->problem, NULL);
}

/* That of its `objective`, or for a row without one that of the library's problem of its name. */
objective_direction row_direction(const row *run);

/* Whether one value, as a row holds it, beats another. False if either is empty, or if the
 * direction is unknown. */
bool is_better(objective_direction direction, const char *value, const char *other);

/* Whether a value is at least as good as the goal. False if either is NAN. With no direction, only
 * the goal itself meets it. */
bool meets_goal(objective_direction direction, long double value, long double goal);

/* `trace`, the timelines and `drawing` hold points as "x=y x=y". */
typedef LIST(hb_point) points;
const char *text_of_points(points line);
points text_to_points(const char *text);

/* The text of as many of them as a spreadsheet's cell holds, with the last two among them. */
const char *text_of_few_points(points all);

#endif
