#include "experiment/plan.h"

#include "experiment/defined_problem.h"
#include "experiment/solver_refs.h"
#include "results/row.h"
#include "support/index.h"

enum { MAX_RUNS = 1000000 };

static const hb_option repetitions = {"repetitions", HB_OPTION_INTEGER, "5", 1, 10000, ""};
static const hb_option warmups = {"warmups", HB_OPTION_INTEGER, "1", 0, 100, ""};

/* What a config adds to the library. */
typedef struct definitions {
    LIST(defined_problem) problems;
    external_solvers solvers;
} definitions;

/* Checks the entry's values against any option of its name, and lists the names that it is not. */
static bool is_option_of(const config *file, const config_entry *entry, const hb_problem *problem,
                         const hb_variant *variant, texts *others) {
    const hb_option *option;
    for (size_t i = 0; (option = hb_option_at(problem, variant, i)); i++) {
        if (hb_same_name(entry->key, option->name)) {
            EACH (value, entry->values)
                settings_parse(file, option, value);
            return true;
        }
        APPEND(*others, option->name);
    }
    return false;
}

static void check_key_exists(const config *file, const config_entry *entry,
                             external_solvers externals) {
    texts valid = plan_keys();
    EACH (external, externals)
        EACH (name, external->parameters)
            APPEND(valid, *name);
    if (config_is_among(entry->key, valid))
        return;
    static const char *const of_solve[] = {"journal", "cumulative", "estimate"};
    for (size_t i = 0; i < COUNT(of_solve); i++)
        if (hb_same_name(entry->key, of_solve[i]))
            config_refuse(
                file, entry->line,
                "%s is an option of 'solve' alone; in an experiment, each search in " ALL_PARTS
                " keeps a journal by itself",
                of_solve[i]);

    const hb_problem *problem;
    const hb_variant *variant;
    for (size_t p = 0; (problem = hb_problem_at(p)); p++)
        for (size_t v = 0; (variant = hb_variant_at(problem, v)); v++)
            if (is_option_of(file, entry, problem, variant, &valid))
                return;
    config_refuse_unknown(file, entry->line, "key", entry->key, valid);
}

static void check_key_is_used(const config *file, const config_entry *entry,
                              const problem_type *problem, solver_refs listed) {
    bool is_parts = hb_same_name(entry->key, ALL_PARTS);
    EACH (who, listed)
        if ((config_is_among(entry->key, plan_keys()) && !is_parts) ||
            (who->external && config_is_among(entry->key, who->external->parameters)) ||
            hb_option_find(problem->library, who->variant, is_parts ? "part" : entry->key, NULL))
            return;
    config_refuse(file, entry->line, "none of this experiment's variants has the option %s",
                  entry->key);
}

static const config_entry *required(const scope *keys, const char *key) {
    const config_entry *entry = scope_find(keys, key);
    if (!entry)
        config_refuse(keys->file, keys->experiment->line, "the %s needs a line '%s = ...'",
                      text_lower(keys->experiment->kind), key);
    return entry;
}

/* The config's own problems go first, so that it still means the same once a release has one of
 * that name. If it defines just one, that needs no key. */
static defined_problem problem_of(const scope *keys, const definitions *defined) {
    if (defined->problems.count == 1 && !scope_find(keys, "problem"))
        return defined->problems.items[0];
    const config_value *name = config_only_value(keys->file, required(keys, "problem"));
    texts names = {0};
    EACH (problem, defined->problems) {
        if (hb_same_name(name->text, problem->type.name))
            return *problem;
        APPEND(names, problem->type.name);
    }
    hb_error error;
    const hb_problem *problem = hb_problem_find(name->text, &error);
    if (problem)
        return (defined_problem){problem_of_library(problem), ""};
    if (!names.count)
        config_refuse(keys->file, name->line, "%s", error.message);
    for (size_t i = 0; hb_problem_at(i); i++)
        APPEND(names, hb_problem_at(i)->name);
    config_refuse_unknown(keys->file, name->line, "problem", name->text, names);
}

static experiment_plan read_experiment(const scope *keys, const definitions *defined) {
    const defined_problem problem = problem_of(keys, defined);
    experiment_plan read = {.name = keys->experiment->name,
                            .problem = problem.type,
                            .repetitions = (size_t)scope_number(keys, &repetitions),
                            .warmups = (size_t)scope_number(keys, &warmups)};
    solver_refs listed = solver_refs_of(keys, &read.problem, defined->solvers);
    if (!listed.count)
        config_refuse(keys->file, keys->experiment->line,
                      "%s has no solver; add a [solver NAME] section", read.problem.name);
    EACH (entry, keys->experiment->entries)
        check_key_is_used(keys->file, entry, &read.problem, listed);
    read.baseline = solver_refs_baseline(keys, &read.problem, listed, defined->solvers);
    read.instances = inputs_find(keys->file, required(keys, "instances"), problem.known_path);
    defined_problem_add_known(&problem, read.instances);
    EACH (who, listed)
        settings_sweep(keys, &read.problem, *who, &read.configurations);
    if (read.instances.count * read.configurations.count * read.repetitions > MAX_RUNS)
        config_refuse(keys->file, keys->experiment->line,
                      "the experiment has more runs than the limit of %d", MAX_RUNS);
    return read;
}

typedef enum section_kind { EXPERIMENT, SOLVER, PROBLEM, DEFAULTS, SLURM } section_kind;

static section_kind kind_of(const config *file, const config_section *section) {
    static const char *kinds[] = {"experiment", "solver", "problem", "defaults", "slurm"};
    for (section_kind kind = 0; kind < COUNT(kinds); kind++)
        if (hb_same_name(section->kind, kinds[kind])) {
            if ((kind < DEFAULTS) != (*section->name != '\0'))
                config_refuse(file, section->line, "expected [%s%s]", kinds[kind],
                              kind < DEFAULTS ? " NAME" : "");
            return kind;
        }
    config_refuse_unknown(file, section->line, "section", section->kind,
                          (texts){kinds, COUNT(kinds)});
}

static void check_sections(const config *file) {
    text_index seen = {0};
    EACH (section, file->sections) {
        section_kind kind = kind_of(file, section);
        const char *name =
            kind == SOLVER || kind == PROBLEM ? text_lower(section->name) : section->name;
        const config_section *first =
            &file->sections.items[index_add(&seen, text_format("%u %s", kind, name))];
        if (first != section)
            config_refuse(file, section->line, "this section is already on line %zu", first->line);
    }
}

static const config_section *only_section(const config *file, section_kind kind) {
    EACH (section, file->sections)
        if (kind_of(file, section) == kind)
            return section;
    return NULL;
}

static void override_device(config_section *section, const char *device) {
    config_entry forced = {.key = "device", .line = section->line};
    APPEND(forced.values, (config_value){device, section->line, false});
    const config_entry *given = config_find(section, forced.key);
    if (given)
        section->entries.items[given - section->entries.items] = forced;
    else
        APPEND(section->entries, forced);
}

static definitions read_definitions(const config *file, const config_section *defaults) {
    definitions defined = {0};
    EACH (section, file->sections)
        if (kind_of(file, section) == PROBLEM)
            APPEND(defined.problems, defined_problem_read(file, section));
    EACH (section, file->sections)
        if (kind_of(file, section) == SOLVER) {
            const problem_type problem =
                problem_of(&(scope){file, section, defaults}, &defined).type;
            APPEND(defined.solvers, solver_read(file, section, &problem));
        }
    return defined;
}

plan plan_read(const char *path, const char *device) {
    config file = config_read(path);
    check_sections(&file);
    const config_section *defaults = only_section(&file, DEFAULTS);
    plan whole = {.slurm = cluster_read(&file, only_section(&file, SLURM))};
    const definitions defined = read_definitions(&file, defaults);
    EACH (section, file.sections)
        if (section == defaults || kind_of(&file, section) == EXPERIMENT)
            EACH (entry, section->entries)
                check_key_exists(&file, entry, defined.solvers);
    EACH (section, file.sections) {
        if (kind_of(&file, section) != EXPERIMENT)
            continue;
        if (device)
            override_device(section, device);
        APPEND(whole.experiments, read_experiment(&(scope){&file, section, defaults}, &defined));
    }
    if (!whole.experiments.count)
        config_refuse(&file, 1, "there is no [experiment NAME] section");
    return whole;
}
