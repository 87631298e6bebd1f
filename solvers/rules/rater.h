/* Counts tuples' hits on a CPU. The expression becomes a short program for a machine whose one
 * register is a block's line of bits, so that each step is a few vector instructions. */
#ifndef HB_RULES_RATER_H
#define HB_RULES_RATER_H

#include "rules/vectors.h"

typedef struct hb_rater {
    const hb_vectors *vectors;
    uint32_t length;
    struct hb_step {
        uint8_t action, slot;
    } steps[2 * HB_MAX_NODES];
} hb_rater;

void hb_rater_open(hb_rater *rater, const hb_expression *expression, const hb_vectors *vectors);

/* Adds one block's hits for `count` tuples. A tuple's next slot, and its false positives behind its
 * true ones, lie `stride` places on. */
void hb_rate_block(const hb_rater *rater, uint32_t block, const uint16_t *tuples, uint32_t *hits,
                   size_t count, size_t stride);

#endif
