#include "run/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The runs to come are taken to cost what those so far did, on average. */
static const char *time_left(const progress *line, double elapsed) {
    if (!line->done || elapsed < 1)
        return "estimating";
    double left = ceil(elapsed / (double)line->done * (double)(line->total - line->done));
    if (left < 100)
        return text_format("about %.0f s left", left);
    return left < 6000 ? text_format("about %.0f min left", left / 60)
                       : text_format("about %.1f h left", left / 3600);
}

void progress_show(progress *line) {
    double now = hb_now();
    struct winsize terminal;
    /* Drawing wakes the terminal, which then competes with short runs for the cores. */
    if (now - line->shown < 0.1 || ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0)
        return;
    line->shown = now;
    size_t mark = pool_mark();
    const row *run = &line->current;
    const char *text = text_format("[%zu/%zu, %s] %s: %s, %s %s", line->done, line->total,
                                   time_left(line, now - line->started), run->experiment,
                                   run->instance, run->variant, run->sweep);
    fprintf(stderr, "\r%.*s\033[K", terminal.ws_col ? terminal.ws_col - 1 : 79,
            text_on_one_line(text));
    pool_release(mark);
}

void progress_clear(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
