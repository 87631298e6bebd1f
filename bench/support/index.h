/* Numbers distinct strings from 0, in the order in which they are first seen. */
#ifndef BENCH_SUPPORT_INDEX_H
#define BENCH_SUPPORT_INDEX_H

#include "support/text.h"

#include <stdint.h>

typedef struct text_index {
    texts keys;
    uint32_t *slots; /* a hash table of the keys' numbers plus 1 */
    size_t slot_count;
    bool kept; /* in the sense of kept.h */
} text_index;

/* The key's number, or SIZE_MAX. */
size_t index_find(const text_index *index, const char *key);

/* The key's number, which for a new key is the count of those before it. The key must outlive the
 * index, which starts zeroed. */
size_t index_add(text_index *index, const char *key);

/* The same, for an index that must outlast the pool's marks. It keeps a copy of the key. */
size_t index_keep(text_index *index, const char *key);

/* For a key made since that mark of the pool, which is released if the key is known. */
size_t index_add_or_release(text_index *index, const char *key, size_t mark);

/* Adds the name, with "-2", "-3" and so on behind it if it is taken, and returns that. */
const char *index_unique(text_index *index, const char *name);

#endif
