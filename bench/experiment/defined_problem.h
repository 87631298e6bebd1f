/* A [problem NAME] section: the user's own problem, with its checker and its known values. */
#ifndef EXPERIMENT_DEFINED_PROBLEM_H
#define EXPERIMENT_DEFINED_PROBLEM_H

#include "experiment/inputs.h"
#include "problem/problem.h"
#include "support/index.h"

typedef struct defined_problem {
    problem_type type;
    const char *known_path; /* absolute, or "" */
    text_index known_names;
    LIST(input) known; /* for each of those */
} defined_problem;

/* Ends the program on any fault in the section or in its file of known values. */
defined_problem defined_problem_read(const config *file, const config_section *section);

/* Gives each instance its known value, if the file has one under its name. */
void defined_problem_add_known(const defined_problem *problem, inputs instances);

#endif
