#include "experiment/settings.h"

#include "results/row.h"
#include "support/index.h"

#include <math.h>

/* A benchmark must end, so unlike `solve` an experiment always has a limit. */
#define DEFAULT_TIME_LIMIT "60"

const config_entry *scope_find(const scope *keys, const char *key) {
    const config_entry *entry = config_find(keys->experiment, key);
    return entry ? entry : config_find(keys->defaults, key);
}

double settings_parse(const config *file, const hb_option *option, const config_value *value) {
    if (is_known_target(option->name, value->text))
        return NAN;
    bool zero_led = value->text[0] == '0' && value->text[1];
    if (value->joined && (option->kind == HB_OPTION_REAL || zero_led))
        config_refuse(file, value->line,
                      "the comma in %s could be part of a number or divide a list; write a number "
                      "as 0.5 or 2000, and a list with a blank after each comma",
                      option->name);
    double number;
    hb_error error;
    if (!hb_option_parse(option, value->text, &number, &error))
        config_refuse(file, value->line, "%s", error.message);
    return number;
}

/* Sweeping an option that a variant ignores would only repeat its runs. */
static bool matters(const hb_option *option, const hb_problem *problem, const hb_variant *variant) {
    if (same(option->name, "threads"))
        return variant->flags & HB_VARIANT_THREADED;
    if (same(option->name, "device"))
        return (variant->flags & HB_VARIANT_GPU) || variant == hb_variant_at(problem, 0);
    return true;
}

/* The option's distinct values, each spelt in one way. */
static texts values_of(const scope *keys, const hb_option *option) {
    const config_entry *entry = scope_find(keys, option->name);
    text_index values = {0};
    const char *fallback = same(option->name, "time_limit") ? DEFAULT_TIME_LIMIT : option->fallback;
    if (!entry && fallback)
        index_add(&values, fallback);
    if (entry)
        EACH (value, entry->values) {
            double number = settings_parse(keys->file, option, value);
            index_add(&values, isnan(number)                    ? KNOWN_TARGET
                               : option->kind != HB_OPTION_FLAG ? text_of_number(number)
                               : number != 0                    ? "yes"
                                                                : "no");
        }
    return values.keys;
}

static const char *with_pair(const char *pairs, const hb_option *option, const char *value) {
    return text_format("%s%s%s=%s", pairs, *pairs ? " " : "", option->name, value);
}

static contenders multiply(contenders before, const hb_option *option, texts values) {
    contenders after = {0};
    EACH (partial, before)
        EACH (value, values) {
            contender next = *partial;
            if (same(option->name, "seed"))
                next.seed = text_to_number(*value);
            else
                next.options = with_pair(next.options, option, *value);
            if (values.count > 1)
                next.sweep = with_pair(next.sweep, option, *value);
            APPEND(after, next);
        }
    return after;
}

void settings_sweep(const scope *keys, const hb_problem *problem, const hb_variant *variant,
                    contenders *swept) {
    contenders partial = {0};
    APPEND(partial, (contender){.variant = variant, .options = "", .sweep = ""});
    const hb_option *option;
    for (size_t i = 0; (option = hb_option_at(problem, variant, i)); i++) {
        texts values = values_of(keys, option);
        if (!values.count || !matters(option, problem, variant))
            continue;
        if (partial.count * values.count > MAX_SWEEP_POINTS)
            config_refuse(keys->file, scope_find(keys, option->name)->line,
                          "the sweep has more combinations than the limit of %d", MAX_SWEEP_POINTS);
        partial = multiply(partial, option, values);
    }
    EACH (each, partial)
        APPEND(*swept, *each);
}
