#include "results/resume_index.h"

/* The rows with one key form a chain, from the newest back. Links are numbered from 1. */
typedef struct row_link {
    uint32_t place, earlier;
} row_link;

static const char *named_identity(const row *run) {
    return text_format("%s\t%s", row_names(run), row_identity(run));
}

/* A try that failed may not have got as far as reading the instance. */
static const char *key_of_try(row run) {
    run.checksum = run.input_hash = run.target = "";
    return text_format("try\t%s", named_identity(&run));
}

static bool is_measured(const row *run) {
    return row_answered(run) || row_is(run, HB_STATUS_WRONG);
}

static bool could_not_run(const row *run) {
    return row_is(run, HB_STATUS_SKIPPED) || (row_is(run, HB_STATUS_ERROR) && !*run->checksum);
}

row *resume_row(const resume_index *index, size_t place) {
    return place < index->others.count ? index->others.items[place]
                                       : &index->results->held.items[place - index->others.count];
}

static void remember(resume_index *index, const char *key, size_t place) {
    const size_t number = index_keep(&index->keys, text_short_key(key));
    if (number == index->newest.count)
        APPEND_KEPT(index->newest, 0);
    APPEND_KEPT(index->links, (row_link){(uint32_t)place, index->newest.items[number]});
    index->newest.items[number] = (uint32_t)index->links.count;
}

static const row_link *link_numbered(const resume_index *index, uint32_t number) {
    return number ? &index->links.items[number - 1] : NULL;
}

static const row_link *newest_with(const resume_index *index, const char *key) {
    const size_t number = index_find(&index->keys, text_short_key(key));
    return number == SIZE_MAX ? NULL : link_numbered(index, index->newest.items[number]);
}

static void add_row(resume_index *index, size_t place) {
    const row *run = resume_row(index, place);
    if (is_measured(run))
        remember(index, named_identity(run), place);
    remember(index, key_of_try(*run), place);
}

resume_index resume_open(store *results, results_files others) {
    resume_index index = {.results = results};
    EACH (file, others)
        EACH (run, file->loaded)
            APPEND(index.others, run);
    const size_t mark = pool_mark();
    for (size_t place = 0; place < index.others.count + results->held.count;
         place++, pool_release(mark)) {
        add_row(&index, place);
        /* Only earlier rows serve under other names. Two experiments of one run each measure. */
        if (is_measured(resume_row(&index, place)))
            remember(&index, row_identity(resume_row(&index, place)), place);
    }
    return index;
}

size_t resume_expect(resume_index *index, const row *request) {
    return index_keep(&index->planned, row_names(request));
}

static size_t latest(const resume_index *index, const char *key, row_filter current) {
    for (const row_link *link = newest_with(index, key); link;
         link = link_numbered(index, link->earlier))
        if (current.accepts(current.context, resume_row(index, link->place)))
            return link->place;
    return NO_PLACE;
}

size_t resume_find(const resume_index *index, const row *request, row_filter current) {
    const size_t named = latest(index, named_identity(request), current);
    return named != NO_PLACE ? named : latest(index, row_identity(request), current);
}

size_t resume_reuse(resume_index *index, size_t place, const row *request) {
    row *stored = resume_row(index, place), run = *stored;
    run.experiment = request->experiment;
    run.instance = request->instance;
    run.file = request->file;
    run.sweep = request->sweep;
    run.baseline = request->baseline;
    run.repetition = request->repetition;
    run.config = request->config;
    run.value_name = request->value_name;
    run.invocation = request->invocation;
    run.superseded = "no";
    run = row_as_stored(run);
    const bool own = place >= index->others.count, named = same(row_names(stored), row_names(&run));
    /* A renamed instance, or an option that is now swept, takes its rows along. */
    const bool renamed = !named && own && same(stored->experiment, run.experiment) &&
                         same(stored->config, run.config) &&
                         index_find(&index->planned, row_names(stored)) == SIZE_MAX;
    if (!named && !renamed)
        return resume_enter(index, run);
    if (renamed || row_is_superseded(stored) || !same(stored->baseline, run.baseline) ||
        !same(stored->repetition, run.repetition) || !same(stored->config, run.config) ||
        !same(stored->value_name, run.value_name)) {
        *stored = row_kept(run);
        index->results->changed |= own;
    }
    if (renamed)
        add_row(index, place);
    return place;
}

static size_t last_try(const resume_index *index, const row *run) {
    const row_link *link = newest_with(index, key_of_try(*run));
    return link ? link->place : NO_PLACE;
}

static bool ended_alike(const row *stored, const row *run) {
    return same(stored->status, run->status) && same(stored->checksum, run->checksum) &&
           same(stored->solver_build, run->solver_build) &&
           same(stored->reason, row_as_stored(*run).reason);
}

size_t resume_find_repeated(const resume_index *index, const row *run) {
    const size_t place = could_not_run(run) ? last_try(index, run) : NO_PLACE;
    return place != NO_PLACE && ended_alike(resume_row(index, place), run) ? place : NO_PLACE;
}

bool resume_is_outdated(const resume_index *index, const row *run) {
    const bool is_solvers_doing = row_ran_out_of_memory(run) && *run->checksum;
    const size_t place = could_not_run(run) && !is_solvers_doing ? last_try(index, run) : NO_PLACE;
    return place != NO_PLACE && !ended_alike(resume_row(index, place), run);
}

size_t resume_enter(resume_index *index, row run) {
    const size_t place = index->others.count + index->results->held.count;
    store_append(index->results, run);
    add_row(index, place);
    return place;
}
