#include "run/line_timer.h"

#include "run/solver_output.h"
#include "support/files.h"
#include "support/numerals.h"

#include <fcntl.h>
#include <math.h>
#include <pty.h>
#include <stdlib.h>
#include <unistd.h>

/* Together they take more than a terminal or a pipe can hold. */
enum { READ_BYTES = 1 << 16, READS_AT_A_TIME = 64 };

static bool open_terminal(timed_stream *own) {
    struct termios raw = {0};
    cfmakeraw(&raw);
    return openpty(&own->readable, &own->writable, NULL, &raw, NULL) == 0;
}

static bool open_pipe(timed_stream *own) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    own->readable = ends[0];
    own->writable = ends[1];
    return true;
}

line_timer *line_timer_open(const int files[STREAM_COUNT], char *const patterns[TIMED_FIGURE_COUNT],
                            objective_direction direction, const char *target, const char *path) {
    line_timer *timer = pool_array(1, sizeof *timer);
    *timer = (line_timer){
        .direction = direction, .target = target, .path = path, .arrivals = file_create(path)};
    for (size_t i = 0; i < TIMED_FIGURE_COUNT; i++)
        timer->patterns[i] = *patterns[i] ? pattern_compiled(patterns[i], NULL) : NULL;
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        timed_stream *own = &timer->streams[i];
        *own = (timed_stream){.file = files[i], .best = {NAN, NAN}};
        if (!(i == STANDARD_OUTPUT ? open_terminal : open_pipe)(own) ||
            fcntl(own->readable, F_SETFL, O_NONBLOCK) != 0 ||
            fcntl(own->readable, F_SETFD, FD_CLOEXEC) != 0 ||
            fcntl(own->writable, F_SETFD, FD_CLOEXEC) != 0)
            fail_to("open a pseudo-terminal and a pipe for a solver", "hardbench");
    }
    return timer;
}

static void time_figure(line_timer *timer, timed_stream *own, timed_figure figure, double seconds) {
    const char *printed = pattern_captured(timer->patterns[figure], own->line),
               *number = printed ? numeral_plain(printed, 0) : NULL;
    const long double value = number ? text_to_value(number) : NAN;
    const objective_direction improving =
        figure == TIMED_VALUE ? timer->direction : -timer->direction;
    if (!number || isnan(value) || improving * (value - own->best[figure]) <= 0)
        return;
    own->best[figure] = value;
    fprintf(timer->arrivals, "%u%td %.6f %s\n", figure, own - timer->streams, seconds, number);
    timer->claims_target |= figure == TIMED_VALUE && *timer->target &&
                            (meets_goal(timer->direction, value, text_to_value(timer->target)) ||
                             numeral_agrees(number, timer->target));
}

static void end_line(line_timer *timer, timed_stream *own, double seconds) {
    const size_t mark = pool_mark();
    own->line[own->length] = '\0';
    own->length = 0;
    timer->lines += own == &timer->streams[STANDARD_OUTPUT];
    line_strip_escapes(own->line);
    for (timed_figure figure = 0; figure < TIMED_FIGURE_COUNT; figure++)
        if (timer->patterns[figure])
            time_figure(timer, own, figure, seconds);
    pool_release(mark);
}

static void take_bytes(line_timer *timer, timed_stream *own, const char *bytes, size_t count,
                       double seconds) {
    for (const char *at = bytes; at < bytes + count; at++)
        if (*at != '\n' && *at != '\r' && *at) {
            own->line[own->length] = *at;
            own->length += own->length < TIMED_LINE_BYTES;
        } else if (own->length) {
            end_line(timer, own, seconds);
        }
}

bool line_timer_relay(line_timer *timer, double began) {
    char bytes[READ_BYTES];
    for (timed_stream *own = timer->streams; own < timer->streams + STREAM_COUNT; own++) {
        ssize_t count;
        for (int i = 0;
             i < READS_AT_A_TIME && (count = read(own->readable, bytes, sizeof bytes)) > 0; i++) {
            take_bytes(timer, own, bytes, (size_t)count, hb_now() - began);
            if (!file_write_all(own->file, bytes, (size_t)count))
                return false;
        }
    }
    return true;
}

void line_timer_close(line_timer *timer) {
    file_close(timer->arrivals, timer->path);
}

text_pairs line_timer_load(const char *path, timed_figure figure) {
    const texts words = text_split(file_glimpse(path), " \n");
    text_pairs arrivals = {0};
    for (int source = 0; source < STREAM_COUNT && !arrivals.count; source++) {
        const char *wanted = text_format("%u%d", figure, source);
        for (size_t i = 0; i + 2 < words.count; i += 3)
            if (same(words.items[i], wanted))
                APPEND(arrivals, (text_pair){words.items[i + 1], words.items[i + 2]});
    }
    return arrivals;
}
