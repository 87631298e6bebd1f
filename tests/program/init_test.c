#include "harness.h"

static void init_lays_out_a_folder_and_overwrites_nothing(void **state) {
    scratch_write("my thesis/configs/tuned.ini", "mine");
    outcome result =
        shell("$HB init 'my thesis' && cd 'my thesis' && $HB run configs/thesis.ini --dry-run &&\n"
              "$HB run examples/colouring/colouring.ini --dry-run &&\n"
              "diff -r instances/hard \"$ROOT/instances/hard\" && ls results/thesis/* && $HB init");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "left 1 as they were");
    assert_contains(result.out, "reference-h100.csv");
    assert_contains(result.out, "Wrote 0 files");
    assert_string_equal(scratch_read("my thesis/configs/tuned.ini"), "mine");
}

int init_tests(void) {
    GROUP(TEST(init_lays_out_a_folder_and_overwrites_nothing));
}
