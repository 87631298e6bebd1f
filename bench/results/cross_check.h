/* Checks what a verifier cannot: that a proof or a bound agrees with the catalogue of known values,
 * and with every other answer for the same instance. Instances are matched by checksum. */
#ifndef BENCH_RESULTS_CROSS_CHECK_H
#define BENCH_RESULTS_CROSS_CHECK_H

#include "catalog/catalog.h"
#include "results/row.h"
#include "support/index.h"

typedef struct known_values {
    text_index instances;
    catalog_entries entries; /* one for each of them; kept */
    bool complete;           /* an instance that it lacks has no known value, whatever a row says */
} known_values;

/* Reads the catalogue, unless `catalog` is NULL. */
known_values known_values_read(const char *catalog);

/* Reads the shipped catalogue, and says so if there is none. */
known_values known_values_shipped(void);

/* Adds or replaces an entry. A value of "" says that none is known. */
void known_values_set(known_values *known, catalog_entry entry);

/* Judges the rows anew from what was measured: fills in `known`, and marks those that are wrong. A
 * value without a solution refutes nothing. */
void cross_check(const known_values *known, row_pointers all);

static inline void cross_check_one(const known_values *known, row *run) {
    cross_check(known, (row_pointers){&run, 1});
}

#endif
