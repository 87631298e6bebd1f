#include "experiment/defined_problem.h"

#include "experiment/settings.h"
#include "problem/any_file.h"
#include "support/files.h"
#include "support/numerals.h"

#include <stdlib.h>

enum { USUAL_CHECK_MIB = 4096 };

static const char *keys[] = {
    "objective", "check", "known", "value_name", "check_time_limit", "check_memory_limit"};
static const char *placeholders[] = {"instance", "solution"};

static objective_direction read_direction(const config *file, const config_section *section) {
    const config_entry *entry = config_find(section, "objective");
    const objective_direction direction =
        direction_named(entry ? config_only_value(file, entry)->text : "");
    if (!direction)
        config_refuse(file, entry ? entry->line : section->line,
                      "the problem needs a line 'objective = minimise' or 'objective = maximise'");
    return direction;
}

static const problem_checker *read_checker(const config *file, const config_section *section) {
    static const hb_option seconds = {"check_time_limit", HB_OPTION_REAL, "60", 1e-3, 1e8, ""};
    const config_entry *command = config_find(section, "check"),
                       *memory = config_find(section, "check_memory_limit");
    if (command)
        placeholders_check(file, command, (texts){placeholders, COUNT(placeholders)});
    if (!command || !has_placeholder(command->text, "solution"))
        config_refuse(file, command ? command->line : section->line,
                      "the problem needs a line such as 'check = ./check {instance} {solution}'");
    problem_checker *checker = pool_array(1, sizeof *checker);
    *checker = (problem_checker){command->text, config_words(file, command),
                                 scope_number(&(scope){file, section, NULL}, &seconds),
                                 memory ? settings_memory(file, memory) : USUAL_CHECK_MIB};
    if (!path_of_program(checker->words.items[0], path_folder(file->path)))
        config_refuse(file, command->line,
                      "'%s' is neither an executable file nor on the PATH; paths are relative to "
                      "the config file",
                      checker->words.items[0]);
    return checker;
}

static void read_known(defined_problem *problem, const char *path) {
    enum { INSTANCE, VALUE, PROVEN };
    static const csv_column columns[] = {
        {"instance", CSV_REQUIRED}, {"value", CSV_REQUIRED | CSV_NUMBER}, {"proven", 0}};
    static const hb_option proven = {"proven", HB_OPTION_FLAG, NULL, 0, 1, ""};
    records lines;
    if (!records_read(path, columns, COUNT(columns), &lines))
        exit(EXIT_BAD_INPUT);
    problem->known_path = path_absolute(path);
    EACH (line, lines) {
        const char *const *field = line->fields, *value = numeral_shortest(field[VALUE]);
        hb_error error;
        double flag = 0;
        if (*field[PROVEN] && !hb_option_parse(&proven, field[PROVEN], &flag, &error))
            fail(EXIT_BAD_INPUT, "%s:%zu: %s", path, line->line, error.message);
        if (!value)
            continue;
        if (!*field[INSTANCE])
            fail(EXIT_BAD_INPUT, "%s:%zu: this value has no instance", path, line->line);
        const size_t number = index_add(&problem->known_names, field[INSTANCE]);
        if (number >= problem->known.count)
            APPEND(problem->known, (input){.known = value, .proven = flag != 0});
        else if (!same(problem->known.items[number].known, value))
            fail(EXIT_BAD_INPUT, "%s:%zu: an earlier row gives %s another value", path, line->line,
                 text_on_one_line(field[INSTANCE]));
    }
}

defined_problem defined_problem_read(const config *file, const config_section *section) {
    config_check_keys(file, section, (texts){keys, COUNT(keys)});
    const config_entry *known = config_find(section, "known"),
                       *value_name = config_find(section, "value_name");
    defined_problem read = {.type = {section->name, "items",
                                     value_name ? config_unquoted(value_name->text) : "value",
                                     read_direction(file, section), &any_file_back_end},
                            .known_path = ""};
    read.type.checker = read_checker(file, section);
    if (!known)
        return read;
    const char *typed = config_unquoted(known->text),
               *path = *typed == '/' ? typed : text_format("%s/%s", path_folder(file->path), typed);
    if (!path_exists(path))
        config_refuse(file, known->line,
                      "there is no file '%s'; paths are relative to the config file", typed);
    read_known(&read, path);
    return read;
}

/* A row may name a file by the end of its path, or as the report does. */
static size_t find_known(const text_index *names, const input *instance) {
    size_t found = SIZE_MAX;
    for (const char *end = instance->path;
         found == SIZE_MAX && strlen(end) >= strlen(instance->name); end++)
        found = end == instance->path || end[-1] == '/' ? index_find(names, end) : SIZE_MAX;
    return found == SIZE_MAX ? index_find(names, instance->name) : found;
}

void defined_problem_add_known(const defined_problem *problem, inputs instances) {
    const texts names = problem->known_names.keys;
    bool *taken = pool_array(names.count, sizeof *taken);
    EACH (instance, instances) {
        const size_t number = find_known(&problem->known_names, instance);
        if (number < names.count)
            taken[number] = true;
    }
    /* The other rows may differ in letter case or extension, where that leaves no doubt. */
    text_index stems = {0};
    size_t *by_stem = pool_array(names.count, sizeof *by_stem);
    for (size_t i = 0; i < names.count; i++) {
        const size_t distinct = stems.keys.count,
                     stem = index_add(&stems, text_lower(path_stem(names.items[i])));
        by_stem[stem] = stem == distinct && !taken[i] ? i : SIZE_MAX;
    }
    EACH (instance, instances) {
        const size_t exact = find_known(&problem->known_names, instance),
                     stem = index_find(&stems, text_lower(instance->name)),
                     number = exact == SIZE_MAX && stem != SIZE_MAX ? by_stem[stem] : exact;
        if (number < problem->known.count) {
            instance->known = problem->known.items[number].known;
            instance->proven = problem->known.items[number].proven;
        }
    }
}
