/* The columns that judge a stored row: `superseded`, `known`, and a cross-check's `status`. */
#ifndef BENCH_RUN_VERDICTS_H
#define BENCH_RUN_VERDICTS_H

#include "run/session.h"

/* Judges all the machine's rows anew, and saves each file in which that changes anything, unless
 * another run has it. Only if `thorough` does it read instances that the run has not come to. */
void verdicts_refresh(session *state, bool thorough);

#endif
