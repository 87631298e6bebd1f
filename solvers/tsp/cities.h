/* A travelling salesman instance, and its readers. */
#ifndef HB_TSP_CITIES_H
#define HB_TSP_CITIES_H

#include "api/descriptor.h"
#include "base/error.h"

HB_BEGIN_C

enum { HB_MAX_CITIES = 10000000, HB_MAX_MATRIX_CITIES = 32768 };

/* Whole numbers up to here are exact in a double. */
#define HB_MAX_MAGNITUDE 1e15

/* TSPLIB's rules, and two without rounding. The numbers are part of an instance's checksum. */
typedef enum hb_weight {
    HB_WEIGHT_MATRIX,
    HB_WEIGHT_EUCLIDEAN,
    HB_WEIGHT_CEILING,
    HB_WEIGHT_ATT,
    HB_WEIGHT_MANHATTAN,
    HB_WEIGHT_MAXIMUM,
    HB_WEIGHT_GEO,
    HB_WEIGHT_UNROUNDED,   /* Euclidean */
    HB_WEIGHT_GREAT_CIRCLE /* x is the latitude and y the longitude, in degrees */
} hb_weight;

typedef struct hb_point3 {
    double x, y, z;
} hb_point3;

typedef struct hb_cities {
    uint32_t count;
    hb_weight weight;
    bool open;            /* the tour does not return to its start */
    double *matrix;       /* from the row's city to the column's, with a zero diagonal; or NULL */
    hb_point3 *points;    /* beside a matrix they are only for drawing, and may be NULL */
    uint32_t first_id;    /* 1, or 0 in a file that counts so */
    uint32_t (*fixed)[2]; /* edges that every tour must use */
    size_t fixed_count, fixed_line;
    bool directed;       /* a fixed edge leads from its first city to its second */
    uint32_t start, end; /* of a path, or HB_NONE. A closed tour is written from its start. */
    uint32_t *initial;   /* a tour that the answer must match or beat; or NULL */
} hb_cities;

/* Each fills the empty cities in its input's `data`, whose arrays the caller frees whether or not
 * it succeeds. It fills the ids only if the file has labels. */
extern const struct hb_layout hb_tsplib_layout, hb_float32_layout, hb_distance_matrix_layout,
    hb_triangle_layout, hb_plane_layout, hb_globe_layout;

extern const hb_format_descriptor hb_tsp_formats[];

bool hb_tsp_verify(const hb_loaded_instance *instance, const uint32_t *tour, size_t size,
                   double *value, hb_error *error);
bool hb_tsp_exact_value(const void *data, const uint32_t *tour, size_t size,
                        char text[HB_VALUE_ROOM]);
bool hb_tour_read(struct hb_reader *reader, const hb_loaded_instance *instance,
                  struct hb_solution *tour);
void hb_tour_write(const hb_loaded_instance *instance, const uint32_t *tour, size_t size,
                   FILE *out);

HB_END_C

#endif
