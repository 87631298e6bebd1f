/* The public face of an instance; each call goes on to the instance's problem. */
#include "core/descriptor.h"
#include "core/digest.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/reader.h"

#include <stdlib.h>
#include <string.h>

hb_instance *hb_instance_read(const char *path, const hb_options *options, hb_error *error) {
    const hb_problem_descriptor *problem = hb_problem_descriptor_of(options->problem);
    hb_loaded_instance *instance = hb_allocate(1, sizeof *instance, error);
    if (!instance)
        return NULL;
    instance->info.problem = options->problem;
    hb_reader reader;
    if (hb_reader_open(&reader, path, error))
        instance->data = problem->read(&reader, options, &instance->info);
    hb_reader_close(&reader);
    if (!instance->data) {
        free(instance);
        return NULL;
    }
    memcpy(instance->info.note, reader.note, sizeof reader.note);
    hb_digest digest;
    hb_digest_begin(&digest);
    problem->digest(instance->data, &digest);
    hb_digest_end(&digest, instance->info.checksum);
    return &instance->info;
}

void hb_instance_free(hb_instance *instance) {
    if (instance)
        hb_problem_descriptor_of(instance->problem)
            ->release(((hb_loaded_instance *)instance)->data);
    free(instance);
}

int64_t hb_item_id(const hb_instance *instance, uint32_t item) {
    (void)instance; /* every format that we read counts from 1 */
    return (int64_t)item + 1;
}

bool hb_verify(const hb_instance *instance, const uint32_t *solution, size_t size, double value,
               hb_error *error) {
    return hb_problem_descriptor_of(instance->problem)
        ->verify(hb_instance_data(instance), solution, size, value, error);
}

size_t hb_outline(const hb_instance *instance, const uint32_t *solution, size_t size,
                  hb_point *points) {
    const hb_problem_descriptor *problem = hb_problem_descriptor_of(instance->problem);
    return problem->outline ? problem->outline(hb_instance_data(instance), solution, size, points)
                            : 0;
}
