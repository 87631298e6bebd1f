/* Memory that outlasts the pool's marks. A loop over many rows keeps here what it stores, and can
 * then release the pool at each turn. */
#ifndef SUPPORT_KEPT_H
#define SUPPORT_KEPT_H

#include "support/pool.h"

/* As realloc. What it adds is not zeroed. */
void *kept_resize(void *memory, size_t bytes);
void kept_free(void *memory);

/* Equal texts share one copy, since most cells of a results file repeat. */
const char *kept_text(const char *text);

/* APPEND, for a list that has never been appended to in any other way. */
#define APPEND_KEPT(list, ...)                                                                     \
    do {                                                                                           \
        (list).items = kept_grow((list).items, (list).count, sizeof(__typeof__(*(list).items)));   \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

void *kept_grow(void *items, size_t count, size_t size);

/* Frees all of it. */
void kept_release(void);

#endif
