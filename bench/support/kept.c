#include "support/kept.h"

#include "support/index.h"

#include <stdlib.h>
#include <sys/queue.h>

/* Texts are packed into chunks, because most are smaller than an allocation's overhead. */
enum { CHUNK_BYTES = 1 << 18 };

typedef struct block {
    LIST_ENTRY(block) links;
    max_align_t memory[];
} block;

static LIST_HEAD(, block) blocks;

static struct text_store {
    text_index distinct;
    char *unused;
    size_t room;
} stored;

static block *detach(void *memory) {
    if (!memory)
        return NULL;
    block *whole = (block *)((char *)memory - offsetof(block, memory));
    LIST_REMOVE(whole, links);
    return whole;
}

void *kept_resize(void *memory, size_t bytes) {
    block *resized = realloc(detach(memory), sizeof *resized + bytes);
    if (!resized)
        fail(EXIT_FAILED, "hardbench: out of memory");
    LIST_INSERT_HEAD(&blocks, resized, links);
    return resized->memory;
}

void kept_free(void *memory) {
    free(detach(memory));
}

void *kept_grow(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : kept_resize(items, (count ? 2 * count : 1) * size);
}

const char *kept_text(const char *text) {
    if (!*text)
        return "";
    const size_t number = index_find(&stored.distinct, text), bytes = strlen(text) + 1;
    if (number != SIZE_MAX)
        return stored.distinct.keys.items[number];
    if (bytes > stored.room)
        stored.unused = kept_resize(NULL, stored.room = bytes + CHUNK_BYTES);
    const char *copy = memcpy(stored.unused, text, bytes);
    stored.unused += bytes;
    stored.room -= bytes;
    stored.distinct.kept = true;
    index_add(&stored.distinct, copy);
    return copy;
}

void kept_release(void) {
    for (block *each = LIST_FIRST(&blocks), *next; each; each = next) {
        next = LIST_NEXT(each, links);
        free(each);
    }
    LIST_INIT(&blocks);
    stored = (struct text_store){0};
}
