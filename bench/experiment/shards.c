#include "experiment/shards.h"

#include "results/row.h"

static size_t number_lots(const plan *whole, bool by_contender) {
    size_t total = 0;
    EACH (trial, whole->experiments) {
        trial->first_lot = total;
        trial->lots = 1;
        EACH (one, trial->contenders) {
            one->lot = by_contender ? (size_t)(one - trial->contenders.items)
                                    : part_in(one->options).index - 1;
            trial->lots = one->lot < trial->lots ? trial->lots : one->lot + 1;
        }
        total += trial->instances.count * trial->lots;
    }
    return total;
}

size_t shards_deal(const plan *whole, size_t shards) {
    size_t lots = number_lots(whole, false);
    return lots >= shards ? lots : number_lots(whole, true);
}

bool shard_has(hb_share shard, const experiment *trial, const input *instance,
               const contender *one) {
    size_t lot =
        trial->first_lot + (size_t)(instance - trial->instances.items) * trial->lots + one->lot;
    return lot % shard.count == shard.index - 1;
}
