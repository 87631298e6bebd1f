/* How a long step learns that it should stop. */
#ifndef HB_COVER_HALT_H
#define HB_COVER_HALT_H

#include <stdbool.h>

typedef struct hb_halt {
    bool (*due)(void *context); /* NULL for never */
    void *context;
} hb_halt;

static inline bool hb_halt_due(hb_halt halt) {
    return halt.due && halt.due(halt.context);
}

#endif
