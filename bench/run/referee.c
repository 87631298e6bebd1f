#include "run/referee.h"

#include "catalog/catalog.h"

#include <math.h>

/* Values are scores here: higher is better, whatever the problem. */
struct dossier {
    const char *known; /* the catalogue's value, or "" */
    bool proven;
    double best, tightest_bound;
    const char *witness; /* who has a solution that scores `best` */
};

static double sign_of(const char *problem_name) {
    const hb_problem *problem = hb_problem_find(problem_name, NULL);
    return !problem || problem->maximises ? 1 : -1;
}

/* Fractions may differ in their last digits. False if either is NAN. */
static bool beats(double score, double other) {
    return score - other > 1e-13 * fabs(other);
}

static struct dossier *dossier_of(referee *judge, const char *problem, const char *checksum) {
    size_t number = index_add(&judge->instances,
                              text_format("%s %s", text_slug(problem), text_lower(checksum)));
    if (number == judge->dossiers.count)
        APPEND(judge->dossiers, (struct dossier){.known = "", .best = NAN, .tightest_bound = NAN});
    return &judge->dossiers.items[number];
}

const char *referee_catalog(void) {
    const char *path = catalog_path();
    if (!path)
        complain("hardbench: no instances/catalog.csv, so answers are not compared with known "
                 "values; set HARDBENCH_HOME to the folder that holds it");
    return path;
}

referee referee_create(const char *catalog) {
    referee judge = {0};
    catalog_entries entries = catalog ? catalog_read(catalog) : (catalog_entries){0};
    EACH (entry, entries)
        *dossier_of(&judge, entry->problem, entry->checksum) =
            (struct dossier){.known = entry->value,
                             .proven = entry->proven,
                             .best = sign_of(entry->problem) * text_to_number(entry->value),
                             .tightest_bound = NAN,
                             .witness = "the catalogue"};
    return judge;
}

static bool check_bound(row *run, const struct dossier *facts, double sign) {
    if (!beats(facts->best, sign * text_to_number(run->bound)))
        return true;
    row_reject(run, HB_STATUS_WRONG,
               text_format("claims that nothing beats %s, but %s has %s", run->bound,
                           facts->witness, text_of_number(sign * facts->best)));
    return false;
}

bool referee_judge(referee *judge, row *run, rows earlier) {
    if (!*run->checksum)
        return false;
    struct dossier *facts = dossier_of(judge, run->problem, run->checksum);
    run->known = facts->known;
    if (!row_answered(run))
        return false;
    double sign = sign_of(run->problem), score = sign * text_to_number(run->value);
    if (facts->proven && beats(score, sign * text_to_number(facts->known))) {
        row_reject(run, HB_STATUS_WRONG,
                   text_format("%s beats the catalogue's optimum of %s", run->value, facts->known));
        return false;
    }
    if (isnan(facts->best) || beats(score, facts->best)) {
        facts->best = score;
        facts->witness = run->variant;
    }
    bool refutes = beats(facts->best, facts->tightest_bound);
    if (refutes) {
        facts->tightest_bound = NAN;
        EACH (other, earlier)
            if (row_answered(other) && same(other->checksum, run->checksum) &&
                same(other->problem, run->problem) && check_bound(other, facts, sign))
                facts->tightest_bound =
                    fmin(facts->tightest_bound, sign * text_to_number(other->bound));
    }
    if (check_bound(run, facts, sign))
        facts->tightest_bound = fmin(facts->tightest_bound, sign * text_to_number(run->bound));
    return refutes;
}
