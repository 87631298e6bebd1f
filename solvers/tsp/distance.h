/* Distances for the solvers. They need doubles, and no fused multiply-add, to match TSPLIB's. */
#ifndef HB_TSP_DISTANCE_H
#define HB_TSP_DISTANCE_H

#include "tsp/cities.h"

#include <math.h>

/* GEO writes degrees and minutes as DDD.MM. */
static inline double hb_geo_degrees(double coordinate) {
    return trunc(coordinate) + 5.0 * (coordinate - trunc(coordinate)) / 3.0;
}

/* A GPU's cosine may round otherwise than the CPU's, so GEO distances are tabled on the host. */
static inline double hb_geo_distance(hb_place a, hb_place b) {
    const double pi = 3.141592;
    double latitude_a = pi * hb_geo_degrees(a.x) / 180, latitude_b = pi * hb_geo_degrees(b.x) / 180;
    double q1 = cos(pi * hb_geo_degrees(a.y) / 180 - pi * hb_geo_degrees(b.y) / 180);
    double q2 = cos(latitude_a - latitude_b), q3 = cos(latitude_a + latitude_b);
    return floor(6378.388 * acos(fmin(0.5 * ((1 + q1) * q2 - (1 - q1) * q3), 1)) + 1);
}

/* Cutting to an integer is one instruction on every x86-64; floor() is a call on some. */
HB_HOST_DEVICE double hb_round_half_up(double length) {
    double raised = length + 0.5;
    return (double)(int64_t)raised;
}

/* For cities that have a matrix, or any weight but GEO. */
HB_HOST_DEVICE double hb_distance(const hb_cities *cities, uint32_t from, uint32_t to) {
    if (cities->matrix)
        return cities->matrix[(size_t)from * cities->count + to];
    hb_place a = cities->places[from], b = cities->places[to];
    double dx = fabs(a.x - b.x), dy = fabs(a.y - b.y), dz = fabs(a.z - b.z);
    switch (cities->weight) {
    case HB_WEIGHT_CEILING:
        return ceil(sqrt(dx * dx + dy * dy));
    case HB_WEIGHT_ATT:
        return ceil(sqrt((dx * dx + dy * dy) / 10));
    case HB_WEIGHT_MANHATTAN:
        return hb_round_half_up(dx + dy + dz);
    case HB_WEIGHT_MAXIMUM:
        return hb_round_half_up(fmax(dx, fmax(dy, dz)));
    default:
        return hb_round_half_up(sqrt(dx * dx + dy * dy + dz * dz));
    }
}

/* For any cities, on the host. */
static inline double hb_host_distance(const hb_cities *cities, uint32_t from, uint32_t to) {
    if (from == to)
        return 0;
    return cities->weight == HB_WEIGHT_GEO
               ? hb_geo_distance(cities->places[from], cities->places[to])
               : hb_distance(cities, from, to);
}

#endif
