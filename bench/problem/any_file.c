#include "problem/any_file.h"

#include <errno.h>
#include <math.h>
#include <sha2.h>
#include <stdlib.h>

/* An instance is its checksum. */
static void *read_instance(const row *run, hb_error *error) {
    char *checksum = SHA256File(run->file, NULL);
    if (!checksum) {
        error->code = HB_ERROR_INPUT;
        snprintf(error->message, sizeof error->message, "%s: cannot read: %s", run->file,
                 strerror(errno));
    }
    return checksum;
}

/* The driver has already filled in a target that stands for the known value. */
static bool describe(const void *instance, row *run, hb_error *error) {
    (void)error;
    run->checksum = instance;
    if (!row_aims_at_known(run))
        run->target = text_of_number(text_pair_number(run->options, "target"));
    return true;
}

static double satisfying_value(const void *instance) {
    (void)instance;
    return NAN;
}

const problem_back_end any_file_back_end = {read_instance, free, describe, satisfying_value};
