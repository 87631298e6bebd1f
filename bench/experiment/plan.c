#include "experiment/plan.h"

#include "support/index.h"

enum { MAX_RUNS = 1000000 };

typedef LIST(const hb_variant *) variants;

static const hb_option repetitions = {"repetitions", HB_OPTION_INTEGER, "5", 1, 10000, ""};
static const hb_option warmups = {"warmups", HB_OPTION_INTEGER, "1", 0, 100, ""};

static texts plan_keys(void) {
    static const char *keys[] = {"problem",  "instances",   "variants",
                                 "baseline", "repetitions", "warmups"};
    texts listed = {0};
    for (size_t i = 0; i < COUNT(keys); i++)
        APPEND(listed, keys[i]);
    return listed;
}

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

static bool is_plan_key(const config_entry *entry) {
    texts keys = plan_keys();
    EACH (key, keys)
        if (hb_same_name(entry->key, *key))
            return true;
    return false;
}

static void check_key_exists(const config *file, const config_entry *entry) {
    if (is_plan_key(entry))
        return;
    texts valid = plan_keys();
    const hb_problem *problem;
    const hb_variant *variant;
    for (size_t p = 0; (problem = hb_problem_at(p)); p++)
        for (size_t v = 0; (variant = hb_variant_at(problem, v)); v++)
            if (is_option_of(file, entry, problem, variant, &valid))
                return;
    config_refuse_unknown(file, entry->line, "key", entry->key, valid);
}

static void check_key_is_used(const config *file, const config_entry *entry,
                              const hb_problem *problem, variants listed) {
    EACH (variant, listed)
        if (is_plan_key(entry) || hb_option_find(problem, *variant, entry->key, NULL))
            return;
    config_refuse(file, entry->line, "none of this experiment's variants has the option %s",
                  entry->key);
}

static const config_entry *required(const scope *keys, const char *key) {
    const config_entry *entry = scope_find(keys, key);
    if (!entry)
        config_refuse(keys->file, keys->experiment->line, "the experiment needs a line '%s = ...'",
                      key);
    return entry;
}

static const config_value *only_value(const scope *keys, const config_entry *entry) {
    if (entry->values.count > 1)
        config_refuse(keys->file, entry->line, "%s takes one value, not a list", entry->key);
    return entry->values.items;
}

static size_t count_of(const scope *keys, const hb_option *option) {
    const config_entry *entry = scope_find(keys, option->name);
    return (size_t)(entry ? settings_parse(keys->file, option, only_value(keys, entry))
                          : text_to_number(option->fallback));
}

static const hb_variant *find_variant(const scope *keys, const hb_problem *problem,
                                      const char *name, size_t line) {
    hb_error error;
    const hb_variant *variant = hb_variant_find(problem, name, &error);
    if (!variant)
        config_refuse(keys->file, line, "%s", error.message);
    return variant;
}

static variants list_variants(const scope *keys, const hb_problem *problem) {
    variants listed = {0};
    text_index seen = {0};
    const config_entry *entry = scope_find(keys, "variants");
    if (!entry) {
        APPEND(listed, hb_variant_at(problem, 0));
        return listed;
    }
    EACH (value, entry->values) {
        texts names = text_split(value->text, " \t,;");
        EACH (name, names) {
            const hb_variant *variant = find_variant(keys, problem, *name, value->line);
            if (index_add(&seen, variant->name) == listed.count)
                APPEND(listed, variant);
        }
    }
    if (!listed.count)
        config_refuse(keys->file, entry->line, "variants has no value");
    return listed;
}

/* By default the problem's usual baseline, or else the first variant that needs no GPU. */
static const hb_variant *choose_baseline(const scope *keys, const hb_problem *problem,
                                         variants listed) {
    const config_entry *entry = scope_find(keys, "baseline");
    const hb_variant *named =
        entry ? find_variant(keys, problem, only_value(keys, entry)->text, entry->line) : NULL;
    EACH (variant, listed)
        if (named ? *variant == named : ((*variant)->flags & HB_VARIANT_BASELINE) != 0)
            return *variant;
    if (named)
        config_refuse(keys->file, entry->line,
                      "the baseline %s is not among the variants of [experiment %s]", named->name,
                      keys->experiment->name);
    EACH (variant, listed)
        if (!((*variant)->flags & HB_VARIANT_GPU))
            return *variant;
    return listed.items[0];
}

static experiment read_experiment(const scope *keys) {
    hb_error error;
    const config_value *problem = only_value(keys, required(keys, "problem"));
    experiment read = {.name = keys->experiment->name,
                       .problem = hb_problem_find(problem->text, &error),
                       .repetitions = count_of(keys, &repetitions),
                       .warmups = count_of(keys, &warmups)};
    if (!read.problem)
        config_refuse(keys->file, problem->line, "%s", error.message);
    variants listed = list_variants(keys, read.problem);
    EACH (entry, keys->experiment->entries)
        check_key_is_used(keys->file, entry, read.problem, listed);
    read.baseline = choose_baseline(keys, read.problem, listed);
    read.instances = inputs_find(keys->file, required(keys, "instances"));
    EACH (variant, listed)
        settings_sweep(keys, read.problem, *variant, &read.contenders);
    if (read.instances.count * read.contenders.count * read.repetitions > MAX_RUNS)
        config_refuse(keys->file, keys->experiment->line,
                      "the experiment has more runs than the limit of %d", MAX_RUNS);
    return read;
}

/* Returns the [defaults] section, if there is one. */
static const config_section *check_sections(const config *file) {
    const config_section *defaults = NULL;
    text_index seen = {0};
    EACH (section, file->sections) {
        bool is_defaults = hb_same_name(section->kind, "defaults");
        if (!is_defaults && !hb_same_name(section->kind, "experiment"))
            config_refuse_unknown(file, section->line, "section", section->kind,
                                  (texts){(const char *[]){"experiment", "defaults"}, 2});
        if (is_defaults == (*section->name != '\0'))
            config_refuse(file, section->line, "expected [defaults] or [experiment NAME]");
        const config_section *first = &file->sections.items[index_add(&seen, section->name)];
        if (first != section)
            config_refuse(file, section->line, "this section is already on line %zu", first->line);
        EACH (entry, section->entries)
            check_key_exists(file, entry);
        defaults = is_defaults ? section : defaults;
    }
    return defaults;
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

plan plan_read(const char *path, const char *device) {
    config file = config_read(path);
    const config_section *defaults = check_sections(&file);
    plan experiments = {0};
    EACH (section, file.sections) {
        if (section == defaults)
            continue;
        if (device)
            override_device(section, device);
        APPEND(experiments, read_experiment(&(scope){&file, section, defaults}));
    }
    if (!experiments.count)
        config_refuse(&file, 1, "there is no [experiment NAME] section");
    return experiments;
}
