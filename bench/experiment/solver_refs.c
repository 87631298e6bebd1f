#include "experiment/solver_refs.h"

#include "support/index.h"

static solver_refs all_for(const problem_type *problem, external_solvers externals) {
    solver_refs all = {0};
    for (const hb_variant *variant; (variant = problem_variant_at(problem, all.count));)
        APPEND(all, (solver_ref){.name = variant->name, .variant = variant});
    EACH (external, externals)
        if (same(external->problem.name, problem->name))
            APPEND(all, (solver_ref){.name = external->name, .external = external});
    return all;
}

static solver_ref find(const config *file, const problem_type *problem, external_solvers externals,
                       config_value name) {
    solver_refs all = all_for(problem, externals);
    texts names = {0};
    EACH (who, all) {
        if (hb_same_name(name.text, who->name))
            return *who;
        APPEND(names, who->name);
    }
    config_refuse_unknown(file, name.line, text_format("%s variant", problem->name), name.text,
                          names);
}

/* Blanks divide names too, unless they are part of a solver's. */
static texts names_in(const config_value *value, external_solvers externals) {
    texts whole = {0};
    EACH (external, externals)
        if (hb_same_name(value->text, external->name))
            APPEND(whole, value->text);
    return whole.count ? whole : text_split(value->text, " \t,;");
}

static bool is_listed_anywhere(const config *file, const external_solver *external,
                               external_solvers externals) {
    EACH (section, file->sections) {
        const config_entry *entry = config_find(section, "variants");
        for (size_t i = 0; entry && i < entry->values.count; i++) {
            texts names = names_in(&entry->values.items[i], externals);
            EACH (name, names)
                if (hb_same_name(*name, external->name))
                    return true;
        }
    }
    return false;
}

solver_refs solver_refs_of(const scope *keys, const problem_type *problem,
                           external_solvers externals) {
    solver_refs listed = {0}, all = all_for(problem, externals);
    text_index seen = {0};
    const config_entry *entry = scope_find(keys, "variants");
    if (!entry && !problem->library)
        return all;
    if (!entry && all.count)
        APPEND(listed, all.items[0]);
    for (size_t i = 0; entry && i < entry->values.count; i++) {
        const config_value *value = &entry->values.items[i];
        texts names = names_in(value, externals);
        EACH (name, names) {
            solver_ref who =
                find(keys->file, problem, externals, (config_value){*name, value->line});
            if (index_add(&seen, who.name) == listed.count)
                APPEND(listed, who);
        }
    }
    if (entry && !listed.count)
        config_refuse(keys->file, entry->line, "variants has no value");
    EACH (who, all)
        if (who->external && !is_listed_anywhere(keys->file, who->external, externals))
            APPEND(listed, *who);
    return listed;
}

static bool has_flag(const solver_ref *who, unsigned flag) {
    return who->variant && (who->variant->flags & flag);
}

const char *solver_refs_baseline(const scope *keys, const problem_type *problem, solver_refs listed,
                                 external_solvers externals) {
    const config_entry *entry = scope_find(keys, "baseline");
    const char *named =
        entry ? find(keys->file, problem, externals, *config_only_value(keys->file, entry)).name
              : NULL;
    EACH (who, listed)
        if (named ? same(who->name, named) : has_flag(who, HB_VARIANT_BASELINE))
            return who->name;
    if (named)
        config_refuse(keys->file, entry->line,
                      "the baseline %s is not among the variants of [experiment %s]", named,
                      keys->experiment->name);
    EACH (who, listed)
        if (!has_flag(who, HB_VARIANT_GPU))
            return who->name;
    return listed.items[0].name;
}
