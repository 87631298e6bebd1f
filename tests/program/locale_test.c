#include "harness.h"

#include <locale.h>
#include <stdlib.h>

#define IN_GERMAN "LOCPATH=$PWD LC_ALL=de_DE "

static void a_comma_locale_changes_nothing(void **state) {
    if (shell("localedef -i de_DE -f ISO-8859-1 ./de_DE").code != 0)
        skip();
    assert_string_equal(shell(IN_GERMAN "env printf %.1f 2").out, "2,0");
    const char *path = scratch_write("m.txt", "0 1.5 2\n3 0 4.25\n5 6 0\n");
    scratch_write("c.ini", "[experiment e]\nproblem = tsp\ninstances = m.txt\ntime_limit = 9.5\n"
                           "variants = held-karp, cpu-ga\nrepetitions = 2\n");
    assert_contains(shell(IN_GERMAN "$HB solve tsp m.txt --json").out, "\"value\": 10.75,");
    assert_int_equal(shell(IN_GERMAN "$HB run c.ini --out r --machine m && mv r/report german &&"
                                     "$HB report r && diff -r -x '*.pdf' german r/report")
                         .code,
                     0);
    assert_contains(scratch_read("r/m.csv"), ",10.75,");

    /* A program that uses the library may have taken up its user's locale. */
    const hb_options *options = options_for("tsp", "auto", "");
    assert_int_equal(setenv("LOCPATH", scratch_path(""), 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    hb_instance *instance = hb_instance_read(path, options, NULL);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_int_equal(unsetenv("LOCPATH"), 0);
    assert_string_equal(instance->checksum, instance_from(path, options)->checksum);
    hb_instance_free(instance);
}

int locale_tests(void) {
    GROUP(TEST(a_comma_locale_changes_nothing));
}
