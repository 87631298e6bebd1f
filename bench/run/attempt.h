/* One run of an external solver, while it is made and judged. */
#ifndef RUN_ATTEMPT_H
#define RUN_ATTEMPT_H

#include "experiment/external_solver.h"
#include "run/supervisor.h"
#include "run/work_dir.h"
#include "run/worker_client.h"

typedef struct attempt {
    const external_solver *external;
    worker *process; /* which verifies, unless the problem has a checker */
    const work_dir *place;
    row request;
    const char *instance; /* the path that the solver gets */
    bool traced;
    int first_id;
    const char *satisfying_value; /* "" unless the instance is a formula */
    char looked_at[256];          /* the signatures of its files, when they last held no answer */
    row at_target;                /* the answer for which it was stopped */
    process_outcome end;
} attempt;

static inline const char *attempt_path(const attempt *one, const char *name) {
    return work_dir_path(one->place, name);
}

#endif
