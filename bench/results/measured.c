#include "results/measured.h"

#include "support/kept.h"
#include "support/numerals.h"

#include <math.h>
#include <stdlib.h>

/* No spreadsheet rounds a whole number of so few digits. */
enum { SAFE_DIGITS = 6 };

/* A spreadsheet keeps 15 digits, and writes zeros for the rest. */
#define SPREADSHEET_PRECISION 1e-14

static bool could_be_rounded(const row *run, size_t column) {
    const char *cell = run->cells[column];
    return (row_columns[column].traits & CSV_NUMBER) && &run->cells[column] != &run->known &&
           (strlen(cell) > SAFE_DIGITS || cell[strspn(cell, "0123456789")]);
}

void measured_record(row *run) {
    texts pairs = {0};
    APPEND(pairs, text_format("status=%s", run->status));
    if (row_answered(run) && *run->reason)
        APPEND(pairs, text_format("reason=%s", text_as_pair_value(run->reason)));
    for (size_t c = 0; c < ROW_COLUMN_COUNT; c++)
        if (could_be_rounded(run, c))
            APPEND(pairs, text_format("%s=%s", row_columns[c].name, run->cells[c]));
    run->measured = text_join(pairs, " ");
}

/* Some programs cut digits off instead of rounding, so a whole unit of the last one is allowed. */
static bool is_rounding_of(const char *cell, const char *measured) {
    const long double exact = text_to_value(measured), error = fabsl(text_to_value(cell) - exact);
    return error < numeral_last_digit(cell) * (1 - 1e-9) ||
           error <= SPREADSHEET_PRECISION * fabsl(exact);
}

void measured_restore_figures(row *run) {
    for (const char *key = run->measured; *key;) {
        const size_t name = strcspn(key, "= "), pair = strcspn(key, " ");
        for (size_t c = 0; name < pair && c < ROW_COLUMN_COUNT; c++) {
            const char *value = key + name + 1, *column = row_columns[c].name;
            const size_t length = pair - name - 1;
            if (!(row_columns[c].traits & CSV_NUMBER) || strncmp(column, key, name) != 0 ||
                column[name] ||
                (strncmp(run->cells[c], value, length) == 0 && !run->cells[c][length]))
                continue;
            const char *measured = text_trimmed(value, length);
            run->cells[c] =
                is_rounding_of(run->cells[c], measured) ? kept_text(measured) : run->cells[c];
        }
        key += pair + strspn(key + pair, " ");
    }
}

void measured_restore_status(row *run) {
    row measured = *run;
    measured.status =
        row_is(run, HB_STATUS_WRONG) ? text_pair_value(run->measured, "status") : NULL;
    if (!measured.status || !row_answered(&measured) || !*run->solve_seconds)
        return;
    const char *reason = text_pair_value(run->measured, "reason");
    run->status = measured.status;
    run->reason = reason ? text_of_pair_value(reason) : "";
}
