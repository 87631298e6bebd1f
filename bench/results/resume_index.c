#include "results/ledger.h"

/* In the form that survives a results file. */
static const char *as_stored(const char *text) {
    return text_trimmed(text_on_one_line(text), strlen(text));
}

static const char *names_of(const row *run) {
    return text_format("%s\t%s\t%s\t%s", as_stored(run->experiment), as_stored(run->instance),
                       run->variant, run->sweep);
}

static const char *named_identity(const row *run) {
    return text_format("%s\t%s", names_of(run), row_identity(run));
}

/* A try that failed may not have got as far as a checksum. */
static const char *key_of_try(row run) {
    run.checksum = run.target = run.solver_build = "";
    return text_format("try\t%s", named_identity(&run));
}

static bool is_measured(const row *run) {
    return row_answered(run) || row_is(run, HB_STATUS_WRONG);
}

static row *row_at(const ledger *book, size_t place) {
    return place < book->own ? &book->results->held.items[place]
                             : &book->others.items[place - book->own];
}

static void remember(ledger *book, const char *key, size_t place) {
    size_t number = index_add(&book->keys, key);
    if (number == book->places.count)
        APPEND(book->places, place);
    book->places.items[number] = place;
}

static size_t place_of(const ledger *book, const char *key) {
    size_t number = index_find(&book->keys, key);
    return number == SIZE_MAX ? SIZE_MAX : book->places.items[number];
}

ledger ledger_open(store *results, rows others) {
    ledger book = {.results = results, .own = results->held.count, .others = others};
    /* The file's own rows come last, and so are preferred. */
    for (size_t i = 0; i < book.own + others.count; i++) {
        size_t place = (book.own + i) % (book.own + others.count);
        const row *run = row_at(&book, place);
        if (is_measured(run)) {
            remember(&book, row_identity(run), place);
            remember(&book, named_identity(run), place);
        } else if (place < book.own) {
            remember(&book, key_of_try(*run), place);
        }
    }
    return book;
}

void ledger_expect(ledger *book, const row *request) {
    index_add(&book->planned, names_of(request));
}

const row *ledger_find(const ledger *book, const row *request) {
    size_t place = place_of(book, row_identity(request));
    return place == SIZE_MAX ? NULL : row_at(book, place);
}

row ledger_reuse(ledger *book, const row *request) {
    size_t named = place_of(book, named_identity(request));
    size_t place = named != SIZE_MAX ? named : place_of(book, row_identity(request));
    row *stored = row_at(book, place), run = *stored;
    run.experiment = request->experiment;
    run.instance = request->instance;
    run.file = request->file;
    run.sweep = request->sweep;
    run.baseline = request->baseline;
    run.repetition = request->repetition;
    /* A renamed instance, or an option that is now swept, takes its rows along. */
    bool renamed = named == SIZE_MAX && place < book->own &&
                   same(as_stored(stored->experiment), as_stored(run.experiment)) &&
                   index_find(&book->planned, names_of(stored)) == SIZE_MAX;
    if (named == SIZE_MAX && !renamed) {
        ledger_enter(book, run);
    } else if (renamed || !same(stored->baseline, run.baseline) ||
               !same(stored->repetition, run.repetition)) {
        *stored = run;
        book->results->changed |= place < book->own;
    }
    return run;
}

bool ledger_enter(ledger *book, row run) {
    size_t place = place_of(book, key_of_try(run));
    row *earlier = place == SIZE_MAX ? NULL : row_at(book, place);
    if (!earlier) {
        store_append(book->results, run);
        return true;
    }
    if (same(earlier->status, run.status) &&
        same(as_stored(earlier->reason), as_stored(run.reason)))
        return false;
    *earlier = run;
    book->results->changed = true;
    store_save(book->results);
    return true;
}
