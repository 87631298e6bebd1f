/* Cities in the plain formats that other solvers read. */
#include "tsp/distance.h"

#include <stdlib.h>

static bool is_closed(const hb_cities *cities, hb_error *error) {
    return !cities->open ||
           HB_FAIL(error, HB_ERROR_UNAVAILABLE, "no plain format can ask for an open tour");
}

static void write_number(FILE *out, double number, char after) {
    char brief[32];
    snprintf(brief, sizeof brief, "%.15g", number);
    if (strtod(brief, NULL) == number)
        fprintf(out, "%s%c", brief, after);
    else
        fprintf(out, "%.17g%c", number, after);
}

static void write_distances(const hb_cities *cities, FILE *out) {
    for (uint32_t from = 0; from < cities->count && !ferror(out); from++)
        for (uint32_t to = 0; to < cities->count; to++)
            write_number(out, hb_host_distance(cities, from, to),
                         to + 1 < cities->count ? ' ' : '\n');
}

static bool fits_matrix(const hb_cities *cities, hb_error *error) {
    return cities->count <= HB_MAX_MATRIX_CITIES ||
           HB_FAIL(error, HB_ERROR_UNAVAILABLE, "a matrix holds at most %d cities",
                   HB_MAX_MATRIX_CITIES);
}

static bool write_matrix(const void *data, FILE *out, hb_error *error) {
    const hb_cities *cities = data;
    if (cities->fixed_count)
        return HB_FAIL(error, HB_ERROR_UNAVAILABLE, "a plain matrix cannot hold fixed edges");
    if (!fits_matrix(cities, error) || !is_closed(cities, error))
        return false;
    fprintf(out, "%u\n", cities->count);
    write_distances(cities, out);
    return true;
}

static bool is_symmetric(const hb_cities *cities) {
    for (uint32_t from = 0; cities->matrix && from < cities->count; from++)
        for (uint32_t to = 0; to < from; to++)
            if (hb_distance(cities, from, to) != hb_distance(cities, to, from))
                return false;
    return true;
}

static void write_points(const hb_cities *cities, FILE *out) {
    static const char *const names[][2] = {[HB_WEIGHT_EUCLIDEAN] = {"EUC_2D", "EUC_3D"},
                                           [HB_WEIGHT_CEILING] = {"CEIL_2D", "CEIL_2D"},
                                           [HB_WEIGHT_ATT] = {"ATT", "ATT"},
                                           [HB_WEIGHT_MANHATTAN] = {"MAN_2D", "MAN_3D"},
                                           [HB_WEIGHT_MAXIMUM] = {"MAX_2D", "MAX_3D"},
                                           [HB_WEIGHT_GEO] = {"GEO", "GEO"}};
    bool solid = false;
    for (uint32_t i = 0; i < cities->count; i++)
        solid |= cities->points[i].z != 0;
    fprintf(out, "EDGE_WEIGHT_TYPE : %s\nNODE_COORD_SECTION\n", names[cities->weight][solid]);
    for (uint32_t i = 0; i < cities->count && !ferror(out); i++) {
        fprintf(out, "%u ", i + 1);
        write_number(out, cities->points[i].x, ' ');
        write_number(out, cities->points[i].y, solid ? ' ' : '\n');
        if (solid)
            write_number(out, cities->points[i].z, '\n');
    }
}

static bool write_tsplib(const void *data, FILE *out, hb_error *error) {
    const hb_cities *cities = data;
    /* TSPLIB has no rule for coordinates that does not round. */
    const bool as_matrix = cities->matrix || cities->weight > HB_WEIGHT_GEO;
    if (!is_closed(cities, error) || (as_matrix && !fits_matrix(cities, error)))
        return false;
    fprintf(out, "NAME : instance\nTYPE : %s\nDIMENSION : %u\n",
            is_symmetric(cities) && !(cities->directed && cities->fixed_count) ? "TSP" : "ATSP",
            cities->count);
    if (as_matrix) {
        fputs(
            "EDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n",
            out);
        write_distances(cities, out);
    } else {
        write_points(cities, out);
    }
    for (size_t i = 0; i < cities->fixed_count; i++)
        fprintf(out, "%s%u %u\n%s", i ? "" : "FIXED_EDGES_SECTION\n", cities->fixed[i][0] + 1,
                cities->fixed[i][1] + 1, i + 1 < cities->fixed_count ? "" : "-1\n");
    fputs("EOF\n", out);
    return true;
}

const hb_format_descriptor hb_tsp_formats[] = {
    {{"tsplib", "tsp", "TSPLIB, with coordinates or a full matrix"}, write_tsplib},
    {{"matrix", "txt", "the number of cities, then a row of distances for each"}, write_matrix},
    {{0}},
};
