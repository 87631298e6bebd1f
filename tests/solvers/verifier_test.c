#include "harness.h"

static const char *verdict(const hb_instance *instance, const uint32_t *solution, size_t size,
                           double value) {
    hb_error error;
    return hb_verify(instance, solution, size, value, &error) ? "valid"
                                                              : text_format("%s", error.message);
}

static void false_cliques_are_caught(void **state) {
    const char *path = scratch_write("g.clq", "p edge 4 5\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 4\n");
    const hb_instance *graph = instance_from(path, options_for("clique", "auto", ""));
    assert_string_equal(verdict(graph, (uint32_t[]){2, 0, 1}, 3, 3), "valid");
    assert_contains(verdict(graph, (uint32_t[]){0, 1, 2}, 3, 4), "3 vertices, not 4");
    assert_contains(verdict(graph, (uint32_t[]){1, 2, 3}, 3, 3), "2 and 4 are not adjacent");
    assert_contains(verdict(graph, (uint32_t[]){3, 3}, 2, 2), "4 is listed twice");
    assert_contains(verdict(graph, (uint32_t[]){4}, 1, 1), "5 is not in the graph");
}

static void false_tours_are_caught(void **state) {
    const char *path = scratch_write("m.txt", "0 1 20\n300 0 4000\n50000000000 600000 0\n");
    const hb_instance *closed = instance_from(path, options_for("tsp", "auto", ""));
    const hb_instance *open = instance_from(path, options_for("tsp", "auto", "open=yes"));
    assert_string_equal(verdict(closed, (uint32_t[]){0, 1, 2}, 3, 50000004001), "valid");
    assert_string_equal(verdict(closed, (uint32_t[]){0, 2, 1}, 3, 600320), "valid");
    assert_string_equal(verdict(open, (uint32_t[]){0, 1, 2}, 3, 4001), "valid");
    assert_string_not_equal(open->checksum, closed->checksum);
    assert_contains(verdict(closed, (uint32_t[]){0, 1, 2}, 3, 50000004000), "is 50000004001, not");
    assert_contains(verdict(closed, (uint32_t[]){0, 1, 1}, 3, 301), "2 is visited twice");
    assert_contains(verdict(closed, (uint32_t[]){0, 1}, 2, 301), "2 cities, not 3");
    assert_contains(verdict(closed, (uint32_t[]){0, 1, 3}, 3, 0), "no city 4");
}

int verifier_tests(void) {
    GROUP(TEST(false_cliques_are_caught), TEST(false_tours_are_caught));
}
