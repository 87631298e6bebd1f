#include "run/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char *text_of_wait(double seconds) {
    if (seconds < 100)
        return text_format("%.0f s", ceil(seconds));
    return seconds < 6000 ? text_format("%.0f min", seconds / 60)
                          : text_format("%.1f h", seconds / 3600);
}

/* The runs to come are taken to cost what those so far did, on average. */
static const char *time_left(const progress *line, double elapsed) {
    if (!line->measured || elapsed < 1)
        return "estimating";
    double each = elapsed / (double)line->measured;
    return text_format("about %s left", text_of_wait(each * (double)(line->total - line->done)));
}

static void draw(const char *text) {
    struct winsize terminal;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0)
        fprintf(stderr, "\r%.*s\033[K", terminal.ws_col ? terminal.ws_col - 1 : 79,
                text_on_one_line(text));
}

void progress_show(progress *line) {
    double now = hb_now();
    /* Drawing wakes the terminal, which then competes with short runs for the cores. */
    if (now - line->shown < 0.1)
        return;
    line->shown = now;
    size_t mark = pool_mark();
    const row *run = &line->current;
    draw(text_format("[%zu/%zu, %s] %s: %s, %s %s", line->done, line->total,
                     time_left(line, now - line->started), run->experiment, run->instance,
                     run->variant, run->sweep));
    pool_release(mark);
}

/* The rate is that since the last report, so it shows when a GPU joins in. */
static void show_search(void *context, const hb_progress *now) {
    hb_progress *before = context;
    size_t mark = pool_mark();
    double rate = (double)(now->nodes - before->nodes) / (now->seconds - before->seconds);
    draw(text_format("%.1f s: best %s%s%s, %s million nodes a second", now->seconds,
                     text_of_number(now->value), isnan(now->bound) ? "" : ", bound ",
                     text_of_number(now->bound), text_of_rounded(rate / 1e6)));
    pool_release(mark);
    *before = *now;
}

void progress_follow(hb_options *options) {
    if (isatty(STDERR_FILENO))
        hb_options_set_progress(options, show_search, pool_array(1, sizeof(hb_progress)));
}

void progress_clear(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
