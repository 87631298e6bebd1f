/* What a file calls its vertices or cities. Items are in the order of their ids: numbers first,
 * then names. Only hb_ids_find needs that order. */
#ifndef HB_CORE_IDS_H
#define HB_CORE_IDS_H

#include "hardbench.h"

typedef struct hb_ids {
    uint32_t count, named; /* the last `named` of the items have names */
    int64_t first;         /* where `numbers` is NULL, ids count up from here */
    int64_t *numbers;
    const char **names;
    char *text; /* holds the names */
} hb_ids;

void hb_ids_release(hb_ids *ids);

/* Whether an id is a number. "7.0" is, as spreadsheets write it; "007" is a name, to keep its
 * zeros.
 */
bool hb_id_is_number(const char *id, int64_t *number);

/* The id, which may be in `room`. An item past the last gets the number that would follow. */
const char *hb_ids_text(const hb_ids *ids, uint32_t item, char room[HB_ID_ROOM]);
#define HB_ID(ids, item) hb_ids_text(ids, item, (char[HB_ID_ROOM]){0})

bool hb_ids_find(const hb_ids *ids, const char *id, uint32_t *item);

#endif
