/* How a long step learns that it should stop. */
#ifndef HB_CORE_HALT_H
#define HB_CORE_HALT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct hb_halt {
    bool (*due)(void *context); /* NULL for never */
    void *context;
} hb_halt;

static inline bool hb_halt_due(hb_halt halt) {
    return halt.due && halt.due(halt.context);
}

/* Asks a halt only after so much work, so that a tight loop can afford to. Once due, it stays so.
 */
typedef struct hb_halt_poll {
    hb_halt halt;
    size_t work;
    bool due;
} hb_halt_poll;

/* Work counts reads of memory, so this is a few milliseconds if all of them miss the cache. */
enum { HB_WORK_BETWEEN_POLLS = 1 << 16 };

static inline bool hb_poll_due(hb_halt_poll *poll, size_t work) {
    if ((poll->work += work) >= HB_WORK_BETWEEN_POLLS) {
        poll->work = 0;
        poll->due = poll->due || hb_halt_due(poll->halt);
    }
    return poll->due;
}

#endif
