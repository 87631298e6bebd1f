/* Finds an external solver's solution in what it wrote, and has it verified. */
#ifndef RUN_EXTERNAL_SOLUTION_H
#define RUN_EXTERNAL_SOLUTION_H

#include "run/attempt.h"
#include "run/solver_output.h"

typedef struct reading {
    const attempt *of;
    const external_solver *external;
    row blank; /* the row without an answer */
    solver_output printed;
    const char *file_path; /* of the file for {solution}, or of a copy */
    stream file;
    const char *value; /* as printed, or NULL */
} reading;

/* The row with the solver's solution, if it gave one, and with a status if that is at fault. */
row read_solution(const reading *state);

#endif
