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
    const char *text;          /* as typed, for what is not a list */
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

/* Whether it is one of the keys, in any spelling that a config allows. */
bool config_is_among(const char *key, texts keys);

/* Refuses a key of the section that is not among `valid`. */
void config_check_keys(const config *file, const config_section *section, texts valid);

/* Refuses a list. */
const config_value *config_only_value(const config *file, const config_entry *entry);

/* The entry as a command's arguments. Quotes and backslashes work as in a shell; nothing else
 * does. */
texts config_words(const config *file, const config_entry *command);

/* Without the quotes around it, if it has any. */
const char *config_unquoted(const char *text);

_Noreturn void config_refuse(const config *file, size_t line, const char *format, ...)
    PRINTF_LIKE(3);
_Noreturn void config_refuse_unknown(const config *file, size_t line, const char *kind,
                                     const char *word, texts valid);

#endif
