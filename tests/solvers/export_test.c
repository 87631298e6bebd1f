#include "harness.h"
#include "support/files.h"

/* Returns the file's path, or NULL if the format cannot hold the instance. */
static const char *exported(const hb_instance *instance, const hb_format *format) {
    const char *path = scratch_path(text_format("plain.%s", format->extension));
    FILE *file = file_create(path);
    hb_error error;
    bool written = hb_instance_write(instance, format, file, &error);
    file_close(file, path);
    assert_true(written || error.code == HB_ERROR_UNAVAILABLE);
    return written ? path : NULL;
}

static void assert_round_trips(const char *problem, const char *path, size_t formats) {
    const hb_options *options = options_for(problem, "auto", "");
    const hb_instance *instance = instance_from(path, options);
    const hb_format *format;
    for (size_t i = 0; (format = hb_format_at(instance->problem, i)); i++) {
        const char *copy = exported(instance, format);
        formats -= copy != NULL;
        if (copy)
            assert_near(solve_with(copy, options)->value, solve_with(path, options)->value);
    }
    assert_int_equal(formats, 0);
}

static void every_format_keeps_the_answer(void **state) {
    const char *graph = scratch_generate("gnp-30-0.4", 1),
               *looped = scratch_write("loop.txt", "x y\ny z\nw w\nz x\n");
    assert_round_trips("clique", graph, 4);
    assert_round_trips("cover", graph, 4);
    assert_round_trips("cover", looped, 3);
    assert_round_trips("tsp", scratch_generate("uniform-9", 1), 2);
    assert_round_trips(
        "tsp", scratch_write("one-way.txt", "0 0.1 9\n9 0 0.2\n0.30000000000000004 9 0\n"), 2);
    const char *const weights[] = {"GEO", "ATT", "CEIL_2D", "MAN_2D"};
    for (size_t i = 0; i < COUNT(weights); i++)
        assert_round_trips(
            "tsp",
            scratch_write("w.tsp",
                          text_format("DIMENSION: 3\nEDGE_WEIGHT_TYPE: %s\nNODE_COORD_SECTION\n1 "
                                      "38.24 20.42\n2 39.57 -26.15\n3 4.56 25.32\n",
                                      weights[i])),
            2);
}

static void an_open_tour_has_no_plain_form(void **state) {
    const hb_instance *instance =
        instance_from(scratch_generate("uniform-9", 1), options_for("tsp", "auto", "open=yes"));
    assert_null(exported(instance, hb_format_at(instance->problem, 0)));
}

int export_tests(void) {
    GROUP(TEST(every_format_keeps_the_answer), TEST(an_open_tour_has_no_plain_form));
}
