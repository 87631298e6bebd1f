/* Open addressing, in four bytes a slot. A general hash table takes ten times the memory, and a
 * large results file has a million keys. */
#include "support/index.h"

#include "support/kept.h"

#include <zlib.h>

static uint32_t *slot_of(const text_index *index, const char *key) {
    for (size_t at = crc32_z(0, (const unsigned char *)key, strlen(key));; at++) {
        uint32_t *slot = &index->slots[at & (index->slot_count - 1)];
        if (!*slot || same(index->keys.items[*slot - 1], key))
            return slot;
    }
}

size_t index_find(const text_index *index, const char *key) {
    return index->slots ? (size_t)*slot_of(index, key) - 1 : SIZE_MAX;
}

static void grow(text_index *index) {
    index->slot_count = index->slot_count ? 2 * index->slot_count : 4;
    const size_t bytes = index->slot_count * sizeof *index->slots;
    index->slots =
        index->kept ? memset(kept_resize(index->slots, bytes), 0, bytes) : pool_array(bytes, 1);
    for (uint32_t i = 0; i < index->keys.count; i++)
        *slot_of(index, index->keys.items[i]) = i + 1;
}

size_t index_add(text_index *index, const char *key) {
    const size_t number = index_find(index, key);
    if (number != SIZE_MAX)
        return number;
    if (2 * index->keys.count >= index->slot_count)
        grow(index);
    *slot_of(index, key) = (uint32_t)index->keys.count + 1;
    if (index->kept)
        APPEND_KEPT(index->keys, key);
    else
        APPEND(index->keys, key);
    return index->keys.count - 1;
}

size_t index_keep(text_index *index, const char *key) {
    index->kept = true;
    return index_add(index, kept_text(key));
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
