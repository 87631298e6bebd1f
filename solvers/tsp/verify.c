/* Checks a tour and measures it afresh from TSPLIB's definitions, using none of the solvers' code.
 */
#include "core/memory.h"
#include "tsp/cities.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static double radians(double degrees_and_minutes) {
    double degrees, minutes = modf(degrees_and_minutes, &degrees);
    return 3.141592 * (degrees + 5.0 * minutes / 3.0) / 180.0;
}

static double great_circle(const hb_place *a, const hb_place *b) {
    double across = cos(radians(a->y) - radians(b->y));
    double cosine = 0.5 * ((1.0 + across) * cos(radians(a->x) - radians(b->x)) -
                           (1.0 - across) * cos(radians(a->x) + radians(b->x)));
    return trunc(6378.388 * acos(cosine > 1 ? 1 : cosine) + 1.0);
}

static double leg(const hb_cities *cities, uint32_t from, uint32_t to) {
    if (from == to)
        return 0;
    if (cities->weight == HB_WEIGHT_MATRIX)
        return cities->matrix[from * (size_t)cities->count + to];
    const hb_place *a = &cities->places[from], *b = &cities->places[to];
    double gaps[] = {a->x - b->x, a->y - b->y, a->z - b->z}, squares = 0, sum = 0, widest = 0;
    for (size_t axis = 0; axis < HB_COUNT(gaps); axis++) {
        squares += gaps[axis] * gaps[axis];
        sum += fabs(gaps[axis]);
        widest = fmax(widest, fabs(gaps[axis]));
    }
    switch (cities->weight) {
    case HB_WEIGHT_GEO:
        return great_circle(a, b);
    case HB_WEIGHT_ATT: {
        double exact = sqrt(squares / 10.0), nearest = floor(exact + 0.5);
        return nearest < exact ? nearest + 1 : nearest;
    }
    case HB_WEIGHT_CEILING:
        return ceil(sqrt(squares));
    case HB_WEIGHT_MANHATTAN:
        return floor(sum + 0.5);
    case HB_WEIGHT_MAXIMUM:
        return floor(widest + 0.5);
    default:
        return floor(sqrt(squares) + 0.5);
    }
}

static bool check_visits(const uint32_t *tour, size_t size, bool *seen, hb_error *error) {
    for (size_t i = 0; i < size; i++) {
        if (tour[i] >= size)
            return HB_FAIL(error, HB_ERROR_FAILED, "there is no city %llu", tour[i] + 1ULL);
        if (seen[tour[i]])
            return HB_FAIL(error, HB_ERROR_FAILED, "city %u is visited twice", tour[i] + 1);
        seen[tour[i]] = true;
    }
    return true;
}

bool hb_tsp_verify(const void *data, const uint32_t *tour, size_t size, double value,
                   hb_error *error) {
    const hb_cities *cities = data;
    if (size != cities->count)
        return HB_FAIL(error, HB_ERROR_FAILED, "the tour has %zu cities, not %u", size,
                       cities->count);
    bool *seen = hb_allocate(size, sizeof *seen, error);
    bool visits_all = seen && check_visits(tour, size, seen, error);
    free(seen);
    if (!visits_all)
        return false;
    double length = 0, magnitude = 0;
    bool whole = true;
    for (size_t i = cities->open; i < size; i++) {
        double step = leg(cities, tour[i ? i - 1 : size - 1], tour[i]);
        length += step;
        magnitude += fabs(step);
        whole = whole && step == floor(step);
    }
    /* Fractions added in another order may differ in their last bits. */
    double slack = whole && magnitude < 0x1p53 ? 0 : magnitude * (double)size * DBL_EPSILON;
    if (fabs(length - value) <= slack)
        return true;
    return HB_FAIL(error, HB_ERROR_FAILED, "the tour's length is %.15g, not %.15g", length, value);
}
