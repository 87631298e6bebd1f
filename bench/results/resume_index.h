/* Which runs a machine's files already hold, and where a new row goes. */
#ifndef BENCH_RESULTS_LEDGER_H
#define BENCH_RESULTS_LEDGER_H

#include "results/store.h"
#include "support/index.h"

typedef struct ledger {
    store *results;
    size_t own;  /* the rows that `results` had at first */
    rows others; /* those of the machine's other files; they count on from `own` */
    text_index keys;
    LIST(size_t) places; /* of the latest row with each key */
    text_index planned;  /* the names under which the plan has runs */
} ledger;

ledger ledger_open(store *results, rows others);

/* Notes the experiment, instance, variant and sweep of a run that the plan has. */
void ledger_expect(ledger *book, const row *request);

/* The measured row with the identity of this one, whose instance has been read; or NULL. */
const row *ledger_find(const ledger *book, const row *request);

/* Returns that row, after making sure that it also stands under the request's names. */
row ledger_reuse(ledger *book, const row *request);

/* Stores a new row, in place of any earlier try at it that was skipped or ended in an error.
 * Returns false if it merely confirms such a try. */
bool ledger_enter(ledger *book, row run);

#endif
