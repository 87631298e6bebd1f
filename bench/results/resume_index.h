/* Which runs a machine's files already hold, and where a new row goes. */
#ifndef BENCH_RESULTS_RESUME_INDEX_H
#define BENCH_RESULTS_RESUME_INDEX_H

#include "results/store.h"
#include "support/index.h"

/* A row's place counts through the machine's other files, and then on through `results`. */
typedef struct resume_index {
    store *results;
    row_pointers others;
    text_index keys;
    LIST(uint32_t) newest; /* the link of the last row with each key */
    LIST(struct row_link) links;
    text_index planned; /* the names under which the plan has runs */
} resume_index;

#define NO_PLACE SIZE_MAX

/* Says whether a stored row is of the solver as it now is. */
typedef struct row_filter {
    bool (*accepts)(const void *context, const row *stored);
    const void *context;
} row_filter;

resume_index resume_open(store *results, results_files others);

/* Notes the names of a run that the plan has, and returns their number in `planned`. */
size_t resume_expect(resume_index *index, const row *request);

/* It may move when a row is entered. */
row *resume_row(const resume_index *index, size_t place);

/* A measured row with the identity of this one, whose instance has been read; or NO_PLACE. */
size_t resume_find(const resume_index *index, const row *request, row_filter current);

/* Makes sure that the row found also stands under the request's names, and returns where. */
size_t resume_reuse(resume_index *index, size_t place, const row *request);

/* The last try at this run, if the row only repeats its skip, or its failure to read the instance;
 * or NO_PLACE. */
size_t resume_find_repeated(const resume_index *index, const row *run);

/* Whether the row is such a skip or failure, and a later try has ended otherwise. */
bool resume_is_outdated(const resume_index *index, const row *run);

/* Appends the row to the file, and returns its place. */
size_t resume_enter(resume_index *index, row run);

#endif
