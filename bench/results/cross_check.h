/* Checks what a verifier cannot: that a proof or a bound agrees with the catalogue of known values,
 * and with every other answer for the same instance. Instances are matched by checksum. */
#ifndef BENCH_RUN_REFEREE_H
#define BENCH_RUN_REFEREE_H

#include "results/row.h"
#include "support/index.h"

typedef struct referee {
    text_index instances;
    LIST(struct dossier) dossiers;
} referee;

/* Reads the catalogue, unless `catalog` is NULL. */
referee referee_create(const char *catalog);

/* The shipped catalogue's path; if there is none, it says so and returns NULL. */
const char *referee_catalog(void);

/* Fills in `known`, and marks the row wrong if it is. Rows in `earlier` that this one refutes are
 * marked too, and then it returns true. A value without a solution refutes nothing. */
bool referee_judge(referee *judge, row *run, rows earlier);

#endif
