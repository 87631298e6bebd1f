/* Turns what an external solver printed, and how it ended, into a row. */
#ifndef BENCH_RUN_EXTERNAL_ANSWER_H
#define BENCH_RUN_EXTERNAL_ANSWER_H

#include "run/attempt.h"

row external_answer(const attempt *one);

/* Whether a solver that still runs has given an answer that meets its target, with a valid solution
 * if it gives solutions. That answer is then in `at_target`. */
bool external_has_met_target(attempt *one);

#endif
