#include "harness.h"

#include <math.h>

static void assert_parts_give(const char *variant, const char *path, unsigned count,
                              const char *settings, double optimum) {
    double best = 0, bound = 0;
    for (unsigned i = 1; i <= count; i++) {
        /* Parts must fit together whatever else differs between them. */
        const hb_result *part = solve(
            "clique", variant, path,
            text_format("part=%u/%u seed=%u threads=%u %s", i, count, i, 1 + i % 2, settings));
        assert_true(part->status == HB_STATUS_FEASIBLE ||
                    (part->status == HB_STATUS_OPTIMAL && part->value == optimum));
        assert_true(part->bound >= optimum);
        best = fmax(best, part->value);
        bound = fmax(bound, part->part_bound);
    }
    assert_int_equal(best, optimum);
    assert_int_equal(bound, optimum);
}

static void the_best_part_is_the_optimum(void **state) {
    const char *variant = variant_of(state);
    const char *const names[] = {"gnp-1-0.5",  "gnp-9-0",     "complete-6",  "gnp-33-0.8",
                                 "gnp-70-0.6", "gnp-150-0.4", "gnp-900-0.02"};
    for (unsigned trial = 0; trial < 3 * COUNT(names); trial++) {
        const char *path = scratch_generate(names[trial % COUNT(names)], trial);
        double optimum = solve("clique", "cpu-seq", path, "")->value;
        assert_parts_give(variant, path, 1 + trial % 5, trial % 2 ? "colour_order=yes" : "",
                          optimum);
        assert_parts_give(variant, path, 2 + trial % 11, "start_moves=0", optimum);
        assert_parts_give(variant, path, 3, text_format("start_moves=0 start_bound=%.0f", optimum),
                          optimum);
    }
}

static void the_parts_share_the_work_evenly(void **state) {
    const char *path = scratch_generate("gnp-300-0.5", 1),
               *settings = "threads=1 start_moves=0 start_bound=14";
    uint64_t whole = solve("clique", "cpu-bnb", path, settings)->nodes;
    for (int i = 1; i <= 4; i++)
        assert_in_range(
            solve("clique", "cpu-bnb", path, text_format("part=%d/4 %s", i, settings))->nodes,
            whole / 8, whole / 2);
}

static void a_bound_that_is_too_high_proves_nothing(void **state) {
    const char *path = scratch_generate("gnp-70-0.6", 1);
    double optimum = solve("clique", "cpu-seq", path, "")->value;
    const hb_result *result =
        solve("clique", "auto", path, text_format("start_bound=%.0f", optimum + 2));
    assert_int_equal(result->status, HB_STATUS_FEASIBLE);
    assert_int_equal(result->bound, optimum + 1);
    assert_int_equal(solve("clique", "auto", path, "start_bound=1000")->status, HB_STATUS_FEASIBLE);
    assert_int_equal(solve("clique", "auto", path, "start_bound=2")->status, HB_STATUS_OPTIMAL);
}

int clique_part_tests(void) {
    GROUP(TEST_WITH(the_best_part_is_the_optimum, "cpu-bnb"),
          TEST_WITH(the_best_part_is_the_optimum, "cuda-bnb"),
          TEST(the_parts_share_the_work_evenly), TEST(a_bound_that_is_too_high_proves_nothing));
}
