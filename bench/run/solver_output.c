#include "run/transcript.h"

#include <stdio.h>

enum { MOST_READ = 64 << 20 };

texts transcript_read(const char *path) {
    FILE *file = fopen(path, "re");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    long wanted = size < MOST_READ ? size : MOST_READ;
    if (size < 0 || fseek(file, -wanted, SEEK_END) != 0)
        fail_to("read", path);
    char *text = pool_array((size_t)wanted + 1, 1);
    size_t length = fread(text, 1, (size_t)wanted, file);
    if (ferror(file) || fclose(file) != 0)
        fail_to("read", path);
    texts lines = {0};
    for (char *at = text; at < text + length; *at++ = '\0') {
        size_t line = strcspn(at, "\r\n");
        if (line)
            APPEND(lines, at);
        at += line;
    }
    return lines;
}

static const char *captured(const char *line, const regex_t *pattern) {
    regmatch_t groups[2];
    if (regexec(pattern, line, COUNT(groups), groups, 0) != 0)
        return NULL;
    regmatch_t found = groups[groups[1].rm_so >= 0];
    return text_trimmed(line + found.rm_so, (size_t)(found.rm_eo - found.rm_so));
}

/* One past the last line that matches; 0 if none does. */
static size_t end_of_matches(texts lines, const regex_t *pattern) {
    size_t end = pattern ? lines.count : 0;
    while (end && regexec(pattern, lines.items[end - 1], 0, NULL, 0) != 0)
        end--;
    return end;
}

const char *transcript_last(texts lines, const regex_t *pattern) {
    size_t end = end_of_matches(lines, pattern);
    return end ? captured(lines.items[end - 1], pattern) : NULL;
}

texts transcript_last_block(texts lines, const regex_t *pattern) {
    size_t end = end_of_matches(lines, pattern), first = end;
    while (first && regexec(pattern, lines.items[first - 1], 0, NULL, 0) == 0)
        first--;
    texts block = {0};
    for (; first < end; first++)
        APPEND(block, captured(lines.items[first], pattern));
    return block;
}
