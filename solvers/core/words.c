#include "core/words.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *hb_trim(char *text) {
    while (hb_is_blank(*text))
        text++;
    size_t length = strlen(text);
    while (length && hb_is_blank(text[length - 1]))
        text[--length] = '\0';
    return text;
}

char *hb_next_word(char **cursor) {
    char *word = *cursor;
    while (hb_is_blank(*word))
        word++;
    char *end = word;
    while (*end && !hb_is_blank(*end))
        end++;
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return end == word ? NULL : word;
}

bool hb_parse_count(const char *text, uint64_t *count) {
    if (!text || !*text)
        return false;
    uint64_t total = 0;
    for (; hb_is_digit(*text); text++)
        total = total >= UINT64_MAX / 10 ? UINT64_MAX : total * 10 + (uint64_t)(*text - '0');
    *count = total;
    return !*text;
}

bool hb_parse_real(const char *text, double *value) {
    if (!text || !*text || text[strspn(text, "0123456789+-.eE")])
        return false;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return false;
    char *end;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return !*end && isfinite(*value);
}
