/* instances/catalog.csv: known values, and where the instances are published. */
#ifndef BENCH_CATALOG_CATALOG_H
#define BENCH_CATALOG_CATALOG_H

#include "support/text.h"

typedef struct catalog_entry {
    const char *problem, *name, *value, *checksum;
    bool proven;
    const char *set, *url, *sha256; /* each may be "" */
    size_t line;
} catalog_entry;

typedef LIST(catalog_entry) catalog_entries;

/* The shipped catalogue's path, or NULL. */
const char *catalog_path(void);

/* Ends the program at a fault. */
catalog_entries catalog_read(const char *path);

/* The shipped catalogue's value for an instance, or "". */
const char *catalog_value(const char *problem, const char *checksum);

#endif
