#include "run/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char *text_of_wait(double seconds) {
    if (seconds < 100)
        return text_format("%.0f s", ceil(seconds));
    if (seconds < 6000)
        return text_format("%.0f min", seconds / 60);
    const double hours = seconds / 3600, days = hours / 24;
    return hours < 100   ? text_format("%.1f h", hours)
           : days < 1000 ? text_format("%.0f days", days)
                         : text_format("%.3g years", days / 365.25);
}

const char *text_of_span(double seconds) {
    return seconds < 100 ? text_of_duration(seconds) : text_of_wait(seconds);
}

const char *text_of_share(double share, bool complete) {
    return complete ? "100%" : text_format("%.3g%%", fmin(100 * share, 99.9));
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

    draw(text_format("[%zu/%zu, %s] %s", line->done, line->total,
                     time_left(line, now - line->started), line->current));
    pool_release(mark);
}

/* The rate is that since the last report, so it shows when a GPU joins in. */
static void show_search(void *context, const hb_progress *now) {
    hb_progress *before = context;
    size_t mark = pool_mark();
    double rate = (double)(now->nodes - before->nodes) / (now->seconds - before->seconds);
    const char *outlook =
        !(now->seconds_left >= 0)
            ? ""
            : text_format(" %s done, about %s left;", text_of_share(now->share_done, false),
                          text_of_wait(now->seconds_left));
    draw(text_format("%.1f s:%s best %s%s%s, %s million nodes a second", now->seconds, outlook,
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
