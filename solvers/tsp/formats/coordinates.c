/* A table with a row for each city: x and y, and perhaps z, or its latitude and longitude. It may
 * have a header, a count, names and other columns. */
#include "base/memory.h"
#include "io/columns.h"
#include "io/number.h"
#include "io/words.h"
#include "tsp/cities.h"

#include <math.h>
#include <stdlib.h>

#define X_WORDS "@(x|xcoord?(inate)|xpos|posx|east|easting)"
#define Y_WORDS "@(y|ycoord?(inate)|ypos|posy|north|northing)"
#define Z_WORDS "@(z|zcoord?(inate)|zpos|posz)"
#define LATITUDE_WORDS "lat?(itude|itud)"
#define LONGITUDE_WORDS "@(lon|lng|long|longitude|longitud)"

static const hb_role plane_roles[] = {{"x", -HB_MAX_MAGNITUDE, HB_MAX_MAGNITUDE},
                                      {"y", -HB_MAX_MAGNITUDE, HB_MAX_MAGNITUDE},
                                      {"z", -HB_MAX_MAGNITUDE, HB_MAX_MAGNITUDE}},
                     globe_roles[] = {{"latitude", -90, 90}, {"longitude", -180, 360}};

typedef struct city_table {
    hb_columns columns;
    const hb_table_row *count; /* the row with the number of cities, or NULL */
    bool headed;               /* the file says what the chosen columns are */
    size_t cities;
} city_table;

/* Whether a row is like the city below it, but for one number. Between blanks, it is far likelier
 * a title such as "Version 1.5", unless a cell is marked as missing. */
static bool lacks_a_number(const hb_number_table *table, const hb_table_row *row) {
    bool has_gap = table->separator != ' ';
    for (size_t column = 0; column < row->width; column++)
        has_gap |= hb_missing_mark(HB_TEXT_AT(table, row, column)) == HB_ALWAYS_MISSING;
    return has_gap && row->numbers + 1 == row[1].numbers;
}

/* Above the cities, a row with a number may be a title, their count, or a city with a gap. */
static void find_rows(const hb_number_table *table, city_table *file) {
    hb_columns *columns = &file->columns;
    for (columns->end = table->row_count; columns->end && !table->rows[columns->end - 1].numbers;)
        columns->end--;
    if (!columns->end)
        return;
    const hb_table_row *last = &table->rows[columns->end - 1];
    const bool named = hb_is_text_at(table, last, 0);
    bool below_header = false;
    for (; columns->first + 1 < HB_MIN(columns->end, HB_TOP_ROWS); columns->first++) {
        const hb_table_row *row = &table->rows[columns->first];
        const double number = hb_number_at(table, row, row->width - 1);
        const bool is_count = row->width == 1 && row->numbers && !file->count && !below_header;
        const bool is_title =
            hb_is_text_at(table, row, 0) && !below_header && !lacks_a_number(table, row) &&
            (!named ||
             (row->numbers == 1 && (number == floor(number) || row->width != last->width - 1)));
        if (row->numbers && !is_count && !is_title)
            break;
        file->count = is_count ? row : file->count;
        below_header = !row->numbers && row->filled > 1 && table->separator != ' ';
    }
}

static bool choose_by_headings(hb_columns *columns, const char *first, const char *second) {
    size_t found[2];
    if (hb_columns_headed(columns, first, &found[0]) != 1 ||
        hb_columns_headed(columns, second, &found[1]) != 1 || found[0] == found[1])
        return false;
    columns->chosen[0] = found[0];
    columns->chosen[1] = found[1];
    columns->chosen_count = 2;
    return true;
}

static bool is_headed(const hb_columns *columns, size_t which, const char *words) {
    return hb_find_word(HB_HEADING(columns, columns->chosen[which]), words);
}

static bool choose_columns(hb_input *input, bool on_globe, city_table *file) {
    hb_columns *columns = &file->columns;
    const char *first = on_globe ? LATITUDE_WORDS : X_WORDS,
               *second = on_globe ? LONGITUDE_WORDS : Y_WORDS;
    if (input->columns) {
        if (!hb_columns_by_option(input, columns, on_globe ? 2 : 3))
            return false;
        if (on_globe && is_headed(columns, 0, second) && is_headed(columns, 1, first)) {
            const size_t longitude = columns->chosen[0];
            columns->chosen[0] = columns->chosen[1];
            columns->chosen[1] = longitude;
        }
        file->headed = is_headed(columns, 0, first) && is_headed(columns, 1, second);
        return true;
    }
    /* Between blanks a header could be a title, unless it names the rows as a matrix's does. */
    const bool named = hb_columns_are_named(columns) &&
                       (input->table.separator != ' ' ||
                        hb_key_at(&input->table, columns->header, 0) ==
                            hb_key_at(&input->table, &input->table.rows[columns->first], 0));
    file->headed = choose_by_headings(columns, first, second) ||
                   (!named && hb_columns_captioned(columns, first, second));
    if (file->headed && !on_globe && hb_columns_headed(columns, Z_WORDS, &columns->chosen[2]) == 1)
        columns->chosen_count = 3;
    /* The lines of a DIMACS graph begin with one letter. */
    const hb_table_row *last = &input->table.rows[columns->end - 1];
    const bool has_one_name =
        columns->names == 0 && columns->end > columns->first + 1 &&
        hb_key_at(&input->table, last, 0) == hb_key_at(&input->table, last - 1, 0) &&
        !HB_TEXT_AT(&input->table, last, 0)[1];
    return file->headed ||
           (columns->numeric_count == 2 && ((!named && !has_one_name) || input->layout)) ||
           HB_REFUSE_AT(
               input->reader,
               (columns->header ? columns->header : &input->table.rows[columns->first])->line,
               "this is no square matrix, and no header shows which columns are "
               "coordinates; head them x,y or lat,lon, or use --set columns=A,B");
}

static bool survey(hb_input *input, bool on_globe, city_table *file) {
    hb_reader *reader = input->reader;
    const hb_number_table *table = &input->table;
    *file = (city_table){{table}};
    find_rows(table, file);
    if (!file->columns.end)
        return HB_REFUSE(reader,
                         "expected a TSPLIB file, a distance matrix or coordinates, but found "
                         "no numbers; write degrees as decimals, with a minus for south and west");
    if (!file->count)
        hb_columns_settle_end(reader, &file->columns);
    /* The header that pandas gives by default looks like a city, unless the others have
     * fractions. */
    hb_header said = input->header;
    const hb_table_row *first = &table->rows[file->columns.first];
    if (said == HB_HEADER_UNSAID && !file->columns.first && hb_counts_from_zero(table, first) &&
        file->columns.end > 2 && !isnan(hb_number_at(table, first, 0)) &&
        (hb_is_text_at(table, first + 1, 0) || fmod(hb_number_at(table, first + 1, 0), 1) != 0))
        said = HB_HEADER_PRESENT;
    hb_columns_survey(&file->columns, 0, said);
    if (!choose_columns(input, on_globe, file) ||
        !hb_columns_take(input, &file->columns, on_globe ? globe_roles : plane_roles, NULL,
                         &file->cities))
        return false;
    const double declared = file->count ? hb_number_at(table, file->count, 0) : 0;
    if (file->count && declared != (double)file->cities)
        return HB_REFUSE(reader, "line %zu declares %.15g cities, but there are %zu%s",
                         file->count->line, declared, file->cities,
                         declared > (double)file->cities ? "; is the file cut short?" : "");
    return file->cities <= HB_MAX_CITIES ||
           HB_REFUSE(reader, "more cities than the limit of %d", HB_MAX_CITIES);
}

static bool read_coordinates(hb_input *input, bool on_globe) {
    hb_cities *cities = input->data;
    hb_error *error = input->reader->error;
    const hb_role *roles = on_globe ? globe_roles : plane_roles;
    city_table file;
    if (!hb_input_load(input) || !survey(input, on_globe, &file))
        return false;
    const size_t n = file.cities;
    double *numbers = hb_allocate(HB_MAX_CHOSEN * n, sizeof *numbers, error);
    const bool read = numbers &&
                      hb_columns_take(input, &file.columns, roles, numbers, &file.cities) &&
                      (cities->points = hb_allocate(n, sizeof *cities->points, error));
    for (size_t i = 0; read && i < n; i++)
        cities->points[i] = (hb_point3){numbers[i], numbers[n + i], numbers[2 * n + i]};
    free(numbers);
    cities->count = (uint32_t)n;
    cities->weight = on_globe ? HB_WEIGHT_GREAT_CIRCLE : HB_WEIGHT_UNROUNDED;
    hb_columns_note(input->reader, &file.columns, roles);
    if (!file.headed && !input->layout)
        hb_reader_note(input->reader, "for latitudes and longitudes, use --set layout=latlon");
    return read;
}

static bool read_plane(hb_input *input) {
    return read_coordinates(input, false);
}

static bool read_globe(hb_input *input) {
    return read_coordinates(input, true);
}

static hb_fit recognise_plane(hb_input *input) {
    city_table file, globe;
    hb_reader quiet = *input->reader;
    hb_input other = *input;
    other.reader = &quiet;
    const bool in_degrees = survey(&other, true, &globe), sound = survey(input, false, &file);
    const hb_columns *columns = &file.columns;
    /* A header with both is no doubt if it names the same columns twice, as "lon_x" does. */
    if (globe.headed && (!file.headed || !in_degrees || is_headed(columns, 0, LONGITUDE_WORDS) ||
                         is_headed(columns, 0, LATITUDE_WORDS)))
        return HB_FIT_NONE;
    if (sound || file.headed)
        return file.headed ? HB_FIT_LIKELY : HB_FIT_POSSIBLE;
    /* Otherwise a matrix knows better what is wrong. */
    return input->columns || columns->end - columns->first > columns->width + 2 || !columns->end
               ? HB_FIT_FAULTY
               : HB_FIT_NONE;
}

/* Points in the plane that fit the ranges of degrees usually begin near the origin, and end by 100.
 * Places lie away from it, or reach far south, west or east. */
static bool looks_like_degrees(const city_table *file) {
    const hb_columns *columns = &file->columns;
    bool fractions = false, offset = false;
    for (size_t axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t row = columns->first; row < columns->end; row++) {
            const double number = hb_column_number(columns, row, columns->chosen[axis]);
            low = fmin(low, number);
            high = fmax(high, number);
            fractions |= number != round(number);
        }
        offset |= fmax(low, -high) > fmax(high - low, 1) || low < -10 || high > 100;
    }
    return fractions && offset;
}

static hb_fit recognise_globe(hb_input *input) {
    city_table file;
    const bool sound = survey(input, true, &file);
    return file.headed                          ? HB_FIT_LIKELY
           : sound && looks_like_degrees(&file) ? HB_FIT_POSSIBLE
                                                : HB_FIT_NONE;
}

const hb_layout hb_plane_layout = {"xy", "coordinates in the plane", read_plane,
                                   .recognise = recognise_plane};

const hb_layout hb_globe_layout = {"latlon", "latitudes and longitudes", read_globe,
                                   .recognise = recognise_globe};
