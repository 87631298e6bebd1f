#include "support/pool.h"

#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

static struct holding {
    void *memory;
    void (*release)(void *memory);
} * holdings;
static size_t held, capacity;

void *pool_adopt(void *memory, void (*release)(void *memory)) {
    if (held == capacity) {
        capacity = 2 * capacity + 256;
        struct holding *grown = realloc(holdings, capacity * sizeof *grown);
        if (!grown)
            fail(EXIT_FAILED, "hardbench: out of memory");
        holdings = grown;
    }
    if (!memory)
        fail(EXIT_FAILED, "hardbench: out of memory");
    holdings[held++] = (struct holding){memory, release};
    return memory;
}

void *pool_array(size_t count, size_t size) {
    return pool_adopt(calloc(count ? count : 1, size), free);
}

size_t pool_mark(void) {
    return held;
}

void pool_release(size_t mark) {
    for (; held > mark; held--)
        holdings[held - 1].release(holdings[held - 1].memory);
}

/* A list is full when its count is a power of two, so it needs no capacity of its own. */
void *pool_grow(void *items, size_t count, size_t size) {
    if (count & (count - 1))
        return items;
    void *grown = pool_array(2 * count, size);
    return count ? memcpy(grown, items, count * size) : grown;
}
