/* What an external solver printed, and what its patterns find there, a line at a time. */
#ifndef BENCH_RUN_SOLVER_OUTPUT_H
#define BENCH_RUN_SOLVER_OUTPUT_H

#include "support/pattern.h"

/* One file that the solver wrote: the whole lines of its last 64 MiB, without colour codes. */
typedef struct stream {
    texts lines;
    size_t bytes;
    /* Two signs that the solver was stopped before it had written all that it meant to. */
    bool ends_abruptly; /* in a line, or where a buffer does */
    bool was_in_use;    /* as the solver was killed */
} stream;

typedef struct solver_output {
    stream out, errors;
} solver_output;

/* Drops ECMA-48's escape sequences, such as "ESC [ 1 ; 32 m" and "ESC ( B". */
void line_strip_escapes(char *line);

/* `stopped_at` is the date at which the solver was stopped, or NAN if it came to its own end. Only
 * then does a last line count that lacks its line ending. `killed` says that it did not exit. */
stream stream_read(const char *path, double stopped_at, bool killed);

/* Standard output, unless the pattern matches only in standard error. */
const stream *output_stream_for(const solver_output *printed, const regex_t *pattern);

/* What the pattern's first group, or all of it, matches in the last line that it matches at all.
 * NULL if there is none, or no pattern. */
const char *output_last(const solver_output *printed, const regex_t *pattern);

typedef struct block {
    texts captured;
    size_t first, end; /* of its lines */
} block;

/* The last unbroken run of matching lines before line `end`. If `zero_ends`, a line that ends in 0
 * closes a block, as it does a SAT solver's model. */
block stream_block_before(const stream *from, size_t end, const regex_t *pattern, bool zero_ends);

#endif
