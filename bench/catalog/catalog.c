#include "catalog/catalog.h"

#include "hardbench.h"
#include "support/files.h"
#include "support/records.h"

#include <stdlib.h>

const char *catalog_git_id(const char *sha256) {
    return strncmp(sha256, "git:", 4) == 0 && strlen(sha256 + 4) == 40 ? sha256 + 4 : NULL;
}

const char *catalog_path(void) {
    return path_of_shipped("instances/catalog.csv");
}

catalog_entries catalog_read(const char *path) {
    enum { PROBLEM, NAME, VALUE, CHECKSUM, PROVEN, SET, URL, SHA256 };
    static const csv_column columns[] = {{"problem", CSV_REQUIRED},
                                         {"name", 0},
                                         {"value", CSV_REQUIRED | CSV_NUMBER},
                                         {"checksum", CSV_REQUIRED},
                                         {"proven", CSV_REQUIRED},
                                         {"set", 0},
                                         {"url", 0},
                                         {"sha256", 0}};
    static const hb_option proven = {"proven", HB_OPTION_FLAG, NULL, 0, 1, ""};
    records lines;
    if (!records_read(path, columns, COUNT(columns), &lines))
        exit(EXIT_BAD_INPUT);
    catalog_entries entries = {0};
    EACH (line, lines) {
        const char *const *field = line->fields;
        hb_error error;
        double flag;
        if (!hb_option_parse(&proven, field[PROVEN], &flag, &error))
            fail(EXIT_BAD_INPUT, "%s:%zu: %s", path, line->line, error.message);
        APPEND(entries,
               (catalog_entry){field[PROBLEM], field[NAME], field[VALUE], field[CHECKSUM],
                               flag != 0, field[SET], field[URL], field[SHA256], line->line});
    }
    records_release(lines);
    return entries;
}

const char *catalog_value(const char *problem, const char *checksum) {
    const char *path = catalog_path(), *value = "";
    catalog_entries entries = path ? catalog_read(path) : (catalog_entries){0};
    EACH (entry, entries)
        if (*checksum && hb_same_name(entry->problem, problem) &&
            hb_same_name(entry->checksum, checksum))
            value = entry->value;
    return value;
}
