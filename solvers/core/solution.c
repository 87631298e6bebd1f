#include "core/solution.h"

#include "core/descriptor.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool hb_solution_add(hb_solution *solution, hb_reader *reader, uint32_t item) {
    uint32_t *items = hb_reader_reserve(reader, solution->items, &solution->capacity,
                                        solution->count + 1, sizeof *items);
    if (!items)
        return false;
    solution->items = items;
    items[solution->count++] = item;
    return true;
}

char *hb_next_entry(char **cursor) {
    static const char separators[] = " \t,;|[](){}";
    for (char *arrow = *cursor; *(arrow += strspn(arrow, separators)) == '-' && arrow[1] == '>';)
        *cursor = arrow += 2;
    char *entry = *cursor + strspn(*cursor, separators);
    if (!*entry)
        return NULL;
    char *end = *entry == '"' || *entry == '\'' ? strchr(entry + 1, *entry) : NULL;
    if (end)
        entry++;
    else
        end = entry + strcspn(entry, separators);
    *cursor = end + (*end != '\0');
    *end = '\0';
    return entry;
}

bool hb_solution_reject(hb_reader *reader) {
    if (reader->error)
        reader->error->code = HB_ERROR_FAILED;
    return false;
}

bool hb_solution_check(const hb_instance *instance, const char *path, double *value,
                       hb_error *error) {
    const hb_problem_descriptor *problem = hb_problem_descriptor_of(instance->problem);
    hb_solution solution = {0};
    hb_reader reader;
    *value = NAN;
    bool valid = hb_reader_open(&reader, path, error) &&
                 problem->read_solution(&reader, hb_loaded(instance), &solution) &&
                 !reader.failed &&
                 problem->verify(hb_loaded(instance), solution.items, solution.count, value, error);
    hb_reader_close(&reader);
    free(solution.items);
    if (!valid)
        hb_error_name_file(error, path);
    return valid;
}

bool hb_solution_write(const hb_instance *instance, const uint32_t *solution, size_t size,
                       FILE *out, hb_error *error) {
    hb_problem_descriptor_of(instance->problem)
        ->write_solution(hb_loaded(instance), solution, size, out);
    return (fflush(out) == 0 && !ferror(out)) ||
           HB_FAIL(error, HB_ERROR_FAILED, "cannot write: %s", strerror(errno));
}
