/* Numbers distinct strings from 0, in the order in which they are first seen. */
#ifndef BENCH_SUPPORT_INDEX_H
#define BENCH_SUPPORT_INDEX_H

#include "support/text.h"

#include <stdint.h>

typedef struct text_index {
    texts keys;
    struct json_t *numbers;
} text_index;

/* The key's number, or SIZE_MAX. */
size_t index_find(const text_index *index, const char *key);

/* The key's number, which for a new key is the count of those before it. The key must outlive the
 * index, which starts zeroed. */
size_t index_add(text_index *index, const char *key);

#endif
