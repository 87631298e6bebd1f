/* POSIX extended regular expressions, applied to lines. */
#ifndef SUPPORT_PATTERN_H
#define SUPPORT_PATTERN_H

#include "support/text.h"

#include <regex.h>

/* It lives in the pool. NULL at a fault, whose cause goes to `cause` unless that is NULL. */
const regex_t *pattern_compiled(const char *text, const char **cause);

/* What the pattern's first group, or all of it, matches in the line; or NULL. */
const char *pattern_captured(const regex_t *pattern, const char *line);

#endif
