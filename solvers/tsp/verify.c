/* Checks a tour and measures it afresh from the definitions, using none of the solvers' code. */
#include "base/memory.h"
#include "tsp/cities.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static double radians(double degrees_and_minutes) {
    double degrees, minutes = modf(degrees_and_minutes, &degrees);
    return 3.141592 * (degrees + 5.0 * minutes / 3.0) / 180.0;
}

static double geo_distance(const hb_point3 *a, const hb_point3 *b) {
    double across = cos(radians(a->y) - radians(b->y));
    double cosine = 0.5 * ((1.0 + across) * cos(radians(a->x) - radians(b->x)) -
                           (1.0 - across) * cos(radians(a->x) + radians(b->x)));
    return trunc(6378.388 * acos(cosine > 1 ? 1 : cosine) + 1.0);
}

/* Vincenty's formula for a sphere. */
static double great_circle(const hb_point3 *a, const hb_point3 *b) {
    const double from = a->x * M_PI / 180, to = b->x * M_PI / 180,
                 turn = (b->y - a->y) * M_PI / 180;
    return 6371 *
           atan2(hypot(cos(to) * sin(turn), cos(from) * sin(to) - sin(from) * cos(to) * cos(turn)),
                 sin(from) * sin(to) + cos(from) * cos(to) * cos(turn));
}

static double edge(const hb_cities *cities, uint32_t from, uint32_t to) {
    if (from == to)
        return 0;
    if (cities->weight == HB_WEIGHT_MATRIX)
        return cities->matrix[from * (size_t)cities->count + to];
    const hb_point3 *a = &cities->points[from], *b = &cities->points[to];
    double gaps[] = {a->x - b->x, a->y - b->y, a->z - b->z}, squares = 0, sum = 0, widest = 0;
    for (size_t axis = 0; axis < HB_COUNT(gaps); axis++) {
        squares += gaps[axis] * gaps[axis];
        sum += fabs(gaps[axis]);
        widest = fmax(widest, fabs(gaps[axis]));
    }
    switch (cities->weight) {
    case HB_WEIGHT_GEO:
        return geo_distance(a, b);
    case HB_WEIGHT_GREAT_CIRCLE:
        return great_circle(a, b);
    case HB_WEIGHT_UNROUNDED:
        return sqrt(squares);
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

/* Fills places[city] with where the tour visits it, counted from 1. */
static bool check_visits(const hb_ids *ids, const uint32_t *tour, size_t size, size_t *points,
                         hb_error *error) {
    uint32_t repeated = UINT32_MAX, missing = 0;
    for (size_t i = 0; i < size; i++) {
        if (tour[i] >= ids->count)
            return HB_FAIL(error, HB_ERROR_FAILED, "there is no city %s", HB_ID(ids, tour[i]));
        if (points[tour[i]] && repeated == UINT32_MAX)
            repeated = tour[i];
        points[tour[i]] = i + 1;
    }
    while (missing < ids->count && points[missing])
        missing++;
    if (repeated != UINT32_MAX && missing < ids->count)
        return HB_FAIL(error, HB_ERROR_FAILED, "city %s is visited twice, and city %s never",
                       HB_ID(ids, repeated), HB_ID(ids, missing));
    if (repeated != UINT32_MAX)
        return HB_FAIL(error, HB_ERROR_FAILED, "city %s is visited twice", HB_ID(ids, repeated));
    return missing == ids->count ||
           HB_FAIL(error, HB_ERROR_FAILED, "the tour has %zu cities, not %u: city %s is missing",
                   size, ids->count, HB_ID(ids, missing));
}

static bool follows(const hb_cities *cities, size_t point, size_t next) {
    return next == point + 1 || (!cities->open && point == cities->count && next == 1);
}

static bool check_fixed_edges(const hb_cities *cities, const hb_ids *ids, const size_t *points,
                              hb_error *error) {
    for (size_t i = 0; i < cities->fixed_count; i++) {
        uint32_t from = cities->fixed[i][0], to = cities->fixed[i][1];
        if (!follows(cities, points[from], points[to]) &&
            (cities->directed || !follows(cities, points[to], points[from])))
            return HB_FAIL(error, HB_ERROR_FAILED, "the tour lacks the fixed edge from %s to %s",
                           HB_ID(ids, from), HB_ID(ids, to));
    }
    return true;
}

static bool check_ends(const hb_cities *cities, const hb_ids *ids, const uint32_t *tour,
                       hb_error *error) {
    const uint32_t wanted[] = {cities->start, cities->end},
                   found[] = {tour[0], tour[cities->count - 1]};
    for (size_t i = 0; cities->open && i < 2; i++)
        if (wanted[i] != HB_NONE && wanted[i] != found[i])
            return HB_FAIL(error, HB_ERROR_FAILED, "the path %s at %s, not at %s",
                           i ? "ends" : "starts", HB_ID(ids, found[i]), HB_ID(ids, wanted[i]));
    return true;
}

bool hb_tsp_verify(const hb_loaded_instance *instance, const uint32_t *tour, size_t size,
                   double *value, hb_error *error) {
    const hb_cities *cities = instance->data;
    size_t *points = hb_allocate(cities->count, sizeof *points, error);
    bool is_tour = points && check_visits(&instance->ids, tour, size, points, error) &&
                   check_fixed_edges(cities, &instance->ids, points, error) &&
                   check_ends(cities, &instance->ids, tour, error);
    free(points);
    if (!is_tour)
        return false;
    double length = 0, magnitude = 0;
    bool whole = true;
    for (size_t i = cities->open; i < size; i++) {
        double step = edge(cities, tour[i ? i - 1 : size - 1], tour[i]);
        length += step;
        magnitude += fabs(step);
        whole = whole && step == floor(step);
    }
    /* Fractions added in another order may differ in their last bits. */
    double slack = whole && magnitude < 0x1p53 ? 0 : magnitude * (double)size * DBL_EPSILON;
    /* Two formulas for an arc agree to a tenth of a micrometre. */
    slack += cities->weight == HB_WEIGHT_GREAT_CIRCLE ? 1e-10 * (double)size : 0;
    if (isnan(*value))
        *value = length;
    if (fabs(length - *value) <= slack)
        return true;
    return HB_FAIL(error, HB_ERROR_FAILED, "the tour's length is %.15g, not %.15g", length, *value);
}

bool hb_tsp_exact_value(const void *data, const uint32_t *tour, size_t size,
                        char text[HB_VALUE_ROOM]) {
    const hb_cities *cities = data;
    __int128 length = 0;
    for (size_t i = cities->open; i < size; i++) {
        const double step = edge(cities, tour[i ? i - 1 : size - 1], tour[i]);
        if (step != floor(step))
            return false;
        length += (int64_t)step;
    }
    /* printf has no conversion for 128 bits. */
    const long long split = 1000000000000000000, high = (long long)(length / split),
                    low = (long long)(length % split);
    if (high)
        snprintf(text, HB_VALUE_ROOM, "%lld%018lld", high, llabs(low));
    else
        snprintf(text, HB_VALUE_ROOM, "%lld", low);
    return true;
}
