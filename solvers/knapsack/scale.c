/* Turns decimals into whole numbers. */
#include "core/memory.h"
#include "knapsack/goods.h"

#include <math.h>

#define MAX_SUM 2e18
#define FINEST_UNIT 1e15

/* The least power of ten that makes the amounts and `extra` whole, as far as their sum allows. */
static bool find_unit(const double *amounts, size_t count, double extra, double *unit,
                      bool *rounded, hb_error *error) {
    double sum = 0;
    for (size_t i = 0; i <= count; i++) {
        const double amount = i < count ? amounts[i] : extra;
        if (!(amount >= 0 && amount <= HB_MAX_AMOUNT))
            return HB_FAIL(error, HB_ERROR_INPUT,
                           "profits, weights and the capacity must be from 0 to 1e15");
        sum += amount;
    }
    *unit = 1;
    for (size_t i = 0; i <= count; i++) {
        const double amount = i < count ? amounts[i] : extra;
        while (round(amount * *unit) / *unit != amount && *unit < FINEST_UNIT &&
               sum * *unit * 10 <= MAX_SUM)
            *unit *= 10;
        *rounded |= round(amount * *unit) / *unit != amount;
    }
    return sum <= MAX_SUM ||
           HB_FAIL(error, HB_ERROR_INPUT,
                   "the profits or the weights add up to more than the limit of 2e18");
}

bool hb_goods_scale(hb_goods *goods, size_t count, const double *profits, const double *weights,
                    double capacity, bool *rounded, hb_error *error) {
    *rounded = false;
    if (count > HB_MAX_ITEMS)
        return HB_FAIL(error, HB_ERROR_INPUT, "more items than the limit of %d", HB_MAX_ITEMS);
    if (!find_unit(profits, count, 0, &goods->profit_unit, rounded, error) ||
        !find_unit(weights, count, capacity, &goods->weight_unit, rounded, error) ||
        !(goods->items = hb_allocate(count, sizeof *goods->items, error)))
        return false;
    goods->count = (uint32_t)count;
    goods->capacity = llround(capacity * goods->weight_unit);
    for (size_t i = 0; i < count; i++)
        goods->items[i] = (hb_item){llround(profits[i] * goods->profit_unit),
                                    llround(weights[i] * goods->weight_unit)};
    return true;
}
