/* The 0/1 knapsack problem: the most profitable items whose weights fit the capacity. */
#include "core/assemble.h"
#include "core/digest.h"
#include "core/memory.h"
#include "core/solution.h"
#include "core/words.h"
#include "knapsack/goods.h"

#include <stdlib.h>
#include <string.h>

static void release_goods(void *data) {
    hb_goods *goods = data;
    free(goods->items);
    free(goods);
}

static void describe(hb_loaded_instance *instance, int first_id) {
    const hb_goods *goods = instance->data;
    instance->ids = (hb_ids){.count = goods->count, .first = first_id};
    instance->info.size = goods->count;
    snprintf(instance->info.shape, sizeof instance->info.shape, "%u items", goods->count);
}

static bool read_goods(hb_reader *reader, const hb_options *options, hb_loaded_instance *instance) {
    (void)options;
    if (!(instance->data = hb_allocate(1, sizeof(hb_goods), reader->error)) ||
        !hb_goods_read(reader, instance->data))
        return false;
    describe(instance, 1);
    return true;
}

hb_instance *hb_instance_from_items(size_t items, const double *profits, const double *weights,
                                    double capacity, const hb_options *options, hb_error *error) {
    hb_loaded_instance *instance = hb_instance_begin(options, read_goods, "items", error);
    bool rounded;
    const bool whole =
        instance && (instance->data = hb_allocate(1, sizeof(hb_goods), error)) &&
        hb_goods_scale(instance->data, items, profits, weights, capacity, &rounded, error);
    if (whole) {
        describe(instance, 0);
        snprintf(instance->info.note, sizeof instance->info.note, "%s",
                 rounded ? HB_ROUNDED_NOTE : "");
    }
    return hb_instance_finish(instance, whole);
}

static void digest_whole(hb_digest *digest, int64_t number) {
    hb_digest_u32(digest, (uint32_t)number);
    hb_digest_u32(digest, (uint32_t)(number >> 32));
}

static void digest_goods(const void *data, hb_digest *digest) {
    const hb_goods *goods = data;
    hb_digest_real(digest, goods->profit_unit);
    digest_whole(digest, goods->capacity);
    for (uint32_t i = 0; i < goods->count; i++) {
        digest_whole(digest, goods->items[i].profit);
        digest_whole(digest, goods->items[i].weight);
    }
}

/* Turns the file's numbers into items. A 0 or a 1 for every item marks those that are packed. */
static bool take_items(hb_reader *reader, const hb_ids *ids, hb_solution *packed) {
    bool marks = packed->count == ids->count;
    for (size_t i = 0; i < packed->count; i++)
        marks &= packed->items[i] <= 1;
    size_t kept = 0;
    for (size_t i = 0; i < packed->count; i++) {
        const uint32_t number = packed->items[i];
        if (!marks && (number < ids->first || number - ids->first >= ids->count))
            return HB_REJECT(reader, "there is no item %u", number);
        if (!marks || number)
            packed->items[kept++] = marks ? (uint32_t)i : number - (uint32_t)ids->first;
    }
    packed->count = kept;
    return true;
}

/* Lines that start with a letter are a header, a title or a label. */
static bool read_packing(hb_reader *reader, const hb_loaded_instance *instance,
                         hb_solution *packed) {
    bool headed = false;
    for (char *line; (line = hb_reader_line(reader));) {
        line = hb_trim(line);
        headed |= strncasecmp(line, "s knapsack", strlen("s knapsack")) == 0;
        if (!*line || !strchr("0123456789-[({,;\"", *line))
            continue;
        for (const char *entry; (entry = hb_next_entry(&line));) {
            uint64_t number;
            if (!hb_parse_count(entry, &number))
                return HB_REFUSE(reader, "'%.40s' is not an item's number", entry);
            if (!hb_solution_add(packed, reader, (uint32_t)HB_MIN(number, UINT32_MAX)))
                return false;
        }
    }
    if (!packed->count && !headed)
        return HB_REFUSE(reader, "expected a list of items, or a 0 or a 1 for each");
    return take_items(reader, &instance->ids, packed);
}

static void write_packing(const hb_loaded_instance *instance, const uint32_t *packed, size_t size,
                          FILE *out) {
    fprintf(out, "s knapsack %zu\n", size);
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%s\n", HB_ID(&instance->ids, packed[i]));
}

const hb_problem_descriptor hb_knapsack_problem = {
    .info = {.name = "knapsack",
             .summary = "0/1 knapsack: 'COUNT CAPACITY', then 'PROFIT WEIGHT' for each item",
             .size_unit = "items",
             .value_name = "profit",
             .maximises = true},
    .formats =
        (const hb_format_descriptor[]){
            {{"plain", "kp", "that layout, and nothing else"}, hb_goods_write}, {{0}}},
    .read = read_goods,
    .release = release_goods,
    .digest = digest_goods,
    .verify = hb_knapsack_verify,
    .read_solution = read_packing,
    .write_solution = write_packing,
    .exact_value = hb_knapsack_exact_value,
};
