/* CSV files with a header, through libcsv. */
#ifndef BENCH_SUPPORT_RECORDS_H
#define BENCH_SUPPORT_RECORDS_H

#include "support/text.h"

#include <stdio.h>

enum { CSV_NUMBER = 1, CSV_REQUIRED = 2, CSV_FIRST_FREE_TRAIT = 4 };

typedef struct csv_column {
    const char *name;
    unsigned traits;
} csv_column;

typedef struct record {
    size_t line;
    const char **fields; /* in the order of the columns asked for; "" where the file has none */
} record;

/* The fields are kept (see kept.h) end to end, in one array that has room for a power of two of
 * records, as a list does. */
typedef LIST(record) records;

/* Reads a file as written here or as a spreadsheet saves it: columns in any order or letter case, a
 * title above them, another separator, decimal commas. Complains and returns false if it cannot. */
bool records_read(const char *path, const csv_column *columns, size_t count, records *read);

/* The same for lines that have been read from that file. */
bool records_parse(const char *path, texts lines, const csv_column *columns, size_t count,
                   records *read);

/* Frees the records, but not the texts of their fields. */
void records_release(records read);

/* Writes one line. Text that a spreadsheet would run as a formula gets `guard` in front of it;
 * records_read takes CSV_GUARD off again. */
#define CSV_GUARD '\''
void record_write(FILE *file, const char *const *fields, size_t count, char guard);

#endif
