/* The INI syntax. No library is used, because configs have lines of any length, indented keys and
 * lists that run on after a comma, and every message needs a line number. */
#include "experiment/config.h"

#include "hardbench.h"
#include "support/files.h"

#include <ctype.h>
#include <stdarg.h>

void config_refuse(const config *file, size_t line, const char *format, ...) {
    char cause[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail(EXIT_BAD_INPUT, "%s:%zu: %s", file->path, line, text_on_one_line(cause));
}

void config_refuse_unknown(const config *file, size_t line, const char *kind, const char *word,
                           texts valid) {
    hb_error error;
    hb_error_unknown(&error, kind, word, valid.items, valid.count);
    config_refuse(file, line, "%s", error.message);
}

const config_entry *config_find(const config_section *section, const char *key) {
    if (section)
        EACH (entry, section->entries)
            if (hb_same_name(entry->key, key))
                return entry;
    return NULL;
}

bool config_is_among(const char *key, texts keys) {
    EACH (each, keys)
        if (hb_same_name(key, *each))
            return true;
    return false;
}

void config_check_keys(const config *file, const config_section *section, texts valid) {
    EACH (entry, section->entries)
        if (!config_is_among(entry->key, valid))
            config_refuse_unknown(file, entry->line,
                                  text_format("%s key", text_lower(section->kind)), entry->key,
                                  valid);
}

const config_value *config_only_value(const config *file, const config_entry *entry) {
    if (entry->values.count > 1)
        config_refuse(file, entry->line, "%s takes one value, not a list", entry->key);
    return entry->values.items;
}

const char *config_unquoted(const char *text) {
    size_t length = strlen(text);
    bool quoted = length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
    return quoted ? text_format("%.*s", (int)length - 2, text + 1) : text;
}

texts config_words(const config *file, const config_entry *command) {
    texts words = {0};
    char *end = pool_array(strlen(command->text) + 1, 1), quote = '\0';
    for (const char *at = command->text; *(at += strspn(at, " \t")); end++) {
        size_t length = strcspn(at, " \t");
        if (length <= 4 && strspn(at, "|&<>12") == length && strcspn(at, "|&<>") < length)
            config_refuse(file, command->line,
                          "the command runs with no shell, so '%.*s' would be an argument; use "
                          "stdin = yes, or sh -c '...'",
                          (int)length, at);
        APPEND(words, end);
        for (; *at && (quote || !isblank((unsigned char)*at)); at++)
            if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ^ *at);
            else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
                *end++ = *++at;
            else
                *end++ = *at;
    }
    if (quote)
        config_refuse(file, command->line, "a %c is never closed", quote);
    return words;
}

/* The length of `text` before any comment. */
static size_t code_length(const char *text) {
    size_t i = 0;
    for (; text[i]; i++) {
        bool after_blank = !i || isspace((unsigned char)text[i - 1]);
        bool opens = text[i] == '"' || (text[i] == '\'' && (after_blank || text[i - 1] == '='));
        const char *closing = opens ? strchr(text + i + 1, text[i]) : NULL;
        if (closing)
            i = (size_t)(closing - text);
        else if (strchr(";#", text[i]) && after_blank)
            break;
    }
    return i;
}

static void open_section(config *file, const char *text, size_t line) {
    size_t length = strlen(text);
    if (text[length - 1] != ']')
        config_refuse(file, line, "a section's line must end in ']'");
    const char *inside = text_trimmed(text + 1, length - 2);
    size_t kind = strcspn(inside, " \t:");
    const char *name = inside + kind + strspn(inside + kind, " \t:");
    APPEND(file->sections, (config_section){.kind = text_trimmed(inside, kind),
                                            .name = config_unquoted(name),
                                            .line = line});
}

static bool starts_with_key(const char *text) {
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '-')
        end++;
    end += strspn(end, " \t");
    return *end == '=' || *end == ':';
}

static bool is_text_option(const char *key) {
    const hb_problem *problem;
    for (size_t p = 0; (problem = hb_problem_at(p)); p++) {
        const hb_option *option = hb_option_find(problem, NULL, key, NULL);
        if (option && option->kind == HB_OPTION_TEXT)
            return true;
    }
    return false;
}

/* Commas inside quotes or a pattern's braces do not separate. */
static void add_values(config_entry *entry, const char *text, size_t line) {
    int braces = 0;
    bool quoted = false;
    /* "columns = A,B" is one value; several are each in quotes. */
    const bool is_pair = hb_same_name(entry->key, "columns") && !strchr(text, '"');
    /* Only a path or a text can hold a comma, so other quotes may be around a whole list. */
    if (!hb_same_name(entry->key, "instances") && !hb_same_name(entry->key, "watch") &&
        !is_text_option(entry->key) && !strpbrk(config_unquoted(text), "\"'"))
        text = config_unquoted(text);
    for (const char *start = text, *at = text;; at++) {
        quoted ^= *at == '"';
        braces += (*at == '{') - (*at == '}');
        if (*at && (*at != ',' || quoted || braces > 0 || is_pair))
            continue;
        const char *value = config_unquoted(text_trimmed(start, (size_t)(at - start)));
        bool joined =
            start > text + 1 && isdigit((unsigned char)start[-2]) && isdigit((unsigned char)*start);
        if (*value)
            APPEND(entry->values, (config_value){value, line, joined});
        if (!*at)
            return;
        start = at + 1;
    }
}

/* Returns what follows the key. */
static const char *open_entry(config *file, const char *text, size_t line) {
    const size_t length = strcspn(text, "=:");
    if (!text[length])
        config_refuse(file, line, "expected 'key = value', '[section]' or a '; comment'");
    const char *key = text_trimmed(text, length);
    if (!file->sections.count)
        config_refuse(file, line, "'%s' comes before any [defaults] or [experiment NAME]", key);
    config_section *section = &file->sections.items[file->sections.count - 1];
    const config_entry *earlier = config_find(section, key);
    if (earlier)
        config_refuse(file, line, "%s is already set on line %zu", key, earlier->line);
    APPEND(section->entries, (config_entry){.key = key, .line = line, .text = ""});
    return text_trimmed(text + length + 1, strlen(text + length + 1));
}

static config_entry *last_entry(const config *file) {
    const config_section *section =
        file->sections.count ? &file->sections.items[file->sections.count - 1] : NULL;
    return section && section->entries.count ? &section->entries.items[section->entries.count - 1]
                                             : NULL;
}

static void read_line(config *file, const char *raw, size_t line) {
    const char *text = text_trimmed(raw, code_length(raw));
    if (*text == '[')
        open_section(file, text, line);
    if (!*text || *text == '[')
        return;
    const config_entry *above = last_entry(file);
    const bool continues = above && !starts_with_key(text) &&
                           (isspace((unsigned char)*raw) || !*above->text ||
                            strchr(",=", above->text[strlen(above->text) - 1]));
    text = continues ? text : open_entry(file, text, line);
    config_entry *entry = last_entry(file);
    entry->text = *entry->text ? text_format("%s %s", entry->text, text) : text;
    add_values(entry, text, line);
}

config config_read(const char *path) {
    config file = {.path = path};
    texts lines;
    if (!file_lines(path, &lines))
        fail(EXIT_BAD_INPUT, "See 'hardbench run --help' for what a config holds.");
    for (size_t i = 0; i < lines.count; i++)
        read_line(&file, lines.items[i], i + 1);
    EACH (section, file.sections)
        EACH (entry, section->entries)
            if (!entry->values.count)
                config_refuse(&file, entry->line, "%s has no value", entry->key);
    return file;
}
