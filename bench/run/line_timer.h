/* Passes a solver's output on to files, and notes when each better value or bound arrives.
 *
 * Standard output is a pseudo-terminal, because C, Python and most others then write each line at
 * once, where they would hold back some kilobytes for a file or a pipe. */
#ifndef RUN_LINE_TIMER_H
#define RUN_LINE_TIMER_H

#include "results/row.h"

#include <regex.h>

enum { STANDARD_OUTPUT, STANDARD_ERROR, STREAM_COUNT };
typedef enum timed_figure { TIMED_VALUE, TIMED_BOUND, TIMED_FIGURE_COUNT } timed_figure;

/* Only so much of a line is looked at, so that a long solution does not hold its solver up. */
enum { TIMED_LINE_BYTES = 4096 };

typedef struct timed_stream {
    int readable, writable, file;
    char line[TIMED_LINE_BYTES + 1];
    size_t length;
    long double best[TIMED_FIGURE_COUNT];
} timed_stream;

typedef struct line_timer {
    timed_stream streams[STREAM_COUNT];
    const regex_t *patterns[TIMED_FIGURE_COUNT]; /* either may be NULL */
    objective_direction direction;
    const char *target; /* or "" */
    bool claims_target;
    size_t lines; /* of standard output */
    const char *path;
    FILE *arrivals;
} line_timer;

/* A pattern may be "". The arrivals go to `path`. */
line_timer *line_timer_open(const int files[STREAM_COUNT], char *const patterns[TIMED_FIGURE_COUNT],
                            objective_direction direction, const char *target, const char *path);

/* Takes what is waiting, or a bounded share of it. `began` is on hb_now's clock. False, with errno,
 * if a file cannot be written. */
bool line_timer_relay(line_timer *timer, double began);

void line_timer_close(line_timer *timer);

/* The seconds, as the key, and the printed number of each improvement. They are those of standard
 * output, or of standard error if it has none. */
text_pairs line_timer_load(const char *path, timed_figure figure);

#endif
