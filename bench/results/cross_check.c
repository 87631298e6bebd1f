#include "results/cross_check.h"

#include "results/measured.h"
#include "support/numerals.h"

#include <math.h>

/* Sums of fractions may differ in their last digits. */
#define FRACTION_PRECISION 1e-13

/* A value or a bound, and who vouches for it. */
typedef struct evidence {
    const char *number, *source; /* the number is "" while there is none */
    double slack;                /* by which the true number may differ */
} evidence;

typedef struct instance_bounds {
    objective_direction direction;
    const catalog_entry *entry; /* or NULL */
    evidence best;              /* solution */
    evidence bound;             /* the tightest that one of hardbench's variants proved */
} instance_bounds;

static const char *key_of(const char *problem, const char *checksum) {
    return text_format("%s %s", text_slug(problem), text_lower(checksum));
}

void known_values_set(known_values *known, catalog_entry entry) {
    const size_t number = index_keep(&known->instances, key_of(entry.problem, entry.checksum));
    if (number == known->entries.count)
        APPEND_KEPT(known->entries, (catalog_entry){0});
    known->entries.items[number] =
        (catalog_entry){.value = kept_text(entry.value), .proven = entry.proven};
}

known_values known_values_read(const char *catalog) {
    known_values known = {.complete = catalog != NULL};
    const catalog_entries listed = catalog ? catalog_read(catalog) : (catalog_entries){0};
    EACH (entry, listed)
        if (*entry->checksum)
            known_values_set(&known, *entry);
    return known;
}

known_values known_values_shipped(void) {
    const char *path = catalog_path();
    if (!path)
        complain("hardbench: no instances/catalog.csv, so answers are not compared with known "
                 "values; set HARDBENCH_HOME to the folder that holds it");
    return known_values_read(path);
}

/* A number with no record of how it was measured may have been rounded since. */
static evidence evidence_of(const char *number, const char *source, bool as_measured) {
    const double size = fabs(text_to_number(number));
    double slack = strpbrk(number, ".eE") || size >= 0x1p63 ? FRACTION_PRECISION * size : 0;
    if (!as_measured && (strpbrk(number, ".eE") || size >= 1e15))
        slack = fmax(FRACTION_PRECISION * size, numeral_last_digit(number) / 2);
    return (evidence){number, source, slack};
}

static evidence value_of(const row *run) {
    return evidence_of(run->value, run->variant, *run->measured);
}

/* Past 2^53 a solver's bound is rounded, unless it is the value of a proved answer. An external
 * solver's is as it was printed. */
static evidence bound_of(const row *run) {
    return evidence_of(run->bound, run->variant,
                       *run->measured &&
                           (row_is(run, HB_STATUS_OPTIMAL) ||
                            (!row_is_external(run) && fabs(text_to_number(run->bound)) < 0x1p53)));
}

/* False if either is missing, or if the direction is unknown. */
static bool beats(const instance_bounds *facts, evidence one, evidence other) {
    const long double gain = text_to_value(one.number) - text_to_value(other.number);
    return facts->direction * gain > one.slack + other.slack;
}

static instance_bounds bounds_for(const known_values *known, const row *run, const char *key) {
    const size_t number = index_find(&known->instances, key);
    const catalog_entry *entry =
        number < known->entries.count ? &known->entries.items[number] : NULL;
    return (instance_bounds){row_direction(run), entry,
                             evidence_of(entry ? entry->value : "", "the catalogue", true),
                             evidence_of("", "", true)};
}

/* A checker that has been replaced may have passed an invalid solution. */
static bool is_witness(const row *run) {
    return *run->value && !row_is_unverified(run) && !(*run->checker && row_is_superseded(run));
}

static void check_value(row *run, instance_bounds *facts) {
    const catalog_entry *entry = facts->entry;
    if (entry && entry->proven && beats(facts, value_of(run), evidence_of(entry->value, "", true)))
        row_reject(run, HB_STATUS_WRONG,
                   text_format("%s beats the catalogue's optimum of %s", run->value, entry->value));
    else if (is_witness(run) && (!*facts->best.number || beats(facts, value_of(run), facts->best)))
        facts->best = value_of(run);
}

static void check_bound(row *run, instance_bounds *facts) {
    const evidence best = facts->best;
    if (!beats(facts, best, bound_of(run))) {
        if (*run->bound && !row_is_external(run) &&
            (!*facts->bound.number || beats(facts, facts->bound, bound_of(run))))
            facts->bound = bound_of(run);
    } else if (row_claims_unsatisfiable(run)) {
        row_reject(run, HB_STATUS_WRONG,
                   text_format("claims that there is no model, but %s has one", best.source));
    } else {
        row_reject(run, HB_STATUS_WRONG,
                   text_format("claims that nothing beats %s, but %s has %s", run->bound,
                               best.source, best.number));
    }
}

static void check_claim(row *run, instance_bounds *facts) {
    if (row_is_unverified(run) && beats(facts, value_of(run), facts->bound))
        row_reject(run, HB_STATUS_WRONG,
                   text_format("claims %s without a solution, but %s proved that nothing beats %s",
                               run->value, facts->bound.source, facts->bound.number));
}

void cross_check(const known_values *known, row_pointers all) {
    /* Each step uses only what has survived the one before. */
    static void (*const steps[])(row *, instance_bounds *) = {check_value, check_bound,
                                                              check_claim};
    text_index instances = {0};
    LIST(instance_bounds) facts = {0};
    size_t *numbers = pool_array(all.count, sizeof *numbers);
    for (size_t i = 0; i < all.count; i++) {
        row *run = all.items[i];
        const size_t mark = pool_mark();
        numbers[i] = index_add_or_release(&instances, key_of(run->problem, run->checksum), mark);
        if (numbers[i] >= facts.count)
            APPEND(facts, bounds_for(known, run, instances.keys.items[numbers[i]]));
        const catalog_entry *entry = facts.items[numbers[i]].entry;
        /* A verdict that may rest on a catalogue which is not at hand stands. */
        if (*run->checksum && (entry || (known->complete && !*run->checker) || !*run->known)) {
            run->known = entry ? entry->value : "";
            measured_restore_status(run);
        }
    }
    for (size_t step = 0; step < COUNT(steps); step++)
        for (size_t i = 0; i < all.count; i++)
            if (*all.items[i]->checksum && row_answered(all.items[i]))
                steps[step](all.items[i], &facts.items[numbers[i]]);
}
