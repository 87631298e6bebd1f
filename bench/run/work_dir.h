/* Where an external solver's input and output lie until its next run. */
#ifndef RUN_WORK_DIR_H
#define RUN_WORK_DIR_H

typedef struct work_dir {
    const char *results;  /* the path of the results file */
    const char *folder;   /* made when first needed */
    const char *exported; /* the checksum and format of the instance that is in it */
} work_dir;

#define WORK_OUTPUT "output"
#define WORK_ERRORS "errors"
#define WORK_SOLUTION "solution"   /* the solver's own file */
#define WORK_CANDIDATE "candidate" /* a solution on its way to being verified */
#define WORK_ARRIVALS "arrivals"
#define WORK_TRACE "trace"
#define WORK_CHECKERS_TRACE "checker-trace"

void work_dir_open(work_dir *place);
const char *work_dir_path(const work_dir *place, const char *name);
void work_dir_clear(work_dir *place);

#endif
