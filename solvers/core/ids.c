#include "core/ids.h"

#include "core/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void hb_ids_release(hb_ids *ids) {
    free(ids->numbers);
    free(ids->names);
    free(ids->text);
}

bool hb_id_is_number(const char *id, int64_t *number) {
    const char *digits = id + (*id == '-');
    if (!hb_is_digit(digits[0]) || (digits[0] == '0' && hb_is_digit(digits[1])))
        return false;
    uint64_t count;
    if (hb_parse_count(digits, &count)) {
        if (count > INT64_MAX)
            return false;
        *number = digits == id ? (int64_t)count : -(int64_t)count;
        return true;
    }
    double real;
    if (!strchr(id, '.') || !hb_parse_real(id, &real) || real != floor(real) || fabs(real) >= 1e15)
        return false;
    *number = (int64_t)real;
    return true;
}

const char *hb_ids_text(const hb_ids *ids, uint32_t item, char room[HB_ID_ROOM]) {
    uint32_t numbered = ids->count - ids->named;
    if (item >= numbered && item < ids->count)
        return ids->names[item - numbered];
    snprintf(room, HB_ID_ROOM, "%" PRId64,
             ids->numbers && item < numbered ? ids->numbers[item] : ids->first + item);
    return room;
}

static int by_number(const void *a, const void *b) {
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool find_number(const hb_ids *ids, int64_t number, uint32_t *item) {
    uint32_t numbered = ids->count - ids->named;
    if (!ids->numbers) {
        if (number < ids->first || number >= ids->first + numbered)
            return false;
        *item = (uint32_t)(number - ids->first);
        return true;
    }
    const int64_t *found = bsearch(&number, ids->numbers, numbered, sizeof number, by_number);
    if (found)
        *item = (uint32_t)(found - ids->numbers);
    return found != NULL;
}

bool hb_ids_find(const hb_ids *ids, const char *id, uint32_t *item) {
    const char **name =
        ids->named ? bsearch(&id, ids->names, ids->named, sizeof id, by_name) : NULL;
    if (name) {
        *item = ids->count - ids->named + (uint32_t)(name - ids->names);
        return true;
    }
    while (id[0] == '0' && hb_is_digit(id[1]))
        id++;
    int64_t number;
    return hb_id_is_number(id, &number) && find_number(ids, number, item);
}
