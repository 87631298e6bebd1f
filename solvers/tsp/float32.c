/* The genetic algorithm's original input: n x n little-endian float32, with no header. */
#include "core/memory.h"
#include "core/reader.h"
#include "tsp/cities.h"

#include <math.h>
#include <string.h>

static bool read_numbers(hb_reader *reader, hb_cities *cities, size_t *count) {
    size_t capacity = 0, got;
    for (uint8_t bytes[4]; (got = hb_reader_bytes(reader, bytes, sizeof bytes)) == sizeof bytes;) {
        if (*count == (size_t)HB_MAX_MATRIX_CITIES * HB_MAX_MATRIX_CITIES)
            return HB_REFUSE(reader, "more cities than a matrix's limit of %d",
                             HB_MAX_MATRIX_CITIES);
        double *grown =
            hb_reserve(cities->matrix, &capacity, *count + 1, sizeof *grown, reader->error);
        if (!grown)
            return false;
        uint32_t bits = 0;
        for (unsigned i = 0; i < sizeof bytes; i++)
            bits |= (uint32_t)bytes[i] << 8 * i;
        float number;
        memcpy(&number, &bits, sizeof number);
        cities->matrix = grown;
        grown[(*count)++] = number;
    }
    cities->count = (uint32_t)sqrt((double)*count);
    if (got || !*count || (size_t)cities->count * cities->count != *count)
        return HB_REFUSE(reader, "the file is not text, and its %zu bytes are not n x n float32",
                         4 * *count + got);
    return !reader->failed;
}

bool hb_matrix_float32_read(hb_reader *reader, hb_cities *cities) {
    size_t count = 0;
    if (!read_numbers(reader, cities, &count))
        return false;
    for (size_t i = 0, n = cities->count; i < count; i++) {
        double *entry = &cities->matrix[i];
        if (i / n == i % n)
            *entry = 0;
        /* Integers read as floats come out as tiny numbers. */
        if (!(fabs(*entry) <= HB_MAX_MAGNITUDE) || (*entry != 0 && fabs(*entry) < 1e-30))
            return HB_REFUSE(reader, "row %zu, column %zu is %g; is this little-endian float32?",
                             i / n + 1, i % n + 1, *entry);
    }
    return true;
}
