/* Has the user's checker verify a solution of a problem that a config defines. */
#ifndef RUN_CHECKER_H
#define RUN_CHECKER_H

#include "run/attempt.h"

/* Returns the row with the value of the solution in that file. Its status is `wrong` if the checker
 * refuses it, and `error` if the checker itself fails. */
row checker_verify(const attempt *one, const char *solution, row run);

#endif
