/* Tables of coordinates, and matrices with labels or with one triangle. */
#include "base/random.h"
#include "solvers/test_cities.h"
#include "tsp/costs.h"

#include <math.h>

static const hb_instance *cities_from(const char *text, const char *settings) {
    return instance_from(scratch_write("c", text), options_for("tsp", "auto", settings));
}

static const char *ids_of(const hb_instance *cities) {
    texts ids = {0};
    for (uint32_t i = 0; i < cities->size; i++)
        APPEND(ids, text_format("%s", hb_item_id(cities, i, (char[HB_ID_ROOM]){0})));
    return text_join(ids, "/");
}

static void assert_all_read_as(const char *clean, const char *const (*cases)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const hb_instance *cities = cities_from(cases[i][0], cases[i][1]);
        if (!same(cities->checksum, cities_from(clean, "")->checksum))
            fail_msg("this is read as other cities: %s", cases[i][0]);
        assert_string_equal(ids_of(cities), cases[i][2]);
    }
}

static void coordinates_read_the_same_however_they_are_saved(void **state) {
    const char *const plane[][3] = {
        {"4\n0 0\n3.5 0\n3 4\n0 4\nEOF\n", "", "1/2/3/4"},
        {"Depots in 2024\nSt Ann 0 0\nBo 3,5 0\nSan Luis Rey 3 4\nCy 0 4\n", "",
         "St Ann/Bo/San Luis Rey/Cy"},
        {"Version 1.5\n0 0\n3.5 0\n3 4\n0 4\n", "", "1/2/3/4"},
        {"Depots,2024\nx,y\n0,0\n3.5,0\n3,4\n0,4\n", "", "1/2/3/4"},
        {",0,1\n0,0,0\n1,3.5,0\n2,3,4\n3,0,4\n", "", "0/1/2/3"},
        {"Y;ID;xCoord;demand\nm;;m;kg\n0;9;0;1\n0;7;3,5;1\n4;8;3;1\n4;5;0;1\n", "", "1/2/3/4"},
        {"id,x,y\n9,0,0\n7,3.5,0\n8,3,4\n5,0,4\nTotal,6.5,8\n", "", "9/7/8/5"},
        {"\"x\" \"y\"\n\"a\" 0 0\n\"b\" 3.5 0\n\"c\" 3 4\n\"d\" 0 4\n", "", "a/b/c/d"},
        {"name,x,y\n#1,0,0\n#2,3.5,0\n# closed\n#3,3,4\n#4,0,4\n", "", "#1/#2/#3/#4"},
        {"town,p,q,r\na,0,1,0\nb,0,1,3.5\na,4,2,3\nc,4,1,0\n", "columns=r,2", "1/2/3/4"}};
    assert_all_read_as("x,y\n0,0\n3.5,0\n3,4\n0,4\n", plane, COUNT(plane));
    const char *const globe[][3] = {
        {"# lon lat\n-9.14 38.72\n2.35 48.86\n12.5 41.9\n", "", "1/2/3"},
        {"stop_name\tLongitude "
         "(\u00B0)\tstopLat\nA\t\u22129,14\t38,72\u00B0\nB\t2,35\t48,86\nC\t12,5\t41,9\n",
         "", "A/B/C"},
        {"A,38.72,-9.14\nB,48.86,2.35\nC,41.9,12.5\n", "layout=latlon", "A/B/C"},
        {"x,lon,lat\n1,-9.14,38.72\n5,2.35,48.86\n3,12.5,41.9\n", "columns=lon,lat", "1/2/3"}};
    assert_all_read_as("lat,lon\n38.72,-9.14\n48.86,2.35\n41.9,12.5\n", globe, COUNT(globe));
}

static void a_triangle_reads_as_the_whole_matrix(void **state) {
    const char *const cases[][3] = {
        {"0 1500 20 30\n0 0 40 50\n0 0 0 60\n0 0 0 0\n", "", "1/2/3/4"},
        {"4\n0\n1500 0\n20 40 0\n30 50 60 0\n", "", "1/2/3/4"},
        {"1500 20 30\n40 50\n60\n", "", "1/2/3/4"},
        {",1500,20,30\n,,40,50\n,,,60\n,,,\n", "", "1/2/3/4"},
        {"  a  b  c\nb 1500\nc 20 40\nd 30 50 60\n", "", "a/b/c/d"},
        {"a b c d\na 0 1500 20 30\nb 0 40 50\nc 0 60\nd 0\n", "", "a/b/c/d"},
        {",a,b,c,d\na,-,,,\nb,1500,-,,\nc,20,40,-,\nd,30,50,60,-\n", "", "a/b/c/d"},
        {",0,1,2,3\n0,,1500,20,30\n1,,,40,50\n2,,,,60\n3,,,,\n", "", "0/1/2/3"},
        {",D,A,B,C\na,30,0,1500,20\nb,50,1500,0,40\nc,60,20,40,0\nd,0,30,50,60\n", "", "a/b/c/d"},
        {"0;1.500;20;30\n1.500,0;0;40;50\n20;40;0;60\n30;50;60;0\n", "", "1/2/3/4"},
        {"0;1.500;20;30\n1.500;0;40;50\n20;40;0;60\n30;50;60;0\n", "decimal=comma", "1/2/3/4"},
        {"0\t1 500\t20\t30\n1 500\t0\t40\t50\n20\t40\t0\t60\n30\t50\t60\t0\n", "", "1/2/3/4"},
        {",1500,20,30\n1500,0,40,50\n20,40,0,60\n30,50,60,0\n", "header=no", "1/2/3/4"}};
    assert_all_read_as("0 1500 20 30\n1500 0 40 50\n20 40 0 60\n30 50 60 0\n", cases, COUNT(cases));
    assert_int_equal(cities_from(",9,2\n4,0,3\n5,6,0\n", "")->size, 3);
    assert_int_equal(cities_from(",9,2,3,4\n,,5,6,7\n,,,8,9\n,,,,2\n,,,,\n", "header=no")->size, 5);
    assert_near(solve("tsp", "auto", scratch_write("c", cases[0][0]), "layout=matrix")->value, 30);
}

static void doubtful_cities_are_refused(void **state) {
    const char *const cases[][2] = {
        {"A,38.72,-9.14\nB,48.86,2.35\nC,41.9,12.5\n", "layout=latlon or layout=xy"},
        {"Lisbon,38.7,-9.1\nMadrid,40.4,-3.7\nRome,41.9,12.5\n", "layout=latlon or layout=xy"},
        {"London,51.51,-0.13\nLima,-12.05,-77.04\nCairo,30.04,31.24\n", "layout=latlon or"},
        {"Paris,48.86,2.35\nTokyo,35.68,139.69\nSingapore,1.35,103.82\n", "layout=latlon or"},
        {"51.51,-0.13\n-12.05,-77.04\n30.04,31.24\n35.68,139.69\n", "layout=latlon or"},
        {"38.7,-9.1\n60.2,24.9\n41.9,12.5\n48.9,2.4\n", "layout=latlon or"},
        {"p,q\n1,2\n3,4\n5,7\n8,8\n9,1\n", ":1: this is no square matrix"},
        {"1 2 9\n3 4 9\n5 7 9\n8 8 9\n9 1 9\n2 2 9\n", "--set columns=A,B"},
        {"lat,lon\n10,20\n100,30\n0,0\n", ":3: the latitude must be from -90 to 90"},
        {"name,x,y\na,1,\nb,3,4\nc,5,6\n", ":2: the y in column 3 is missing"},
        {"name,x,y\na,1,2\nb,3,4\nc,5,6\nd,,\n", ":5: the x in column 2 is missing"},
        {"x,y\n#N/A,2\n3,4\n5,6\n7,8\n", ":2: the x in column 1 is missing"},
        {"#N/A,2\n3,4\n5,6\n7,8\n9,1\n", ":1: the x in column 1 is missing"},
        {"NaN 2\n3 4\n5 6\n7 8\n9 1\n", ":1: the x in column 1 is missing"},
        {"a,n/a,2\nb,3,4\nc,5,6\nd,7,8\ne,9,1\nf,2,2\n", ":1: the x in column 2 is missing"},
        {"a,1,\nb,3,4\nc,5,6\nd,7,8\ne,9,1\nf,2,2\n", ":1: this is no square matrix"},
        {"about 1,2\n3,4\n5,6\n7,8\n9,1\n", ":1: the x in column 1 is missing"},
        {"x,y\n1,2\n3,5,4\n5,6\n7,8\n", ":3: this row has 3 numbers"},
        {"6\n1 2\n3 4\n5 6\n7 8\n9 9\n",
         "line 1 declares 6 cities, but there are 5; is the file cut short?"},
        {"1 2 3 4\n0 5 6 7\n0 0 8 9\n0 0 0 2\n", "one triangle is all zeros"},
        {"k,p,q,r\n1,0,0,5\n2,30,0,5\n3,30,40,5\n4,0,40,5\n", "these may be coordinates"},
        {"p edge 5 5\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 5\n", "no header shows"},
        {"0,5,inf\n5,0,2\n1,2,0\n", ":1: column 3 is beyond the limit"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_of("tsp", scratch_write("c", cases[i][0])), cases[i][1]);
    assert_lacks(refusal_of("tsp", "tests/cases/bad_dimension_too_big.tsp"), "cut short");
    assert_string_equal(
        instance_from(test_places("EUC_2D", 100, 1, 100), options_for("tsp", "auto", ""))->note,
        "");
    assert_contains(
        instance_from(test_places("GEO", 30, 1, 60), options_for("tsp", "auto", ""))->note,
        "decimal degrees");
}

static void tours_are_given_and_checked_in_the_files_names(void **state) {
    const char *const cases[][3] = {{"a", "St Ann, Bo, EOF, Cy", "length  14"},
                                    {"a", "tour: Bo -> St Ann -> EOF -> Cy -> Bo", "length  16"},
                                    {"a", "[\"St Ann\", \"Bo\", \"EOF\", \"Cy\"]", "length  14"},
                                    {"a", "TOUR_SECTION\n1\n2\n3\n4\n-1\n", "length  14"},
                                    {"a", "St Ann\nBo\nBob\nCy\n", "s:3: there is no city 'Bob'"},
                                    {"a", "St Ann\nBo\nCy\n", "city EOF is missing"},
                                    {"b", "4 1 3 2", "length  14"},
                                    {"b", "0 1 2 3", "length  14"}};
    scratch_write("a", "name,x,y\nSt Ann,0,0\nBo,3,0\nEOF,3,4\nCy,0,4\n");
    scratch_write("b", "id,x,y\n4,0,0\n1,3,0\n3,3,4\n2,0,4\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_write("s", cases[i][1]);
        assert_contains(shell(text_format("$HB check tsp %s s 2>&1", cases[i][0])).out,
                        cases[i][2]);
    }
    const outcome both = shell("$HB solve tsp a --json --output s && $HB check tsp a s");
    assert_int_equal(both.code, 0);
    assert_contains(both.out, "\"solution\": [\"St Ann\", ");
    assert_contains(both.out, "\"note\": \"x is column 2 (x), y is column 3 (y)\"");
}

/* The distances come from the spherical law of cosines, which neither solvers nor verifier use. */
static test_cities random_table(unsigned seed) {
    enum { N = 7 };
    const bool on_globe = seed % 2;
    const double side = on_globe ? 179 : pow(10, 3.0 * seed - 9), radian = M_PI / 180;
    test_cities cities = {
        .count = N, .open = seed % 3 == 2, .distances = pool_array(N * N, sizeof(double))};
    double x[N], y[N];
    const char *text = on_globe ? "lat,lon" : "x,y";
    for (unsigned i = 0; i < N; i++) {
        x[i] = (hb_random_real(seed, i, 0) - 0.5) * side;
        y[i] = (hb_random_real(seed, i, 1) - 0.5) * side * 2;
        text = text_format("%s\n%.17g,%.17g", text, x[i], y[i]);
        for (unsigned j = 0; j < i; j++)
            cities.distances[i * N + j] = cities.distances[j * N + i] =
                on_globe ? 6371 * acos(sin(x[i] * radian) * sin(x[j] * radian) +
                                       cos(x[i] * radian) * cos(x[j] * radian) *
                                           cos((y[i] - y[j]) * radian))
                         : hypot(x[i] - x[j], y[i] - y[j]);
    }
    cities.path = scratch_write("c", text);
    cities.settings = cities.open ? "open=yes" : "";
    return cities;
}

static void unrounded_tours_match_brute_force(void **state) {
    const char *variant = variant_of(state);
    const char *effort = strstr(variant, "2opt")  ? "restarts=40"
                         : strstr(variant, "-ga") ? "population=2000 generations=8"
                                                  : "";
    for (unsigned seed = 0; seed < 8; seed++) {
        const test_cities cities = random_table(seed);
        const double found =
            solve("tsp", variant, cities.path, text_format("%s %s", cities.settings, effort))
                ->value;
        assert_true(fabs(found / shortest_by_brute_force(&cities) - 1) < 1e-9);
    }
}

static void great_circles_are_accurate_at_any_length(void **state) {
    assert_near(solve("tsp", "auto", scratch_write("c", "lat,lon\n30,-170\n-30,10\n"), "")->value,
                2 * M_PI * 6371);
    const hb_result *near =
        solve("tsp", "auto", scratch_write("c", "lat,lon\n0,179.9999\n0,-180\n"), "");
    assert_true(fabs(near->value - 1e-4 * M_PI * 6371 / 90) < 1e-10);
    for (int i = 0; i <= 1000; i++)
        assert_true(fabs(hb_portable_asin(i / 1000.0) - asin(i / 1000.0)) < 1e-12);
    /* Without a table of costs, a search must still know its tour's length, and meet a target. */
    const char *path = test_places("id lat lon", 1501, 1, 89),
               *settings = "population=2 generations=2";
    const hb_result *first = solve("tsp", "cpu-eax", path, settings);
    assert_true(fabs(first->trace[first->trace_size - 1].y - first->value) < 1e-3);
    const hb_result *aimed =
        solve("tsp", "cpu-eax", path, text_format("population=2 target=%.17g", first->value));
    assert_true(aimed->value == first->value);
}

static void a_tour_across_the_date_line_is_drawn_whole(void **state) {
    const hb_instance *cities = cities_from("lat,lon\n0,179\n1,-179\n-1,-178\n", "");
    hb_point line[4];
    assert_int_equal(hb_outline(cities, (uint32_t[]){0, 1, 2}, 3, line), 4);
    assert_near(line[2].x - line[0].x, 3);
    assert_near(line[1].y, 1);
}

int city_table_tests(void) {
    GROUP(TEST(coordinates_read_the_same_however_they_are_saved),
          TEST(a_triangle_reads_as_the_whole_matrix), TEST(doubtful_cities_are_refused),
          TEST(tours_are_given_and_checked_in_the_files_names),
          TEST_WITH(unrounded_tours_match_brute_force, "held-karp"),
          TEST_WITH(unrounded_tours_match_brute_force, "cpu-ga"),
          TEST_WITH(unrounded_tours_match_brute_force, "cuda-ga"),
          TEST_WITH(unrounded_tours_match_brute_force, "cpu-eax"),
          TEST_WITH(unrounded_tours_match_brute_force, "cuda-eax"),
          TEST_WITH(unrounded_tours_match_brute_force, "cpu-2opt"),
          TEST_WITH(unrounded_tours_match_brute_force, "cuda-2opt"),

          TEST(great_circles_are_accurate_at_any_length),
          TEST(a_tour_across_the_date_line_is_drawn_whole));
}
