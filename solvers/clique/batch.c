#include "clique/batch.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Small enough that a clique found in one batch spares the building of later ones. */
enum { BATCH_WORDS = 1 << 20, BATCH_PARTS = 1 << 14 };

bool hb_batch_open(hb_batch *batch, const hb_parts *parts, hb_error *error) {
    uint32_t words = hb_dense_words(parts->largest);
    *batch = (hb_batch){.rows = parts->whole.rows,
                        .words = words,
                        .most_rows = HB_MAX(parts->core ? BATCH_WORDS / words : 0, parts->largest),
                        .most_parts = HB_MIN(parts->count, BATCH_PARTS)};
    if (parts->core) {
        batch->rows = batch->room =
            hb_allocate((size_t)batch->most_rows * words, sizeof *batch->room, error);
        if (!batch->room)
            return false;
    }
    batch->starts = hb_allocate(batch->most_parts + 1, sizeof *batch->starts, error);
    batch->indices = hb_allocate(batch->most_parts, sizeof *batch->indices, error);
    return batch->starts && batch->indices && hb_part_loader_open(&batch->loader, parts, error);
}

void hb_batch_close(hb_batch *batch) {
    hb_part_loader_close(&batch->loader);
    free(batch->room);
    free(batch->starts);
    free(batch->indices);
}

static void copy_rows(hb_batch *batch, const hb_dense *part, size_t first_row) {
    uint64_t *to = batch->room + first_row * batch->words;
    memset(to, 0, (size_t)part->vertices * batch->words * sizeof *to);
    for (size_t v = 0; v < part->vertices; v++)
        memcpy(to + v * batch->words, hb_dense_row(part, v), part->words * sizeof *to);
}

bool hb_batch_next(hb_batch *batch, uint32_t size) {
    const hb_parts *parts = batch->loader.parts;
    for (batch->count = 0; batch->next_index < parts->count; batch->next_index++) {
        uint32_t index = batch->next_index, start = batch->starts[batch->count];
        if (!hb_part_may_beat(parts, index, size))
            continue;
        uint32_t end = start + hb_part_size(parts, index);
        if (batch->count == batch->most_parts || end > batch->most_rows)
            break;
        if (batch->room)
            copy_rows(batch, hb_part_load(&batch->loader, index), start);
        batch->indices[batch->count++] = index;
        batch->starts[batch->count] = end;
    }
    batch->last = batch->next_index == parts->count;
    return batch->count > 0;
}
