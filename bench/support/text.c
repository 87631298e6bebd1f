#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/types.h>

#include <sha2.h>

char *text_format(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return pool_adopt(length < 0 ? NULL : text, free);
}

char *text_trimmed(const char *text, size_t length) {
    while (length && isspace((unsigned char)*text))
        text++, length--;
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return pool_adopt(strndup(text, length), free);
}

char *text_join(texts parts, const char *separator) {
    size_t length = 1;
    EACH (part, parts)
        length += strlen(*part) + strlen(separator);
    char *joined = pool_array(length, 1), *end = joined;
    EACH (part, parts)
        end = stpcpy(stpcpy(end, part == parts.items ? "" : separator), *part);
    return joined;
}

const char *text_listed(texts parts, const char *conjunction) {
    if (parts.count < 2)
        return text_join(parts, "");
    return text_format("%s %s %s", text_join((texts){parts.items, parts.count - 1}, ", "),
                       conjunction, parts.items[parts.count - 1]);
}

texts text_split(const char *text, const char *separators) {
    texts parts = {0};
    char *rest = text_format("%s", text);
    for (const char *part; (part = strsep(&rest, separators));)
        if (*part)
            APPEND(parts, part);
    return parts;
}

char *text_lower(const char *text) {
    char *lower = text_format("%s", text);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

char *text_slug(const char *text) {
    char *lower = text_format("%.60s", text);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)(isalnum((unsigned char)*letter) ? tolower((unsigned char)*letter) : ' ');
    return text_join(text_split(lower, " "), "-");
}

/* The bytes of the letter that starts here, or 0 unless it is valid in UTF-8 and in XML. */
static size_t letter_length(const unsigned char *at) {
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*at < 0x80)
        return 1;
    const size_t length = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
    unsigned code = *at & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    const bool valid = *at >= 0xC2 && *at <= 0xF4 && code >= least[length] && code <= 0x10FFFF &&
                       (code < 0xD800 || code > 0xDFFF) && (code | 1) != 0xFFFF;
    return valid ? length : 0;
}

const char *text_as_utf8(const char *text) {
    enum { ESCAPE_SIZE = sizeof "\\xE9" };
    const unsigned char *at = (const unsigned char *)text;
    for (size_t length; *at && (length = letter_length(at));)
        at += length;
    if (!*at)
        return text;
    char *valid = pool_array(strlen(text) + 1, ESCAPE_SIZE), *end = valid;
    for (at = (const unsigned char *)text; *at;) {
        const size_t length = letter_length(at);
        end = length ? mempcpy(end, at, length) : end + snprintf(end, ESCAPE_SIZE, "\\x%02X", *at);
        at += length ? length : 1;
    }
    return valid;
}

const char *text_on_one_line(const char *text) {
    char *line = text_format("%s", text_as_utf8(text)), *kept = line;
    for (const char *at = line; *at; at++)
        if (at[0] == '\xC2' && at[1] == '\xA0')
            *kept++ = ' ', at++;
        else
            *kept++ = (char)(iscntrl((unsigned char)*at) ? ' ' : *at);
    *kept = '\0';
    return line;
}

const char *text_hash(const char *text, int digits) {
    char hash[SHA256_DIGEST_STRING_LENGTH];
    return text_format("%.*s", digits, SHA256Data((const uint8_t *)text, strlen(text), hash));
}

const char *text_around(const char *before, const char *text, const char *after) {
    return *text ? text_format("%s%s%s", before, text, after) : "";
}

const char *text_for_shell(const char *text) {
    size_t plain = 0;
    while (isalnum((unsigned char)text[plain]) ||
           (text[plain] && strchr("_-+./:,=%@", text[plain])))
        plain++;
    if (plain && !text[plain])
        return text;
    char *quoted = pool_array(4 * strlen(text) + 3, 1), *end = stpcpy(quoted, "'");
    for (; *text; text++)
        end = stpcpy(end, *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    *end = '\'';
    return quoted;
}

const char *text_of_command(texts words) {
    texts quoted = {0};
    EACH (word, words)
        APPEND(quoted, text_for_shell(*word));
    return text_join(quoted, " ");
}

const char *text_counted(size_t count, const char *noun) {
    return text_format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *text_of_number(double number) {
    bool whole = number == floor(number) && fabs(number) < 1e30;
    return isnan(number) ? "" : text_format(whole ? "%.0f" : "%.15g", number + 0.0);
}

double text_to_number(const char *text) {
    char *end;
    double number = strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number : NAN;
}

long double text_to_value(const char *text) {
    return isnan(text_to_number(text)) ? NAN : strtold(text, NULL);
}

const char *text_of_rounded(double number) {
    if (!isfinite(number))
        return "";
    double digits = number == 0 ? 3 : floor(log10(fabs(number) * 1.0005)) + 1;
    return text_format("%.*f", (int)fmax(3 - digits, 0), number);
}

const char *text_of_unrounded(double number) {
    return isfinite(number) ? text_format(number == floor(number) ? "%.0f" : "%.9g", number) : "";
}

const char *text_of_duration(double seconds) {
    if (isnan(seconds))
        return "";
    return seconds < 0.9995 ? text_format("%s ms", text_of_rounded(1000 * seconds))
                            : text_format("%s s", text_of_rounded(seconds));
}

text_pairs text_to_pairs(const char *text) {
    text_pairs pairs = {0};
    texts words = text_split(text, " =");
    for (size_t i = 0; i + 1 < words.count; i += 2)
        APPEND(pairs, (text_pair){words.items[i], words.items[i + 1]});
    return pairs;
}

const char *text_pair_value(const char *pairs, const char *key) {
    size_t length = strlen(key);
    for (const char *at = pairs; *at; at += strcspn(at, " "), at += strspn(at, " "))
        if (strncmp(at, key, length) == 0 && at[length] == '=')
            return text_trimmed(at + length + 1, strcspn(at + length + 1, " "));
    return NULL;
}

double text_pair_number(const char *pairs, const char *key) {
    size_t mark = pool_mark();
    const char *value = text_pair_value(pairs, key);
    double number = value ? text_to_number(value) : NAN;
    pool_release(mark);
    return number;
}

const char *text_as_pair_value(const char *text) {
    enum { ESCAPE_SIZE = sizeof "%20" };
    char *value = pool_array(strlen(text) + 1, ESCAPE_SIZE), *end = value;
    for (; *text; text++)
        end += snprintf(end, ESCAPE_SIZE, strchr(" \t=%", *text) ? "%%%02X" : "%c", *text);
    return value;
}

const char *text_of_pair_value(const char *value) {
    char *text = pool_array(strlen(value) + 1, 1);
    for (char *end = text; *value; end++) {
        bool escaped = *value == '%' && value[1] && value[2];
        *end = (char)(escaped ? strtol((char[]){value[1], value[2], '\0'}, NULL, 16) : *value);
        value += escaped ? 3 : 1;
    }
    return text;
}

const char *text_with_pair(const char *pairs, const char *key, const char *value) {
    return text_format("%s%s%s=%s", pairs, *pairs ? " " : "", key, value);
}

const char *text_without_pair(const char *pairs, const char *key) {
    texts all = text_split(pairs, " "), kept = {0};
    EACH (pair, all)
        if (!text_pair_value(*pair, key))
            APPEND(kept, *pair);
    return text_join(kept, " ");
}
