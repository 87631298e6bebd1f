#include "support/index.h"

#include <jansson.h>

static void release_object(void *object) {
    json_decref(object);
}

size_t index_find(const text_index *index, const char *key) {
    const json_t *number = json_object_get(index->numbers, key);
    return number ? (size_t)json_integer_value(number) : SIZE_MAX;
}

size_t index_add(text_index *index, const char *key) {
    size_t number = index_find(index, key);
    if (number != SIZE_MAX)
        return number;
    if (!index->numbers)
        index->numbers = pool_adopt(json_object(), release_object);
    number = index->keys.count;
    if (json_object_set_new_nocheck(index->numbers, key, json_integer((json_int_t)number)) != 0)
        fail(EXIT_FAILED, "hardbench: out of memory");
    APPEND(index->keys, key);
    return number;
}

size_t index_add_or_release(text_index *index, const char *key, size_t mark) {
    size_t number = index_find(index, key);
    if (number == SIZE_MAX)
        return index_add(index, key);
    pool_release(mark);
    return number;
}

const char *index_unique(text_index *index, const char *name) {
    const char *unique = name;
    for (int copy = 2; index_find(index, unique) != SIZE_MAX; copy++)
        unique = text_format("%s-%d", name, copy);
    index_add(index, unique);
    return unique;
}
