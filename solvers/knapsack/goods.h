/* A 0/1 knapsack instance. Decimals are scaled to whole numbers, so that every sum is exact. */
#ifndef HB_KNAPSACK_GOODS_H
#define HB_KNAPSACK_GOODS_H

#include "core/descriptor.h"
#include "core/error.h"

HB_BEGIN_C

enum { HB_MAX_ITEMS = 10000000 };

typedef struct hb_item {
    int64_t profit, weight;
} hb_item;

typedef struct hb_goods {
    uint32_t count;
    hb_item *items;
    int64_t capacity;
    double profit_unit, weight_unit; /* the powers of ten that stand for 1 */
} hb_goods;

/* Fills empty goods, whose items the caller frees whether or not it succeeds. */
bool hb_goods_read(struct hb_reader *reader, hb_goods *goods);
bool hb_goods_write(const void *goods, FILE *out, hb_error *error);

bool hb_knapsack_verify(const hb_loaded_instance *instance, const uint32_t *packed, size_t size,
                        double *value, hb_error *error);

HB_END_C

#endif
