/* The program's memory. Nothing is freed singly: a step takes a mark, and releases all that it has
 * made since. Running out of memory ends the program with a message. */
#ifndef BENCH_SUPPORT_POOL_H
#define BENCH_SUPPORT_POOL_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Takes over what an allocator has just returned, which may be NULL. */
void *pool_adopt(void *memory, void (*release)(void *memory));

/* Zeroed. */
void *pool_array(size_t count, size_t size);

/* Frees all that the pool has taken since the mark. */
size_t pool_mark(void);
void pool_release(size_t mark);

/* A growing array, which starts zeroed. Appending may move its items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count;                                                                              \
    }
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        (list).items = pool_grow((list).items, (list).count, sizeof(__typeof__(*(list).items)));   \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)
#define EACH(item, list)                                                                           \
    for (__auto_type(item) = (list).items; (item) && (item) < (list).items + (list).count; (item)++)

void *pool_grow(void *items, size_t count, size_t size);

#endif
