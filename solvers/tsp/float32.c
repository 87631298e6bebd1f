/* The genetic algorithm's original input: n x n little-endian float32, with no header. */
#include "core/memory.h"
#include "core/reader.h"
#include "tsp/cities.h"

#include <math.h>
#include <string.h>

static bool check_count(hb_reader *reader, size_t count) {
    return count <= (size_t)HB_MAX_MATRIX_CITIES * HB_MAX_MATRIX_CITIES ||
           HB_REFUSE(reader, "more cities than a matrix's limit of %d", HB_MAX_MATRIX_CITIES);
}

static bool check_square(hb_reader *reader, size_t bytes) {
    const size_t side = (size_t)sqrt((double)bytes / 4);
    return check_count(reader, bytes / 4) &&
           ((bytes && 4 * side * side == bytes) ||
            HB_REFUSE(reader, "the file is not text, and its %zu bytes are not n x n float32",
                      bytes));
}

static bool read_numbers(hb_reader *reader, hb_cities *cities, size_t *count) {
    size_t capacity = 0, got;
    if (reader->size && !check_square(reader, reader->size))
        return false;
    for (uint8_t bytes[4]; (got = hb_reader_bytes(reader, bytes, sizeof bytes)) == sizeof bytes;) {
        if (!check_count(reader, *count + 1))
            return false;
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
    return check_square(reader, 4 * *count + got) && !reader->failed;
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
