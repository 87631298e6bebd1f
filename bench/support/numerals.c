#include "support/numerals.h"

#include "support/text.h"

#include <fnmatch.h>
#include <math.h>

#define LEADING "?(-)[1-9]?([0-9])?([0-9])"
#define GROUP "[0-9][0-9][0-9]"

static bool matches(const char *pattern, const char *text) {
    return strlen(text) < 40 && fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

unsigned numeral_shows(const char *text) {
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    if (point && comma)
        return point > comma ? SHOWS_POINT : SHOWS_COMMA;
    if (!point && !comma)
        return 0;
    if (strlen(point ? point : comma) == 4 && matches(LEADING "+([.,]" GROUP ")", text))
        return 0;
    return point ? SHOWS_POINT : SHOWS_COMMA;
}

const char *numeral_plain(const char *text, unsigned shown) {
    unsigned own = numeral_shows(text);
    bool comma_is_decimal = (own ? own : shown) == SHOWS_COMMA;
    if (!*text || (!comma_is_decimal && !isnan(text_to_number(text))))
        return text;
    if (matches("@(na|nan|?(#)n/a|null|none)", text))
        return "";
    if (!own && strchr(text, ',') && shown != SHOWS_COMMA && shown != SHOWS_POINT)
        return NULL;
    const char *groupers = comma_is_decimal ? ". '\u202F" : ", '\u202F";
    if (strpbrk(text, groupers) &&
        !matches(LEADING "+(@([., ']|\u202F)" GROUP ")?([.,]+([0-9]))", text))
        return NULL;
    char *plain = text_join(text_split(text, groupers), ""), *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    return isnan(text_to_number(plain)) ? NULL : plain;
}

double numeral_last_digit(const char *text) {
    const char *point = strchr(text, '.'), *exponent = strpbrk(text, "eE");
    return pow(10, (exponent ? text_to_number(exponent + 1) : 0) -
                       (point ? (double)strspn(point + 1, "0123456789") : 0));
}

const char *numeral_shortest(const char *printed) {
    const char *plain = printed ? numeral_plain(printed, 0) : NULL;
    if (!plain || !*plain)
        return NULL;
    const long double exact = text_to_value(plain);
    return exact == floorl(exact) && fabsl(exact) < 0x1p64L ? text_format("%.0Lf", exact + 0.0L)
                                                            : text_of_number((double)exact);
}

bool numeral_agrees(const char *printed, const char *value) {
    const char *plain = numeral_plain(printed, 0);
    if (!plain)
        return false;
    const long double exact = text_to_value(value), size = fabsl(exact);
    const long double slack = strpbrk(plain, ".eE")    ? numeral_last_digit(plain) / 2 + 1e-9 * size
                              : exact != floorl(exact) ? 1e-9 * size
                              : size >= 0x1p53         ? 1e-15 * size
                                                       : 0;
    return fabsl(text_to_value(plain) - exact) <= slack;
}
