/* What the page holds, and in what order: the findings, each experiment, and last the set-up. */
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "report/output.h"
#include "report/summary.h"

typedef struct document_facts {
    const char *folder; /* of the results */
    const char *setup;
    texts sources;               /* of published figures */
    const size_t *first_figures; /* of each experiment, and the end of the last one's */
} document_facts;

/* Also saves the CSV files of its tables. Returns the HTML page's name. */
const char *document_write(output *report, results_list gathered, const document_facts *facts);

#endif
