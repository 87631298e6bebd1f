/* The library's instances, solutions and results as the cells of a row. */
#ifndef BENCH_PROBLEM_LIBRARY_ROW_H
#define BENCH_PROBLEM_LIBRARY_ROW_H

#include "results/row.h"

/* Default options, which live in the pool. */
hb_options *default_options(const hb_problem *problem, const hb_variant *variant);

void row_add_startup(row *run, double duration);

/* Fills in what the row says of its instance. */
void row_describe_instance(row *run, const hb_instance *instance, double read_seconds);

/* Sets an option. A target of KNOWN_TARGET is left to resolve_target, and MEMORY_LIMIT to the
 * driver. */
bool set_option(hb_options *options, const char *name, const char *value, hb_error *error);

/* Once the row describes its instance: looks up a target of KNOWN_TARGET, and records any
 * target. */
bool resolve_target(row *run, hb_options *options, hb_error *error);

/* Solves, verifies the answer, and fills in the row. The result lives in the pool. */
const hb_result *solve_into_row(row *run, const hb_instance *instance, const hb_options *options);

/* The two halves of solve_into_row. */
const hb_result *solve_in_pool(const hb_instance *instance, const hb_options *options);
void row_record_result(row *run, const hb_instance *instance, const hb_result *result);

/* The whole solution in the file's ids; a row leaves out one that is too long for a spreadsheet. */
const char *text_of_solution(const hb_instance *instance, const uint32_t *solution, size_t size);

/* Puts a solution that has been verified into the row, and gives its `value` every digit. */
void row_keep_solution(row *run, const hb_instance *instance, const uint32_t *solution,
                       size_t size);

/* A solution in the instance's own words, or "" if its problem has no such form. */
const char *explanation_of(const hb_instance *instance, const uint32_t *solution, size_t size);

static inline const uint32_t *alternative_of(const hb_result *result, size_t index) {
    return result->alternatives + index * result->solution_size;
}

#endif
