#include "support/pattern.h"

static void release_pattern(void *pattern) {
    regfree(pattern);
}

const regex_t *pattern_compiled(const char *text, const char **cause) {
    regex_t *pattern = pool_array(1, sizeof *pattern);
    const int fault = regcomp(pattern, text, REG_EXTENDED);
    if (!fault)
        return pool_adopt(pattern, release_pattern);
    char message[200];
    regerror(fault, pattern, message, sizeof message);
    if (cause)
        *cause = text_format("%s", message);
    return NULL;
}

const char *pattern_captured(const regex_t *pattern, const char *line) {
    regmatch_t groups[2];
    if (regexec(pattern, line, COUNT(groups), groups, 0) != 0)
        return NULL;
    regmatch_t found = groups[groups[1].rm_so >= 0];
    return text_trimmed(line + found.rm_so, (size_t)(found.rm_eo - found.rm_so));
}
