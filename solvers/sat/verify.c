#include "core/memory.h"
#include "sat/formula.h"

#include <math.h>
#include <stdlib.h>

/* Gives each variable 1 or -1. */
static bool assign(const hb_formula *formula, const uint32_t *items, size_t size, int8_t *signs,
                   hb_error *error) {
    for (size_t i = 0; i < size; i++) {
        long literal = (long)items[i] - (long)formula->variables, variable = labs(literal);
        if (!variable || variable > formula->variables)
            return HB_FAIL(error, HB_ERROR_FAILED, "there is no variable %ld", variable);
        if (signs[variable])
            return HB_FAIL(error, HB_ERROR_FAILED, "variable %ld is given twice", variable);
        signs[variable] = literal > 0 ? 1 : -1;
    }
    for (uint32_t variable = 1; variable <= formula->variables; variable++)
        if (!signs[variable])
            return HB_FAIL(error, HB_ERROR_FAILED, "variable %u has no value", variable);
    return true;
}

bool hb_sat_verify(const hb_loaded_instance *instance, const uint32_t *items, size_t size,
                   double *value, hb_error *error) {
    const hb_formula *formula = instance->data;
    int8_t *signs = hb_allocate((size_t)formula->variables + 1, sizeof *signs, error);
    const bool whole = signs && assign(formula, items, size, signs, error);
    uint32_t satisfied = 0;
    for (uint32_t c = 0; whole && c < formula->clauses; c++) {
        bool holds = false;
        for (uint32_t at = formula->starts[c]; at < formula->starts[c + 1]; at++)
            holds |= formula->literals[at] * signs[abs(formula->literals[at])] > 0;
        satisfied += holds;
    }
    free(signs);
    *value = isnan(*value) ? satisfied : *value;
    return whole && (*value == satisfied ||
                     HB_FAIL(error, HB_ERROR_FAILED,
                             "the assignment satisfies %u clauses, not %.0f", satisfied, *value));
}
