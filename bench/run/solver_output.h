/* What an external solver printed, and what its patterns find there, a line at a time. */
#ifndef BENCH_RUN_TRANSCRIPT_H
#define BENCH_RUN_TRANSCRIPT_H

#include "support/text.h"

#include <regex.h>

/* The lines of the file's last 64 MiB. */
texts transcript_read(const char *path);

/* What the pattern's first group, or all of it, matches in the last line that it matches at all.
 * NULL if there is none, or no pattern. */
const char *transcript_last(texts lines, const regex_t *pattern);

/* The same for that line and the unbroken run of matching lines before it. */
texts transcript_last_block(texts lines, const regex_t *pattern);

#endif
