#include "run/solver_version.h"

#include "run/dependency.h"
#include "run/progress.h"
#include "support/files.h"
#include "support/kept.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct requirement {
    dependency *on;
    const char *state;
} requirement;

typedef struct version {
    LIST(requirement) requirements; /* none if its list is lost */
    size_t epoch;                   /* in which `current` was found */
    bool current;
} version;

/* A list in the making, with a line "STATE KIND NAME" for each dependency. */
typedef struct draft {
    solver_versions *known;
    const external_solver *external;
    text_index lines;
} draft;

/* These decide which code a program loads, or how many threads it starts. */
static const char *const variables[] = {
    "LD_LIBRARY_PATH", "LD_PRELOAD",   "PYTHONPATH", "PYTHONHOME",      "PYENV_VERSION",
    "VIRTUAL_ENV",     "CONDA_PREFIX", "CLASSPATH",  "JAVA_HOME",       "JULIA_PROJECT",
    "JULIA_LOAD_PATH", "R_LIBS",       "NODE_PATH",  "OMP_NUM_THREADS", "PERL5LIB"};

solver_versions versions_open(const char *results_folder) {
    return (solver_versions){
        .results_folder = results_folder,
        .nonce = text_hash(text_format("%d %lld %.9f", getpid(), (long long)time(NULL), hb_now()),
                           STATE_DIGITS),
        .epoch = 1,
        .last_change = ""};
}

static const char *path_of_list(const solver_versions *known, const char *name) {
    return text_format("%s/.solvers/%s", known->results_folder, text_slug(name));
}

/* The letter keeps a spreadsheet from taking it for a number. */
static const char *name_of_list(const char *text) {
    return text_format("s%s", text_hash(text, 10));
}

static dependency *dependency_on(solver_versions *known, const external_solver *external,
                                 const char *kind_and_name) {
    const size_t number =
        index_keep(&known->dependency_keys, text_format("%s\n%s", external->name, kind_and_name));
    if (number == known->dependencies.count)
        APPEND_KEPT(known->dependencies,
                    dependency_new(external, kind_and_name, known->results_folder, known->nonce));
    return known->dependencies.items[number];
}

static version load(solver_versions *known, const external_solver *external, const char *name) {
    version found = {0};
    const char *text = file_glimpse(path_of_list(known, name));
    texts lines = same(name_of_list(text), name) ? text_split(text, "\n") : (texts){0};
    EACH (line, lines) {
        const size_t length = strcspn(*line, " ");
        APPEND_KEPT(found.requirements,
                    (requirement){dependency_on(known, external, *line + length + 1),
                                  kept_text(text_trimmed(*line, length))});
    }
    return found;
}

bool version_is_current(solver_versions *known, const external_solver *external, const char *name) {
    const size_t number =
        index_keep(&known->version_keys, text_format("%s\n%s", external->name, name));
    if (number == known->versions.count)
        APPEND_KEPT(known->versions, load(known, external, name));
    version *stored = &known->versions.items[number];
    if (stored->epoch == known->epoch)
        return stored->current;
    stored->epoch = known->epoch;
    stored->current = false;
    EACH (needed, stored->requirements)
        if (!same(dependency_state(needed->on, known->epoch), needed->state)) {
            known->last_change = needed->on->name;
            return false;
        }
    return stored->current = stored->requirements.count > 0;
}

static void add(draft *list, const char *kind, const char *name) {
    const char *kind_and_name = text_format("%s %s", kind, name);
    dependency *on = dependency_on(list->known, list->external, kind_and_name);
    index_add(&list->lines,
              text_format("%s %s\n", dependency_state(on, list->known->epoch), kind_and_name));
}

static void add_doubt(draft *list, const char *cause) {
    const char *name = list->external->name;
    add(list, DEPENDS_ON_RUN, "only");
    if (index_find(&list->known->told, name) != SIZE_MAX)
        return;
    index_keep(&list->known->told, name);
    progress_clear();
    printf("Note: hardbench cannot tell when %s changes, because %s. Each 'run' measures it again, "
           "unless its key 'watch' names its files.\n",
           text_on_one_line(name), cause);
}

static void add_variables(draft *list) {
    for (size_t i = 0; i < COUNT(variables); i++)
        add(list, DEPENDS_ON_VARIABLE, variables[i]);
    for (const char *at = list->external->command; (at = strchr(at, '$'));) {
        const char *name = at += 1 + (at[1] == '{');
        while (isalnum((unsigned char)*at) || *at == '_')
            at++;
        if (at > name)
            add(list, DEPENDS_ON_VARIABLE, text_trimmed(name, (size_t)(at - name)));
    }
}

/* A program from the PATH may be an interpreter, whose script is its first argument. A checker
 * counts as part of each solver, so that mending it has the solutions made and checked again. */
static draft draft_for(solver_versions *known, const external_solver *external) {
    draft list = {known, external};
    const char *program = external->words.items[0];
    add(&list, DEPENDS_ON_SECTION, "text");
    add(&list, DEPENDS_ON_PROGRAM, program);
    if (!strchr(program, '/') && external->words.count > 1)
        add(&list, DEPENDS_ON_FILE, external->words.items[1]);
    const texts checking =
        external->problem.checker ? external->problem.checker->words : (texts){0};
    EACH (word, checking)
        if (!strchr(*word, '{'))
            add(&list, word == checking.items ? DEPENDS_ON_PROGRAM : DEPENDS_ON_FILE, *word);
    add_variables(&list);
    return list;
}

static int alphabetically(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *save(draft *list) {
    texts lines = list->lines.keys;
    qsort(lines.items, lines.count, sizeof *lines.items, alphabetically);
    const char *text = text_join(lines, ""), *name = name_of_list(text),
               *path = path_of_list(list->known, name);
    if (!same(file_glimpse(path), text)) {
        folder_create(path_folder(path));
        file_replace(path, text);
    }
    /* An earlier look may have found its list missing. */
    const size_t number =
        index_find(&list->known->version_keys, text_format("%s\n%s", list->external->name, name));
    if (number != SIZE_MAX && !list->known->versions.items[number].requirements.count)
        list->known->versions.items[number] = load(list->known, list->external, name);
    return kept_text(name);
}

bool versions_want_trace(const solver_versions *known, const external_solver *external) {
    return !external->watched.count && index_find(&known->untraced, external->name) == SIZE_MAX;
}

void versions_stop_tracing(solver_versions *known, const external_solver *external) {
    index_keep(&known->untraced, external->name);
}

const char *version_from_section(solver_versions *known, const external_solver *external) {
    draft list = draft_for(known, external);
    EACH (pattern, external->watched)
        add(&list, DEPENDS_ON_PATTERN, *pattern);
    if (!external->watched.count)
        add_doubt(&list, "its files cannot be traced here, or keep changing");
    return save(&list);
}

/* One spelling for a file that may be a link, or gone. */
static const char *written_key(const external_solver *external, const char *path) {
    return text_format("%s\n%s/%s", external->name, path_resolved(path_folder(path)),
                       basename(path));
}

/* The machine's state and settings, and caches that are made from other files. */
static bool is_incidental(const char *path) {
    static const char *const folders[] = {"/proc/",   "/sys/",         "/dev/",
                                          "/run/",    "/etc/",         "/var/cache/",
                                          "/var/db/", "/var/lib/sss/", "/var/log/"};
    bool incidental = strstr(path, "/__pycache__/") || strstr(path, "/.nv/");
    for (size_t i = 0; i < COUNT(folders); i++)
        incidental |= text_starts(path, folders[i]) && !text_starts(path, "/dev/shm/") &&
                      !text_starts(path, "/run/media/");
    return incidental;
}

/* The path under which a file that was read belongs in the list, or NULL. */
static const char *path_to_list(const draft *list, const char *path, const char *instance,
                                const char *work_folder) {
    const text_index *written = &list->known->written;
    const char *real = is_incidental(path) ? NULL : path_resolved(path);
    if (!real || is_incidental(real) || same(real, instance) || text_starts(real, work_folder) ||
        index_find(written, written_key(list->external, real)) != SIZE_MAX)
        return NULL;
    /* The solver may have made a link to a file that it did not make. */
    return index_find(written, written_key(list->external, path)) == SIZE_MAX ? path : real;
}

const char *version_from_trace(solver_versions *known, const external_solver *external,
                               trace_outcome outcome, file_accesses accesses, const char *instance,
                               const char *work_folder) {
    if (outcome.extent >= TRACE_UNAVAILABLE) {
        versions_stop_tracing(known, external);
        return version_from_section(known, external);
    }
    EACH (access, accesses)
        if (access->kind == ACCESS_WRITE)
            index_keep(&known->written, written_key(external, access->path));
    draft list = draft_for(known, external);
    add(&list, DEPENDS_ON_FOLDER, "of the config");
    if (outcome.extent == TRACE_PARTIAL)
        add_doubt(&list, "it uses a server or a container");
    EACH (access, accesses) {
        const char *path = access->kind == ACCESS_WRITE
                               ? NULL
                               : path_to_list(&list, access->path, instance, work_folder);
        if (!path)
            continue;
        add(&list, DEPENDS_ON_FILE, path);
        /* With another PATH, the same name may lead to another program. */
        if (access->kind == ACCESS_RUN)
            add(&list, DEPENDS_ON_PROGRAM, basename(path));
        if (path == access->path && !same(file_signature(path), access->signature)) {
            known->last_change = kept_text(path);
            return NULL;
        }
    }
    return save(&list);
}
