#include "core/words.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *hb_trim(char *text) {
    text = hb_skip_blanks(text);
    size_t length = strlen(text);
    while (length && hb_is_blank(text[length - 1]))
        text[--length] = '\0';
    return text;
}

char *hb_next_word(char **cursor) {
    char *word = hb_skip_blanks(*cursor), *end = word;
    while (*end && !hb_is_blank(*end))
        end++;
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return end == word ? NULL : word;
}

bool hb_looks_numeric(const char *text) {
    text += *text == '-' || *text == '+';
    text += *text == '.';
    if (!hb_is_digit(*text))
        return false;
    while (hb_is_digit(*text) || (*text && strchr(".,eE+-", *text)))
        text++;
    return !*text;
}

bool hb_parse_count(const char *text, uint64_t *count) {
    const char *end = text ? hb_scan_count(text, count) : NULL;
    return end && !*end;
}

bool hb_parse_real(const char *text, double *value) {
    uint64_t count;
    if (hb_parse_count(text, &count) && count < (uint64_t)1 << 53) {
        *value = (double)count;
        return true;
    }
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
