#include "run/solver_output.h"

#include "support/clock.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

enum { MOST_READ = 64 << 20, STDIO_BUFFER = 4096 };

/* A file that was last written this long before the stop is one that the solver had done with. */
#define QUIET_SECONDS 0.1

void line_strip_escapes(char *line) {
    char *kept = strchr(line, '\033');
    for (const char *at = kept; at && (*kept = *at++);) {
        if (*kept != '\033') {
            kept++;
            continue;
        }
        const bool is_control_sequence = *at == '[';
        for (at += is_control_sequence; *at >= ' ' && *at <= (is_control_sequence ? '?' : '/');)
            at++;
        at += *at != '\0';
    }
}

stream stream_read(const char *path, double stopped_at, bool killed) {
    FILE *file = fopen(path, "re");
    struct stat facts;
    if (!file || fstat(fileno(file), &facts) != 0)
        fail_to("read", path);
    const long wanted = facts.st_size < MOST_READ ? facts.st_size : MOST_READ;
    char *text = pool_array((size_t)wanted + 1, 1);
    if (fseek(file, -wanted, SEEK_END) != 0)
        fail_to("read", path);
    const char *end = text + fread(text, 1, (size_t)wanted, file);
    if (ferror(file) || fclose(file) != 0)
        fail_to("read", path);
    const double written = timespec_seconds(facts.st_mtim);
    stream read = {.bytes = (size_t)facts.st_size,
                   .ends_abruptly = !isnan(stopped_at) && facts.st_size % STDIO_BUFFER == 0,
                   .was_in_use = killed && written > stopped_at - QUIET_SECONDS};
    for (char *line = text, *after; line < end; line = after + 1) {
        after = line + strcspn(line, "\r\n");
        *after = '\0';
        line_strip_escapes(line);
        if (*line && after == end && !isnan(stopped_at))
            read.ends_abruptly = true;
        else if (*line && (line > text || wanted == facts.st_size))
            APPEND(read.lines, line);
    }
    return read;
}

/* One past the last line before `end` that matches; 0 if none does. */
static size_t end_of_matches(const stream *from, size_t end, const regex_t *pattern) {
    for (end = pattern ? end : 0;
         end && regexec(pattern, from->lines.items[end - 1], 0, NULL, 0) != 0;)
        end--;
    return end;
}

const stream *output_stream_for(const solver_output *printed, const regex_t *pattern) {
    return printed->errors.lines.count &&
                   !end_of_matches(&printed->out, printed->out.lines.count, pattern)
               ? &printed->errors
               : &printed->out;
}

const char *output_last(const solver_output *printed, const regex_t *pattern) {
    const stream *from = output_stream_for(printed, pattern);
    const size_t end = end_of_matches(from, from->lines.count, pattern);
    return end ? pattern_captured(pattern, from->lines.items[end - 1]) : NULL;
}

static bool ends_in_zero(const char *text) {
    const size_t length = strlen(text);
    return length && text[length - 1] == '0' && (length == 1 || strchr(" \t", text[length - 2]));
}

block stream_block_before(const stream *from, size_t end, const regex_t *pattern, bool zero_ends) {
    block found = {.end = end_of_matches(from, end, pattern)};
    for (found.first = found.end; found.first; found.first--) {
        const char *text = pattern_captured(pattern, from->lines.items[found.first - 1]);
        if (!text || (zero_ends && found.captured.count && ends_in_zero(text)))
            break;
        APPEND(found.captured, text);
    }
    for (size_t i = 0, count = found.captured.count; i < count / 2; i++) {
        const char *text = found.captured.items[i];
        found.captured.items[i] = found.captured.items[count - 1 - i];
        found.captured.items[count - 1 - i] = text;
    }
    return found;
}
