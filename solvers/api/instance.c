/* The public face of an instance; each call goes on to the instance's problem. */
#include "api/assemble.h"
#include "api/options.h"
#include "base/digest.h"
#include "base/memory.h"
#include "io/reader.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

hb_loaded_instance *hb_instance_begin(const hb_options *options, hb_read_function *read,
                                      const char *kind, hb_error *error) {
    if (!options)
        return NULL;
    if (hb_problem_descriptor_of(options->problem)->read != read) {
        hb_error_set(error, HB_ERROR_INPUT, "the options are for %s, which takes no %s",
                     options->problem->name, kind);
        return NULL;
    }
    hb_loaded_instance *instance = hb_allocate(1, sizeof *instance, error);
    if (instance)
        instance->info = (hb_instance){.problem = options->problem, .satisfying_value = NAN};
    return instance;
}

hb_instance *hb_instance_finish(hb_loaded_instance *instance, bool whole) {
    if (!instance || !whole) {
        hb_instance_free((hb_instance *)instance);
        return NULL;
    }
    instance->info.named = instance->ids.named > 0;
    hb_digest digest;
    hb_digest_begin(&digest);
    hb_problem_descriptor_of(instance->info.problem)->digest(instance->data, &digest);
    hb_digest_end(&digest, instance->info.checksum);
    return &instance->info;
}

/* Closes the reader. */
static hb_instance *read_all(hb_reader *reader, bool opened, const hb_options *options) {
    hb_read_function *read = hb_problem_descriptor_of(options->problem)->read;
    hb_loaded_instance *instance =
        opened ? hb_instance_begin(options, read, "", reader->error) : NULL;
    const bool whole = instance && read(reader, options, instance);
    hb_reader_close(reader);
    if (whole)
        memcpy(instance->info.note, reader->note, sizeof reader->note);
    else
        hb_error_name_file(reader->error, reader->path);
    return hb_instance_finish(instance, whole);
}

hb_instance *hb_instance_read(const char *path, const hb_options *options, hb_error *error) {
    hb_reader reader;
    return options ? read_all(&reader, hb_reader_open(&reader, path, error), options) : NULL;
}

hb_instance *hb_instance_parse(const void *bytes, size_t size, const hb_options *options,
                               hb_error *error) {
    hb_reader reader;
    return options ? read_all(&reader, hb_reader_open_bytes(&reader, bytes, size, error), options)
                   : NULL;
}

void hb_instance_free(hb_instance *instance) {
    hb_loaded_instance *loaded = (hb_loaded_instance *)instance;
    if (!loaded)
        return;
    if (loaded->data)
        hb_problem_descriptor_of(instance->problem)->release(loaded->data);
    hb_ids_release(&loaded->ids);
    free(loaded);
}

bool hb_instance_solvable(const hb_instance *instance, hb_error *error) {
    const hb_error *refusal = &hb_loaded(instance)->refusal;
    return !refusal->code || HB_FAIL(error, refusal->code, "%s", refusal->message);
}

bool hb_instance_write(const hb_instance *instance, const hb_format *format, FILE *out,
                       hb_error *error) {
    const hb_format *listed;
    for (size_t i = 0; (listed = hb_format_at(instance->problem, i)) && listed != format;)
        i++;
    if (!listed)
        return HB_FAIL(error, HB_ERROR_INPUT, "the format is not one of the problem's");
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return HB_FAIL(error, HB_ERROR_UNAVAILABLE, "out of memory");
    locale_t callers = uselocale(plain);
    bool fits =
        ((const hb_format_descriptor *)format)->write(hb_loaded(instance)->data, out, error);
    uselocale(callers);
    freelocale(plain);
    return fits && hb_flush(out, error);
}

const char *hb_item_id(const hb_instance *instance, uint32_t item, char room[HB_ID_ROOM]) {
    return hb_ids_text(&hb_loaded(instance)->ids, item, room);
}

void hb_ids_checksum(const hb_instance *instance, char checksum[65]) {
    const hb_ids *ids = &hb_loaded(instance)->ids;
    const uint32_t numbered = ids->count - ids->named;
    hb_digest digest;
    hb_digest_begin(&digest);
    hb_digest_u32(&digest, numbered);
    for (uint64_t rest = hb_loaded(instance)->initial_hash; rest; rest >>= 32)
        hb_digest_u32(&digest, (uint32_t)rest);
    /* Only where the numbers jump, so that ids which count up cost nothing. */
    for (uint32_t i = 0; i < (ids->numbers ? numbered : HB_MIN(numbered, 1)); i++) {
        const int64_t number = ids->numbers ? ids->numbers[i] : ids->first;
        if (i && number - 1 == ids->numbers[i - 1])
            continue;
        hb_digest_u32(&digest, i);
        hb_digest_u32(&digest, (uint32_t)number);
        hb_digest_u32(&digest, (uint32_t)(number >> 32));
    }
    for (uint32_t i = 0; i < ids->named; i++) {
        for (const char *letter = ids->names[i]; *letter; letter++)
            hb_digest_u32(&digest, (unsigned char)*letter);
        hb_digest_u32(&digest, 0);
    }
    hb_digest_end(&digest, checksum);
}

bool hb_verify(const hb_instance *instance, const uint32_t *solution, size_t size, double value,
               hb_error *error) {
    if (isnan(value))
        return HB_FAIL(error, HB_ERROR_FAILED, "the answer has no value");
    return hb_problem_descriptor_of(instance->problem)
        ->verify(hb_loaded(instance), solution, size, &value, error);
}

size_t hb_outline(const hb_instance *instance, const uint32_t *solution, size_t size,
                  hb_point *points) {
    const hb_problem_descriptor *problem = hb_problem_descriptor_of(instance->problem);
    return problem->outline ? problem->outline(hb_loaded(instance)->data, solution, size, points)
                            : 0;
}
