#include "harness.h"

#define SQUARE                                                                                     \
    "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0 3\n3 4 3\n4 4 0\n"

typedef struct verdict {
    const char *solution, *says;
} verdict;

static void check_each(const char *problem, const char *text, const verdict *cases, size_t count) {
    const hb_instance *instance =
        instance_from(scratch_write("instance", text), options_for(problem, "auto", ""));
    for (size_t i = 0; i < count; i++) {
        hb_error error;
        double value;
        bool valid =
            hb_solution_check(instance, scratch_write("s", cases[i].solution), &value, &error);
        assert_contains(valid ? text_format("worth %g.", value)
                              : text_format("%s, exit %d", error.message, error.code),
                        cases[i].says);
    }
}

static void cliques_are_checked_in_every_usual_form(void **state) {
    const verdict cases[] = {
        {"c mine\r\ns cqu 3\r\nv 1\r\nv 2\r\nv 3\r\n", "worth 3."},
        {"\uFEFF1 2 3", "worth 3."},
        {"Clique: [1, 2, 3]\n", "worth 3."},
        {"vertex\n3\n\n4\n", "worth 2."},
        {"Reading graph...OK\n  1/4 (max 1)\nsize=3, weight=3:   1 2 3\n", "worth 3."},
        {"1 2 4\n", "s: vertices 1 and 4 are not adjacent, exit 1"},
        {"1\n9\n", "s:2: vertex 9 is not in the graph, exit 1"},
        {"s cqu 3\nv 1\nv 2\n", "s:1: the size is given as 3, but 2 vertices are listed, exit 1"},
        {"1\ntwo\n", "s:2: 'two' is not a vertex number, exit 2"},
        {"nothing\n", "s:1: expected a list of vertices, exit 2"}};
    check_each("clique", "p edge 4 4\ne 1 2\ne 2 3\ne 1 3\ne 3 4\n", cases, COUNT(cases));
    const verdict named[] = {{"s cqu 3\nv c\nv s\nv New York\n", "worth 3."},
                             {"c s \"New York\"\n", "worth 3."},
                             {"v\nc\n", "worth 2."},
                             {"['v', 'New York']\n", "vertices v and New York are not adjacent"}};
    check_each("clique", "from,to\nc,s\ns,New York\nc,New York\nv,c\n", named, COUNT(named));
}

static void tours_are_checked_in_every_usual_form(void **state) {
    const verdict cases[] = {
        {"NAME : 4\nTYPE : TOUR\nTOUR_SECTION\n1 2\n3 4 -1\nEOF\n", "worth 14."},
        {"1,3,2,4", "worth 18."},
        {"4\n0 1 2 3\n", "worth 14."},
        {"4\n4 1 2 3\n", "worth 14."},
        {"Tour: 4 -> 1 -> 2 -> 3 -> 4\n", "worth 14."},
        {"1 2 2 4\n", "s: city 2 is visited twice, and city 3 never, exit 1"},
        {"1 2 4\n", "city 3 is missing, exit 1"},
        {"1\n2\n3\n5\n", "s:4: there is no city 5, exit 1"},
        {"TOUR_SECTION\n0 1 2 3\n", "s:2: there is no city 0, exit 1"},
        {"DIMENSION: 5\nTOUR_SECTION\n1 2 3 4\n", "s:1: the tour is for 5 cities"},
        {"1 2 x 4\n", "s:1: 'x' is not a city's number, exit 2"},
        {SQUARE, "s:3: this is an instance, not a tour, exit 2"}};
    check_each("tsp", SQUARE, cases, COUNT(cases));
    const verdict fixed[] = {{"1 3 2 4", "worth 18."},
                             {"1 2 3 4", "lacks the fixed edge from 3 to 1"}};
    check_each("tsp", SQUARE "FIXED_EDGES_SECTION\n3 1\n-1\n", fixed, COUNT(fixed));
}

static void what_solve_writes_passes_check(void **state) {
    scratch_write("square.tsp", SQUARE);
    scratch_write("g.csv", "from,to\na,b c\nb c,v\na,v\nv,w\n");
    outcome both = shell("$HB solve tsp square.tsp --output t >/dev/null &&"
                         "$HB solve clique g.csv --output c >/dev/null &&"
                         "$HB check tsp square.tsp t && $HB check clique g.csv c --json");
    assert_int_equal(both.code, 0);
    assert_contains(both.out, "tour length  14\n");
    assert_contains(both.out, "\"value\": 3,");
    assert_string_equal(scratch_read("c"), "s cqu 3\nv a\nv b c\nv v");
    assert_contains(scratch_read("t"), "TYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n1\n");
    assert_int_equal(shell("$HB check clique g.csv c --complement").code, 1);
    assert_int_equal(shell("$HB check tsp square.tsp missing").code, 2);
    assert_int_equal(shell("$HB solve tsp square.tsp --output no/where").code, 2);
    assert_int_equal(shell("$HB solve tsp square.tsp --output /dev/full").code, 1);
    assert_contains(shell("$HB solve tsp square.tsp --output ./square.tsp").errors, "overwrite");
}

static void a_solution_may_count_from_another_id(void **state) {
    scratch_write("g.clq", "p edge 4 4\ne 2 3\ne 3 4\ne 2 4\ne 1 2\n");
    scratch_write("g.edges", "1 2\n2 3\n1 3\n0 1\n");
    scratch_write("zero.sol", "c Solution is optimal.\ns cqu   3\nv   1\nv   2\nv   3\n");
    outcome result = shell("$HB check clique g.clq zero.sol");
    assert_int_equal(result.code, 1);
    assert_contains(result.errors, "so try --first-id 0");
    assert_contains(shell("$HB check clique g.clq zero.sol --first-id 0").out, "clique size  3");
    assert_contains(shell("echo 2 3 4 >s; $HB check clique g.edges s").errors, "--first-id 1");
    assert_int_equal(shell("$HB check clique g.edges s --first-id 1").code, 0);
    assert_lacks(shell("echo 1 4 >s; $HB check clique g.clq s").errors, "--first-id");
    assert_int_equal(shell("$HB check clique g.clq s --first-id 2").code, 2);
}

int solution_tests(void) {
    GROUP(TEST(cliques_are_checked_in_every_usual_form),
          TEST(tours_are_checked_in_every_usual_form), TEST(what_solve_writes_passes_check),
          TEST(a_solution_may_count_from_another_id));
}
