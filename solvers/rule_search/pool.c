/* Keeps the best distinct rules, as a MIP solver keeps its solution pool. Evolution ends with many
 * copies of a few rules, so the pool is filled by a best-first search of their neighbourhoods. It
 * is a heuristic: a better rule may lie further away. */
#include "rule_search/pool.h"

#include "base/random.h"
#include "rule_search/evaluator.h"

static uint64_t word_of_node(hb_node node, const uint64_t *values) {
    switch (node.kind) {
    case '!':
        return ~values[node.left];
    case '&':
        return values[node.left] & values[node.right];
    case '^':
        return values[node.left] ^ values[node.right];
    default:
        return values[node.left] | values[node.right];
    }
}

static uint64_t hash_of_rows(const hb_rule_pool *pool, const uint16_t *conditions) {
    const hb_expression *expression = &pool->table->expression;
    uint64_t hash = 0, values[HB_MAX_NODES] = {0};
    for (size_t block = 0; block < pool->vectors->blocks; block++)
        for (size_t word = 0; word < HB_BLOCK_WORDS; word++) {
            const uint64_t *lines = pool->vectors->words + block * hb_block_words(pool->vectors);
            for (uint32_t i = 0; i < expression->count; i++) {
                const hb_node node = expression->nodes[i];
                values[i] = node.kind == 'x'
                                ? lines[(size_t)conditions[node.slot] * HB_BLOCK_WORDS + word]
                                : word_of_node(node, values);
            }
            hash = hb_scramble(hash ^ values[expression->count - 1]);
        }
    return hash;
}

void hb_pool_offer(hb_rule_pool *pool, const uint16_t *conditions, double rating) {
    const size_t bytes = pool->table->expression.slots * sizeof *conditions;
    uint32_t place = pool->count;
    while (place && pool->rules[place - 1].rating < rating)
        place--;
    if (place == pool->capacity)
        return;
    hb_rated_rule rule = {rating, hash_of_rows(pool, conditions)};
    for (uint32_t i = place; i && pool->rules[i - 1].rating == rating; i--)
        if (pool->rules[i - 1].rows == rule.rows)
            return;
    memcpy(rule.conditions, conditions, bytes);
    pool->count += pool->count < pool->capacity;
    memmove(pool->rules + place + 1, pool->rules + place, (pool->count - 1 - place) * sizeof rule);
    pool->rules[place] = rule;
}

/* The rules that differ from one rule in one slot, laid out for the evaluator. */
typedef struct neighbours {
    hb_evaluator evaluator;
    uint16_t *tuples;
    uint32_t *hits;
} neighbours;

static void offer_neighbours(hb_rule_pool *pool, const neighbours *all, hb_rated_rule rule,
                             uint32_t changed, hb_run *run) {
    const size_t count = pool->vectors->count;
    for (size_t slot = 0; slot < pool->table->expression.slots; slot++)
        for (size_t i = 0; i < count; i++)
            all->tuples[slot * count + i] = slot == changed ? (uint16_t)i : rule.conditions[slot];
    memset(all->hits, 0, 2 * count * sizeof *all->hits);
    for (uint32_t block = 0; block < pool->vectors->blocks && !hb_run_should_stop(run); block++)
        hb_rate_block(&all->evaluator, block, all->tuples, all->hits, count, count);
    for (size_t i = 0; i < count && !hb_run_should_stop(run); i++) {
        rule.conditions[changed] = (uint16_t)i;
        hb_pool_offer(pool, rule.conditions,
                      pool->table->weight * all->hits[i] -
                          (all->hits[count + i] - pool->vectors->surplus));
    }
}

static hb_rated_rule *best_unexpanded(const hb_rule_pool *pool) {
    for (uint32_t i = 0; i < pool->count; i++)
        if (!pool->rules[i].expanded)
            return &pool->rules[i];
    return NULL;
}

bool hb_pool_expand(hb_rule_pool *pool, hb_run *run) {
    const size_t count = pool->vectors->count, slots = pool->table->expression.slots;
    neighbours all = {.tuples = HB_NEW(&run->arena, uint16_t, slots * count),
                      .hits = HB_NEW(&run->arena, uint32_t, 2 * count)};
    if (run->arena.failed)
        return false;
    hb_evaluator_open(&all.evaluator, &pool->table->expression, pool->vectors);
    for (hb_rated_rule *next; !hb_run_should_stop(run) && (next = best_unexpanded(pool));) {
        next->expanded = true;
        const hb_rated_rule rule = *next;
        for (uint32_t slot = 0; slot < slots; slot++)
            offer_neighbours(pool, &all, rule, slot, run);
    }
    return true;
}
