#include "experiment/placeholders.h"

#include <fnmatch.h>

bool has_placeholder(const char *command, const char *name) {
    return strstr(command, text_format("{%s}", name)) != NULL;
}

texts placeholders_fill(texts typed, text_pairs values) {
    texts words = {0};
    EACH (word, typed) {
        texts pieces = {0};
        for (const char *at = *word; *at;) {
            size_t length = 1 + strcspn(at + 1, "{");
            const char *piece = text_format("%.*s", (int)length, at);
            EACH (pair, values)
                if (text_starts(at, text_format("{%s}", pair->key)))
                    piece = pair->value, length = strlen(pair->key) + 2;
            APPEND(pieces, piece);
            at += length;
        }
        APPEND(words, text_join(pieces, ""));
    }
    return words;
}

/* Braces around anything but a word, or in '{word}' and ${word}, are a script's own. */
void placeholders_check(const config *file, const config_entry *command, texts valid) {
    for (const char *at = command->text; (at = strchr(at, '{')); at++) {
        const char *name = text_format("%.*s", (int)strcspn(at + 1, "}"), at + 1);
        bool fine = !*name || fnmatch("*[!A-Za-z_-]*", name, 0) == 0 ||
                    (at > command->text && strchr("$'", at[-1]));
        EACH (known, valid)
            fine |= same(name, *known);
        if (!fine)
            config_refuse_unknown(file, command->line, "placeholder", name, valid);
    }
}
