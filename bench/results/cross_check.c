#include "run/referee.h"

#include "catalog/catalog.h"

#include <math.h>

/* Values are scores here: higher is better, whatever the problem. */
struct dossier {
    const char *known; /* the catalogue's value, or "" */
    bool proven;
    double best, tightest_bound;
    double own_bound;     /* the tightest from one of hardbench's variants */
    double boldest_claim; /* the best that came without a solution */
    const char *witness;  /* who has a solution that scores `best` */
    const char *prover;   /* of `own_bound` */
};

static const struct dossier empty = {"", false, NAN, NAN, NAN, NAN, "the catalogue", ""};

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
        APPEND(judge->dossiers, empty);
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
    EACH (entry, entries) {
        struct dossier *facts = dossier_of(&judge, entry->problem, entry->checksum);
        facts->known = entry->value;
        facts->proven = entry->proven;
        facts->best = sign_of(entry->problem) * text_to_number(entry->value);
    }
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

static bool check_claim(row *run, const struct dossier *facts, double sign) {
    if (!row_is_unverified(run) || !beats(sign * text_to_number(run->value), facts->own_bound))
        return true;
    row_reject(run, HB_STATUS_WRONG,
               text_format("claims %s without a solution, but %s proved that nothing beats %s",
                           run->value, facts->prover, text_of_number(sign * facts->own_bound)));
    return false;
}

/* Checks the row, and adds what it says to the dossier if it passes. */
static void file_row(row *run, struct dossier *facts, double sign) {
    if (!check_bound(run, facts, sign) || !check_claim(run, facts, sign))
        return;
    double bound = sign * text_to_number(run->bound);
    facts->tightest_bound = fmin(facts->tightest_bound, bound);
    if (row_is_unverified(run))
        facts->boldest_claim = fmax(facts->boldest_claim, sign * text_to_number(run->value));
    if (!row_is_external(run) && !isnan(bound) && !(bound >= facts->own_bound)) {
        facts->own_bound = bound;
        facts->prover = run->variant;
    }
}

static void refile(const row *run, struct dossier *facts, rows earlier, double sign) {
    EACH (other, earlier)
        if (row_answered(other) && same(other->checksum, run->checksum) &&
            same(other->problem, run->problem))
            file_row(other, facts, sign);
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
    if (!row_is_unverified(run) && (isnan(facts->best) || beats(score, facts->best))) {
        facts->best = score;
        facts->witness = run->variant;
    }
    bool refutes = beats(facts->best, facts->tightest_bound);
    if (refutes) {
        facts->tightest_bound = facts->own_bound = NAN;
        refile(run, facts, earlier, sign);
    }
    file_row(run, facts, sign);
    if (beats(facts->boldest_claim, facts->own_bound)) {
        refutes = true;
        facts->boldest_claim = NAN;
        refile(run, facts, earlier, sign);
    }
    return refutes;
}
