#include "experiment/solver.h"

#include "experiment/settings.h"
#include "support/files.h"

#include <fnmatch.h>
#include <math.h>
#include <sha2.h>
#include <stdlib.h>
#include <unistd.h>

static const char *keys[] = {"problem", "command",   "value",     "solution", "nodes",
                             "time",    "time_unit", "optimal",   "exact",    "format",
                             "stdin",   "first_id",  "exit_codes"};
static const char *placeholders[] = {"instance", "seed",   "threads", "time_limit",
                                     "target",   "device", "solution"};

bool solver_takes(const solver *external, const char *name) {
    return strstr(external->command, text_format("{%s}", name)) != NULL;
}

texts solver_words(const solver *external, text_pairs values) {
    texts words = {0};
    EACH (word, external->words) {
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
static void check_placeholders(const config *file, const config_entry *command) {
    for (const char *at = command->text; (at = strchr(at, '{')); at++) {
        const char *name = text_format("%.*s", (int)strcspn(at + 1, "}"), at + 1);
        bool fine = !*name || fnmatch("*[!A-Za-z_-]*", name, 0) == 0 ||
                    (at > command->text && strchr("$'", at[-1]));
        for (size_t i = 0; i < COUNT(placeholders); i++)
            fine |= same(name, placeholders[i]);
        if (!fine)
            config_refuse_unknown(file, command->line, "placeholder", name,
                                  (texts){placeholders, COUNT(placeholders)});
    }
}

static void release_pattern(void *pattern) {
    regfree(pattern);
}

/* POSIX has no \d, which everyone types. */
static const char *with_digit_classes(const char *typed) {
    char *pattern = pool_array(3 * strlen(typed) + 1, 1), *end = pattern;
    for (bool in_set = false; *typed; typed++) {
        if (*typed == '\\' && typed[1] == 'd')
            end = stpcpy(end, in_set ? "0-9" : "[0-9]"), typed++;
        else if (*typed == '\\' && typed[1] == 's' && in_set)
            end = stpcpy(end, " \t"), typed++;
        else if (*typed == '\\' && typed[1])
            end = mempcpy(end, typed++, 2);
        else
            in_set = (*end++ = *typed) == '[' || (in_set && *typed != ']');
    }
    return pattern;
}

static const regex_t *read_pattern(const config *file, const config_section *section,
                                   const char *key) {
    const config_entry *entry = config_find(section, key);
    if (!entry)
        return NULL;
    regex_t *pattern = pool_array(1, sizeof *pattern);
    int fault = regcomp(pattern, with_digit_classes(config_unquoted(entry->text)), REG_EXTENDED);
    if (fault) {
        char cause[200];
        regerror(fault, pattern, cause, sizeof cause);
        config_refuse(file, entry->line, "%s is not a POSIX extended regular expression: %s", key,
                      cause);
    }
    return pool_adopt(pattern, release_pattern);
}

/* The place of the key's value among the names, or SIZE_MAX without the key. */
static size_t read_choice(const config *file, const config_section *section, const char *key,
                          texts names) {
    const config_entry *entry = config_find(section, key);
    if (!entry)
        return SIZE_MAX;
    const char *chosen = config_only_value(file, entry)->text;
    EACH (name, names)
        if (hb_same_name(chosen, *name))
            return (size_t)(name - names.items);
    config_refuse_unknown(file, entry->line, key, chosen, names);
}

static void read_manners(solver *read, const config *file, const config_section *section) {
    static const hb_option exact = {"exact", HB_OPTION_FLAG, "no", 0, 1, ""},
                           reads_stdin = {"stdin", HB_OPTION_FLAG, "no", 0, 1, ""},
                           first_id = {"first_id", HB_OPTION_INTEGER, NULL, 0, 1, ""},
                           exit_code = {"exit_codes", HB_OPTION_INTEGER, NULL, 0, 255, ""};
    const scope own = {file, section, NULL};
    read->exact = scope_number(&own, &exact) != 0;
    read->reads_stdin = scope_number(&own, &reads_stdin) != 0;
    read->first_id = scope_number(&own, &first_id);
    const config_entry *codes = config_find(section, exit_code.name);
    read->good_exit[0] = !codes;
    if (codes)
        EACH (code, codes->values)
            read->good_exit[(int)settings_parse(file, &exit_code, code)] = true;
    size_t unit = read_choice(file, section, "time_unit",
                              (texts){(const char *[]){"s", "ms", "us", "ns"}, 4});
    read->seconds_per_unit = unit == SIZE_MAX ? 1 : pow(1000, -(double)unit);
    texts formats = {0};
    for (const hb_format *format; (format = hb_format_at(read->problem, formats.count));)
        APPEND(formats, format->name);
    read->format = hb_format_at(read->problem, read_choice(file, section, "format", formats));
}

static const char *in_folder(const char *folder, const char *name) {
    return *name == '/' ? name : text_format("%s/%s", folder, name);
}

static bool is_file(const char *path, int mode) {
    return access(path, mode) == 0 && !path_is_folder(path);
}

/* The program; and for one from the PATH, which may be an interpreter, the first file it is given.
 */
static texts files_of(const solver *read) {
    texts found = {0};
    const char *program = read->words.items[0], *path = getenv("PATH");
    bool from_path = !strchr(program, '/');
    texts places = text_split(!from_path ? "." : path ? path : "/bin:/usr/bin", ":");
    EACH (place, places)
        if (!found.count && is_file(in_folder(in_folder(read->folder, *place), program), X_OK))
            APPEND(found, in_folder(in_folder(read->folder, *place), program));
    for (size_t i = 1; from_path && found.count == 1 && i < read->words.count; i++)
        if (is_file(in_folder(read->folder, read->words.items[i]), R_OK))
            APPEND(found, in_folder(read->folder, read->words.items[i]));
    return found;
}

static const char *build_of(const config_section *section, texts files) {
    char hash[SHA256_DIGEST_STRING_LENGTH];
    texts parts = {0};
    for (size_t i = 0; i < COUNT(keys); i++)
        APPEND(parts, config_find(section, keys[i]) ? config_find(section, keys[i])->text : "");
    EACH (path, files)
        APPEND(parts, text_format("%s", SHA256File(*path, hash) ? hash : "unreadable"));
    const char *all = text_join(parts, "\n");
    /* The letter keeps a spreadsheet from taking it for a number. */
    return text_format("s%.10s", SHA256Data((const uint8_t *)all, strlen(all), hash));
}

solver solver_read(const config *file, const config_section *section, const hb_problem *problem) {
    config_check_keys(file, section, (texts){keys, COUNT(keys)});
    const config_entry *command = config_find(section, "command");
    if (!command)
        config_refuse(file, section->line, "the solver needs a line 'command = ...'");
    if (hb_variant_find(problem, section->name, NULL))
        config_refuse(file, section->line,
                      "%s is one of hardbench's own variants; choose another name", section->name);
    check_placeholders(file, command);
    solver read = {.name = section->name,
                   .problem = problem,
                   .command = command->text,
                   .words = config_words(file, command),
                   .folder = path_absolute(path_folder(file->path)),
                   .value = read_pattern(file, section, "value"),
                   .solution = read_pattern(file, section, "solution"),
                   .nodes = read_pattern(file, section, "nodes"),
                   .time = read_pattern(file, section, "time"),
                   .optimal = read_pattern(file, section, "optimal")};
    if (!read.value && !read.solution && !solver_takes(&read, "solution"))
        config_refuse(file, section->line,
                      "the solver needs a pattern, as 'value = ...' or 'solution = ...'");
    read_manners(&read, file, section);
    texts files = files_of(&read);
    read.installed = files.count > 0;
    if (!read.installed && strchr(read.words.items[0], '/'))
        config_refuse(file, command->line,
                      "'%s' is not an executable file; paths are relative to the config file",
                      read.words.items[0]);
    read.build = build_of(section, files);
    return read;
}
