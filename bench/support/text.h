/* Strings in the pool, and numbers as text. The program never leaves the "C" locale. */
#ifndef BENCH_SUPPORT_TEXT_H
#define BENCH_SUPPORT_TEXT_H

#include "support/fail.h"
#include "support/pool.h"

#include <stdbool.h>
#include <string.h>

typedef LIST(const char *) texts;

static inline bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool text_starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_trimmed(const char *text, size_t length);
char *text_join(texts parts, const char *separator);

/* "a, b and c" */
const char *text_listed(texts parts, const char *conjunction);

/* Leaves out empty parts. */
texts text_split(const char *text, const char *separators);

char *text_lower(const char *text);

/* Lower-case letters, digits and single hyphens, safe in any file name. */
char *text_slug(const char *text);

/* With each byte that is not UTF-8, as in a Latin-1 file name, spelt like \xE9. */
const char *text_as_utf8(const char *text);

/* The same, with blanks for no-break spaces and for control characters, which would garble a
 * terminal or a table. */
const char *text_on_one_line(const char *text);

/* The first hexadecimal digits of its SHA-256. */
const char *text_hash(const char *text, int digits);

/* Stands for a long key in an index that has one for each row. */
static inline const char *text_short_key(const char *key) {
    return text_hash(key, 24);
}

/* The text between those two, or "" if it is empty. */
const char *text_around(const char *before, const char *text, const char *after);

/* As one word of a shell's command line. */
const char *text_for_shell(const char *text);

/* Words as a shell's command line. */
const char *text_of_command(texts words);

/* "1 row", "2 rows" */
const char *text_counted(size_t count, const char *noun);

/* NAN and the empty text stand for each other. Text that is no number also gives NAN. */
const char *text_of_number(double number);
double text_to_number(const char *text);

/* The same for a solution's value, which may be a whole number that a double would round. */
long double text_to_value(const char *text);

/* Three significant digits, with no exponent. */
const char *text_of_rounded(double number);

/* Nine significant digits, for programs; "" unless it is finite. */
const char *text_of_unrounded(double number);

/* "12.3 ms" */
const char *text_of_duration(double seconds);

typedef struct text_pair {
    const char *key, *value;
} text_pair;

typedef LIST(text_pair) text_pairs;

/* Takes "key=value key=value" apart. */
text_pairs text_to_pairs(const char *text);

/* The value of `key` in "key=value key=value", or NULL. */
const char *text_pair_value(const char *pairs, const char *key);

/* That value as a number, or NAN. */
double text_pair_number(const char *pairs, const char *key);

/* As a pair's value, with %XX for a blank, '=' and '%'; and back. */
const char *text_as_pair_value(const char *text);
const char *text_of_pair_value(const char *value);

const char *text_with_pair(const char *pairs, const char *key, const char *value);
const char *text_without_pair(const char *pairs, const char *key);

#endif
