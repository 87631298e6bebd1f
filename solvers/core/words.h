/* Words and numbers in a line of text, read the same way in every locale. */
#ifndef HB_CORE_WORDS_H
#define HB_CORE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

static inline bool hb_is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static inline bool hb_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Cuts blanks off both ends, in place. */
char *hb_trim(char *text);

/* Cuts the next blank-separated word out of the text at `cursor`. NULL when none is left. */
char *hb_next_word(char **cursor);

/* Each accepts the whole of `text` or nothing. A count too large for 64 bits gives UINT64_MAX. */
bool hb_parse_count(const char *text, uint64_t *count);
bool hb_parse_real(const char *text, double *value);

#endif
