#include "experiment/inputs.h"

#include "hardbench.h"
#include "support/files.h"
#include "support/index.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>

/* What lies beside instances without being one. A wildcard passes over these. */
static bool is_companion(const char *path) {
    static const char *const patterns[] = {
        "catalog.csv",      "index.csv", "readme*", "license*", "*.md",      "*.tour",
        "*.tour.[gxb]z*",   "*.sol",     "*~",      "*.bak",    "thumbs.db", "desktop.ini",
        "*:zone.identifier"};
    for (size_t i = 0; i < COUNT(patterns); i++)
        if (fnmatch(patterns[i], basename(path), FNM_CASEFOLD) == 0)
            return true;
    return false;
}

/* Names the first part of the path that does not exist, and the nearest that does. */
static _Noreturn void refuse_pattern(const config *file, const config_value *pattern,
                                     const char *path) {
    while (!path_is_folder(path_folder(path)) && strchr(path + 1, '/'))
        path = path_folder(path);
    texts names = {0};
    DIR *folder = strpbrk(basename(path), "*?[{") ? NULL : opendir(path_folder(path));
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (*entry->d_name != '.')
            APPEND(names, text_format("%s", entry->d_name));
    if (folder)
        closedir(folder);
    hb_error hint = {.message = "paths are relative to the config file"};
    if (names.count && !path_exists(path))
        hb_error_unknown(&hint, "name", basename(path), names.items, names.count);
    config_refuse(file, pattern->line, "'%s' matches no file; %s", pattern->text, hint.message);
}

static texts expand(const config *file, const config_value *pattern) {
    const char *folder = path_folder(file->path), *text = pattern->text;
    const char *literal = *text == '/' ? text : text_format("%s/%s", folder, text);
    texts kept = {0};
    if (path_exists(literal) && !path_is_folder(literal)) {
        APPEND(kept, literal);
        return kept;
    }
    texts found =
        path_is_folder(literal) ? files_matching(literal, "*") : files_matching(folder, text);
    EACH (path, found)
        if (!is_companion(*path))
            APPEND(kept, *path);
    if (!kept.count)
        refuse_pattern(file, pattern, literal);
    return kept;
}

/* Where files share a name, each gets the longer one that `longer` makes from its path. */
static void lengthen_clashes(inputs found, const char *(*longer)(const char *path)) {
    text_index names = {0};
    size_t *uses = pool_array(found.count, sizeof *uses);
    EACH (each, found)
        uses[index_add(&names, each->name)]++;
    EACH (each, found)
        if (uses[index_find(&names, each->name)] > 1)
            each->name = longer(each->path);
}

static const char *file_name(const char *path) {
    return basename(path);
}

static const char *folder_and_name(const char *path) {
    return text_format("%s/%s", basename(path_folder(path)), basename(path));
}

static const char *whole_path(const char *path) {
    return path;
}

inputs inputs_find(const config *file, const config_entry *patterns, const char *other) {
    inputs found = {0};
    text_index seen = {0};
    EACH (pattern, patterns->values) {
        texts paths = expand(file, pattern);
        EACH (path, paths) {
            const char *resolved = path_resolved(*path);
            if (!same(resolved, other) && index_add(&seen, resolved) == found.count)
                APPEND(found, (input){*path, path_stem(*path), ""});
        }
    }
    lengthen_clashes(found, file_name);
    lengthen_clashes(found, folder_and_name);
    lengthen_clashes(found, whole_path);
    return found;
}
