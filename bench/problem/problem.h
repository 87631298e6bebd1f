/* A problem as the harness knows it: a name, a direction, and a back end that handles its files.
 * Plans, workers and reports use this, and so do not assume that a problem is the library's. */
#ifndef BENCH_PROBLEM_PROBLEM_H
#define BENCH_PROBLEM_PROBLEM_H

#include "results/row.h"

/* Only a worker calls these. An `instance` is whatever `read` returns. */
typedef struct problem_back_end {
    /* Reads the row's file, with its options. NULL at a fault. */
    void *(*read)(const row *run, hb_error *error);
    void (*release)(void *instance);

    /* Fills in what a row says of its instance, and its target. Fails if it cannot be solved. */
    bool (*describe)(const void *instance, row *run, hb_error *error);

    /* The value at which a solution is a model of a formula, or NAN. */
    double (*satisfying_value)(const void *instance);

    /* Writes it for an external solver. NULL if the problem has no formats. */
    bool (*export)(const void *instance, const char *format, FILE *out, hb_error *error);

    /* Verifies the solution in a file, and gives the row its value or else a status. NULL if the
     * problem has a checker. */
    void (*check)(const void *instance, const char *path, int first_id, row *run);
} problem_back_end;

/* The user's program that verifies the solutions of a problem which a config defines. */
typedef struct problem_checker {
    const char *command; /* as typed */
    texts words;         /* the command's, with their {placeholders} */
    double seconds, memory_mib;
} problem_checker;

typedef struct problem_type {
    const char *name, *size_unit, *value_name;
    objective_direction direction;
    const problem_back_end *back_end; /* NULL for one that is known only from stored rows */
    const hb_problem *library;        /* its variants, options and formats; or NULL for none */
    const problem_checker *checker;   /* NULL unless a config defines it */
} problem_type;

problem_type problem_of_library(const hb_problem *library);

/* Any row's, even one that a later release wrote for a problem that this one lacks. */
problem_type problem_of_row(const row *run);

static inline const hb_variant *problem_variant_at(const problem_type *problem, size_t index) {
    return problem->library ? hb_variant_at(problem->library, index) : NULL;
}

static inline const hb_variant *problem_variant_named(const problem_type *problem,
                                                      const char *name) {
    return problem->library ? hb_variant_find(problem->library, name, NULL) : NULL;
}

static inline const hb_format *problem_format_at(const problem_type *problem, size_t index) {
    return problem->library ? hb_format_at(problem->library, index) : NULL;
}

#endif
