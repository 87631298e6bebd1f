/* Numbers as spreadsheets save them: with a decimal point or comma, and perhaps in groups. */
#ifndef BENCH_SUPPORT_NUMERALS_H
#define BENCH_SUPPORT_NUMERALS_H

#include <stdbool.h>

enum { SHOWS_POINT = 1, SHOWS_COMMA = 2 };

/* The decimal mark that a number shows beyond doubt, which "1,234" does not; or 0. */
unsigned numeral_shows(const char *text);

/* The number in plain form, given all that its file's numbers show. The empty text for a mark of no
 * value, such as R's NA; NULL for anything else that is no number, or could be two. */
const char *numeral_plain(const char *text, unsigned shown);

/* A number as a program printed it, in the form that a row holds: "12.00" gives "12". NULL if it is
 * NULL or no number. */
const char *numeral_shortest(const char *printed);

/* Whether a number as printed, with so many digits, is the true one rounded. */
bool numeral_agrees(const char *printed, const char *value);

/* What one unit in the last digit of a plain number is worth: 0.01 for "1.25", 100 for "1.2E3". */
double numeral_last_digit(const char *text);

#endif
