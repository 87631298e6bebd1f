/* Fetches one of the catalogue's files with curl. */
#ifndef BENCH_CATALOG_DOWNLOAD_H
#define BENCH_CATALOG_DOWNLOAD_H

#include "catalog/catalog.h"

typedef enum download_outcome {
    DOWNLOAD_FETCHED,
    DOWNLOAD_PRESENT,
    DOWNLOAD_FAILED,
    DOWNLOAD_OFFLINE /* the next would fail too */
} download_outcome;

/* Puts the file in FOLDER/SET/, whole and checked or not at all, and complains if not. `mirror` is
 * NULL, or a folder or an address to use instead of the entry's. */
download_outcome download(const catalog_entry *entry, const char *folder, const char *mirror);

#endif
