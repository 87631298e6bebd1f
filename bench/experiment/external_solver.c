#include "experiment/external_solver.h"

#include "experiment/settings.h"
#include "support/files.h"
#include "support/pattern.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

static const char *keys[] = {"problem",    "command", "value", "solution",  "nodes", "time",
                             "time_unit",  "optimal", "exact", "format",    "stdin", "first_id",
                             "exit_codes", "watch",   "bound", "parameters"};
static const char *placeholders[] = {"instance", "seed",   "threads", "time_limit",
                                     "target",   "device", "solution"};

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

static const char *pattern_text(const config_section *section, const char *key) {
    const config_entry *entry = config_find(section, key);
    return entry ? with_digit_classes(config_unquoted(entry->text)) : "";
}

static const regex_t *read_pattern(const config *file, const config_section *section,
                                   const char *key) {
    const config_entry *entry = config_find(section, key);
    if (!entry)
        return NULL;
    const char *cause = "";
    const regex_t *pattern = pattern_compiled(pattern_text(section, key), &cause);
    if (!pattern)
        config_refuse(file, entry->line, "%s is not a POSIX extended regular expression: %s", key,
                      cause);
    return pattern;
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

static void read_manners(external_solver *read, const config *file, const config_section *section) {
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
    for (const hb_format *format; (format = problem_format_at(&read->problem, formats.count));)
        APPEND(formats, format->name);
    if (!formats.count && config_find(section, "format"))
        config_refuse(file, config_find(section, "format")->line,
                      "%s has no formats, so its solvers get each file as it is",
                      read->problem.name);
    read->format = problem_format_at(&read->problem, read_choice(file, section, "format", formats));
}

texts solver_watched_paths(const external_solver *external, const char *pattern) {
    const char *literal =
        *pattern == '/' ? pattern : text_format("%s/%s", external->folder, pattern);
    if (!path_exists(literal))
        return files_matching(external->folder, pattern);
    texts one = {0};
    APPEND(one, literal);
    return one;
}

static void read_watched(external_solver *read, const config *file, const config_entry *entry) {
    for (size_t i = 0; entry && i < entry->values.count; i++) {
        const config_value *pattern = &entry->values.items[i];
        if (!solver_watched_paths(read, pattern->text).count)
            config_refuse(file, pattern->line,
                          "'%s' matches no file; paths are relative to the config file, and commas "
                          "divide a list",
                          pattern->text);
        APPEND(read->watched, pattern->text);
    }
}

static const char *hash_of(const config_section *section, const problem_type *problem) {
    texts parts = {0};
    if (problem->checker)
        APPEND(parts, text_format("%d %s", problem->direction, problem->checker->command));
    for (size_t i = 0; i < COUNT(keys); i++)
        APPEND(parts, config_find(section, keys[i]) ? config_find(section, keys[i])->text : "");
    return text_hash(text_join(parts, "\n"), 16);
}

/* The SAT competitions' conventions, where the section says nothing else. */
static void assume_sat_conventions(external_solver *read, const config_section *section) {
    if (!config_find(section, "exit_codes"))
        read->good_exit[SAT_EXIT_SATISFIABLE] = read->good_exit[SAT_EXIT_UNSATISFIABLE] = true;
    if (!read->value && !read->promises_solution)
        read->solution = pattern_compiled("^v[ \t]+(.*)", NULL);
}

static texts joined(texts first, texts second) {
    texts all = {0};
    EACH (each, first)
        APPEND(all, *each);
    EACH (each, second)
        APPEND(all, *each);
    return all;
}

static bool has_another_meaning(const char *name, const problem_type *problem) {
    /* The report gives these a meaning in a row's options. */
    static const char *in_rows[] = {"part", "gpu", "build", "superseded"};
    return hb_option_find(problem->library, NULL, name, NULL) ||
           config_is_among(name, plan_keys()) ||
           config_is_among(name, (texts){keys, COUNT(keys)}) ||
           config_is_among(name, (texts){placeholders, COUNT(placeholders)}) ||
           config_is_among(name, (texts){in_rows, COUNT(in_rows)});
}

static texts read_parameters(const config *file, const config_section *section,
                             const problem_type *problem) {
    const config_entry *entry = config_find(section, "parameters"),
                       *command = config_find(section, "command");
    texts names = {0};
    if (!entry)
        return names;
    const texts typed = text_split(entry->text, " \t,;\"'");
    EACH (name, typed) {
        if (fnmatch("[A-Za-z]*([A-Za-z0-9_-])", *name, FNM_EXTMATCH) != 0)
            config_refuse(file, entry->line,
                          "'%s' cannot name a parameter; list only names here, and give their "
                          "values as keys of their own",
                          *name);
        if (has_another_meaning(*name, problem) || config_is_among(*name, names))
            config_refuse(file, entry->line,
                          "%s already has a meaning, so a parameter needs another name", *name);
        if (command && !has_placeholder(command->text, *name))
            config_refuse(file, command->line,
                          "the command has no {%s}, so that parameter would change nothing", *name);
        APPEND(names, *name);
    }
    return names;
}

external_solver solver_read(const config *file, const config_section *section,
                            const problem_type *problem) {
    const texts parameters = read_parameters(file, section, problem);
    config_check_keys(file, section, joined((texts){keys, COUNT(keys)}, parameters));
    const config_entry *command = config_find(section, "command");
    if (!command)
        config_refuse(file, section->line, "the solver needs a line 'command = ...'");
    if (problem_variant_named(problem, section->name))
        config_refuse(file, section->line,
                      "%s is one of hardbench's own variants; choose another name", section->name);
    placeholders_check(file, command,
                       joined((texts){placeholders, COUNT(placeholders)}, parameters));
    external_solver read = {.name = section->name,
                            .problem = *problem,
                            .command = command->text,
                            .words = config_words(file, command),
                            .folder = path_absolute(path_folder(file->path)),
                            .value = read_pattern(file, section, "value"),
                            .bound = read_pattern(file, section, "bound"),
                            .value_text = pattern_text(section, "value"),
                            .bound_text = pattern_text(section, "bound"),
                            .parameters = parameters,
                            .keys = section,
                            .solution = read_pattern(file, section, "solution"),
                            .nodes = read_pattern(file, section, "nodes"),
                            .time = read_pattern(file, section, "time"),
                            .optimal = read_pattern(file, section, "optimal")};
    read.promises_solution = read.solution || solver_takes(&read, "solution");
    read_manners(&read, file, section);
    if (problem->library && same(problem->name, "sat"))
        assume_sat_conventions(&read, section);
    else if (!read.value && !read.promises_solution)
        config_refuse(file, section->line,
                      "the solver needs a pattern, as 'value = ...' or 'solution = ...', or "
                      "{solution} in its command");
    read_watched(&read, file, config_find(section, "watch"));
    read.installed = path_of_program(read.words.items[0], read.folder) != NULL;
    if (!read.installed && strchr(read.words.items[0], '/'))
        config_refuse(file, command->line,
                      "'%s' is not an executable file; paths are relative to the config file",
                      read.words.items[0]);
    read.section = hash_of(section, problem);
    return read;
}
