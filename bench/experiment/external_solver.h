/* A [solver NAME] section: someone else's program, and how to read what it prints. */
#ifndef BENCH_EXPERIMENT_EXTERNAL_SOLVER_H
#define BENCH_EXPERIMENT_EXTERNAL_SOLVER_H

#include "experiment/placeholders.h"
#include "problem/problem.h"

#include <regex.h>

enum { SAT_EXIT_SATISFIABLE = 10, SAT_EXIT_UNSATISFIABLE = 20 };

typedef struct external_solver {
    const char *name;
    problem_type problem;
    const char *command; /* as typed */
    texts words;         /* the command's, with their {placeholders} */
    const char *folder;  /* in which it runs */
    bool installed;
    const char *section;                                              /* a hash of it */
    texts watched;                                                    /* the key `watch` */
    const regex_t *value, *bound, *solution, *nodes, *time, *optimal; /* any may be NULL */
    const char *value_text, *bound_text; /* the first two as regcomp takes them, or "" */
    texts parameters;
    const config_section *keys; /* in which they may have values */
    double seconds_per_unit;
    const hb_format *format; /* NULL for the instance's own file */
    double first_id;         /* NAN unless given */
    bool exact, reads_stdin;
    bool promises_solution; /* so that a value alone is an error */
    bool good_exit[256];
} external_solver;

/* Ends the program on any fault in the section. */
external_solver solver_read(const config *file, const config_section *section,
                            const problem_type *problem);

/* The files or folders that one of `watched` names. */
texts solver_watched_paths(const external_solver *external, const char *pattern);

/* Whether the command holds {name}. */
static inline bool solver_takes(const external_solver *external, const char *name) {
    return has_placeholder(external->command, name);
}

#endif
