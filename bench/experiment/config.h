/* An INI file as sections, keys and lists of values, each with its line. */
#ifndef BENCH_EXPERIMENT_CONFIG_H
#define BENCH_EXPERIMENT_CONFIG_H

#include "support/text.h"

typedef struct config_value {
    const char *text;
    size_t line;
    bool joined; /* to the value before it by a comma alone, as the 5 is in "0,5" */
} config_value;

typedef struct config_entry {
    const char *key;
    size_t line;
    LIST(config_value) values; /* never empty */
} config_entry;

typedef struct config_section {
    const char *kind, *name; /* [kind name] */
    size_t line;
    LIST(config_entry) entries;
} config_section;

typedef struct config {
    const char *path;
    LIST(config_section) sections;
} config;

config config_read(const char *path);

/* NULL if the section lacks the key, or is NULL. */
const config_entry *config_find(const config_section *section, const char *key);

_Noreturn void config_refuse(const config *file, size_t line, const char *format, ...)
    PRINTF_LIKE(3);
_Noreturn void config_refuse_unknown(const config *file, size_t line, const char *kind,
                                     const char *word, texts valid);

#endif
