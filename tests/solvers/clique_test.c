#include "core/random.h"
#include "harness.h"
#include "support/files.h"

enum { MAX_VERTICES = 1100 };

typedef struct test_graph {
    const char *path;
    unsigned vertices;
    bool adjacent[MAX_VERTICES][MAX_VERTICES];
    /* Filled in by visit_cliques. */
    uint64_t cliques;
    unsigned largest, members[MAX_VERTICES];
} test_graph;

/* The first `planted` vertices of every third are all adjacent. */
static test_graph *random_graph(unsigned vertices, double density, unsigned planted,
                                uint64_t seed) {
    test_graph *graph = pool_array(1, sizeof *graph);
    graph->vertices = vertices;
    graph->path = scratch_path(
        text_format("%u-%g-%u-%llu.clq", vertices, density, planted, (unsigned long long)seed));
    size_t edges = 0;
    for (unsigned u = 0; u < vertices; u++)
        for (unsigned v = 0; v < u; v++) {
            bool in_plant = u % 3 == 0 && v % 3 == 0 && u < 3 * planted;
            edges += graph->adjacent[u][v] = in_plant || hb_random_real(seed, u, v) < density;
        }
    FILE *file = file_create(graph->path);
    fprintf(file, "p edge %u %zu\n", vertices, edges);
    for (unsigned u = 0; u < vertices; u++)
        for (unsigned v = 0; v < u; v++)
            if (graph->adjacent[u][v])
                fprintf(file, "e %u %u\n", u + 1, v + 1);
    file_close(file, graph->path);
    return graph;
}

/* Brute force: tries every later vertex against every member. */
static void visit_cliques(test_graph *graph, unsigned size) {
    graph->cliques++;
    graph->largest = size > graph->largest ? size : graph->largest;
    for (unsigned v = size ? graph->members[size - 1] + 1 : 0; v < graph->vertices; v++) {
        unsigned joined = 0;
        while (joined < size && graph->adjacent[v][graph->members[joined]])
            joined++;
        graph->members[size] = v;
        if (joined == size)
            visit_cliques(graph, size + 1);
    }
}

static bool visits_each_clique_once(const char *variant) {
    return same(variant, "cpu-seq") || same(variant, "cuda-ops") || same(variant, "cuda-levels");
}

static void assert_proves(const char *variant, const test_graph *graph, const char *settings,
                          double size) {
    const hb_result *result = solve("clique", variant, graph->path, settings);
    if (result->status != HB_STATUS_OPTIMAL || result->value != size || result->bound != size)
        fail_msg("%s %s on %s: %s %g, not %g", variant, settings, graph->path,
                 hb_status_name(result->status), result->value, size);
    if (visits_each_clique_once(variant))
        assert_int_equal(result->nodes, graph->cliques);
}

static void check_against_brute_force(const char *variant, unsigned vertices, double density,
                                      uint64_t seed) {
    size_t mark = pool_mark();
    test_graph *graph = random_graph(vertices, density, 0, seed);
    visit_cliques(graph, 0);
    assert_proves(variant, graph, text_format("threads=%d", (int)(1 + seed % 4)), graph->largest);
    if (strstr(variant, "bnb"))
        assert_proves(variant, graph, "start_moves=0", graph->largest);
    pool_release(mark);
}

static void equals_brute_force(void **state) {
    const char *variant = variant_of(state);
    const unsigned awkward[] = {0,   1,   2,   31,  32,  33,  63,   64,   65,  127,
                                128, 129, 255, 256, 257, 513, 1023, 1024, 1025};
    for (unsigned seed = 0; seed < 66; seed++)
        check_against_brute_force(variant, 3 + seed % 13, seed % 11 / 10.0, seed);
    for (size_t i = 0; i < COUNT(awkward); i++)
        check_against_brute_force(variant, awkward[i], awkward[i] < 70 ? 0.6 : 25.0 / awkward[i],
                                  i);
}

/* Too hard for brute force, so the plainest form of the search is the reference. These reach every
 * width of bitset, the sharing of work, and a crowded stack. */
static void agrees_on_harder_graphs(void **state) {
    const char *variant = variant_of(state);
    const struct {
        unsigned vertices, planted;
        double density;
    } shapes[] = {{60, 0, 0.9},    {110, 0, 0.9},  {150, 0, 0.75}, {260, 0, 0.55}, {300, 40, 0.7},
                  {420, 139, 0.9}, {530, 0, 0.35}, {700, 13, 0.3}, {1090, 0, 0.2}, {900, 300, 0.5}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const test_graph *graph =
            random_graph(shapes[i].vertices, shapes[i].density, shapes[i].planted, i);
        double size =
            solve("clique", "cpu-bnb", graph->path, "threads=1 vector=no start_moves=0")->value;
        assert_true(size >= shapes[i].planted);
        assert_proves(variant, graph, "threads=1", size);
        assert_proves(variant, graph,
                      same(variant, "cuda-bnb") ? "stack_entries=512 start_moves=0"
                                                : "threads=5 start_moves=0",
                      size);
    }
}

/* The first has rows longer than a warp handles in one step; the second is too large for a matrix.
 */
static void agrees_on_large_sparse_graphs(void **state) {
    const char *variant = variant_of(state);
    const char *const names[] = {"gnp-4200-0.004", "powerlaw-33000-40000"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *path = scratch_generate(names[i], 1);
        const hb_result *reference = solve("clique", "cpu-seq", path, "");
        const hb_result *result =
            solve("clique", variant, path, strstr(variant, "bnb") ? "start_moves=0" : "");
        assert_int_equal(result->status, HB_STATUS_OPTIMAL);
        assert_near(result->value, reference->value);
        if (visits_each_clique_once(variant))
            assert_int_equal(result->nodes, reference->nodes);
    }
}

static void visits_the_studys_node_counts(void **state) {
    const char *variant = variant_of(state);
    const char *example =
        scratch_write("example.clq", "p edge 7 10\ne 1 2\ne 1 4\ne 1 7\ne 2 3\ne 2 5\n"
                                     "e 2 6\ne 3 4\ne 3 5\ne 3 6\ne 4 7\n");
    const struct {
        const char *path;
        unsigned size, nodes;
    } graphs[] = {{example, 3, 21},
                  {"instances/graphs/johnson8-2-4.clq", 4, 764},
                  {"instances/graphs/hamming6-4.clq", 4, 1969},
                  {"instances/graphs/c-fat200-1.clq", 12, 81281}};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        const hb_result *result = solve("clique", variant, graphs[i].path, "");
        assert_near(result->value, graphs[i].size);
        assert_int_equal(result->nodes, graphs[i].nodes);
    }
}

/* No variant can finish this graph, so that the test ends at all shows that each stopped. */
static void stops_at_a_limit_or_target(void **state) {
    const char *variant = variant_of(state), *path = scratch_generate("gnp-500-0.9", 1);
    const char *limit = same(variant, "cuda-levels") ? "time_limit=0.000001" : "time_limit=0.05";
    const hb_result *result = solve("clique", variant, path, limit);
    assert_int_equal(result->status, HB_STATUS_TIMEOUT);
    assert_false(result->bound < 55);

    result = solve("clique", variant, path, "target=3");
    assert_int_equal(result->status, HB_STATUS_FEASIBLE);
    assert_true(result->value >= 3);
}

static bool cancel_soon(void *calls) {
    return ++*(int *)calls > 3;
}

static void stops_when_cancelled(void **state) {
    const char *variant = variant_of(state), *path = scratch_generate("gnp-500-0.9", 1);
    int calls = 0;
    hb_options *options = options_for("clique", variant, "");
    hb_options_set_cancel(options, cancel_soon, &calls);
    assert_int_equal(solve_with(path, options)->status, HB_STATUS_TIMEOUT);
}

static void complement_finds_an_independent_set(void **state) {
    assert_near(
        solve("clique", "auto", "instances/graphs/johnson8-2-4.clq", "complement=yes")->value, 7);
    assert_near(solve("clique", "auto", "instances/graphs/hamming6-4.clq", "complement=yes")->value,
                12);
}

static void cuda_levels_reports_memory_and_stops_at_its_cap(void **state) {
    require_gpu();
    const char *path = "instances/complete/complete-20.clq";
    /* The widest two levels hold C(20, 10) and C(20, 9) paths of 8 bytes, beside an 80-byte graph.
     */
    assert_near(solve("clique", "cuda-levels", path, "")->metrics[0],
                ((184756 + 167960) * 8 + 80) / 1048576.0);
    const hb_result *capped = solve("clique", "cuda-levels", path, "memory_cap_mib=1");
    assert_int_equal(capped->status, HB_STATUS_SKIPPED);
    assert_contains(capped->reason, "more than the cap of 1 MiB");
}

static void auto_moves_a_hard_graph_to_cuda(void **state) {
    require_gpu();
    const hb_result *result =
        solve("clique", "auto", scratch_generate("gnp-500-0.9", 1), "time_limit=1");
    assert_string_equal(result->variant->name, "cuda-bnb");
    assert_string_equal(
        solve("clique", "auto", "instances/graphs/hamming6-4.clq", "")->variant->name, "cpu-bnb");
}

#define WITH_EVERY_VARIANT(test)                                                                   \
    TEST_WITH(test, "auto"), TEST_WITH(test, "cpu-seq"), TEST_WITH(test, "cpu-bnb"),               \
        TEST_WITH(test, "cuda-ops"), TEST_WITH(test, "cuda-subgraph"),                             \
        TEST_WITH(test, "cuda-levels"), TEST_WITH(test, "cuda-bnb")

int clique_tests(void) {
    GROUP(WITH_EVERY_VARIANT(equals_brute_force), WITH_EVERY_VARIANT(stops_at_a_limit_or_target),
          WITH_EVERY_VARIANT(stops_when_cancelled), TEST_WITH(agrees_on_harder_graphs, "cpu-bnb"),
          TEST_WITH(agrees_on_harder_graphs, "cuda-bnb"),
          TEST_WITH(visits_the_studys_node_counts, "cpu-seq"),
          TEST_WITH(visits_the_studys_node_counts, "cuda-ops"),
          TEST_WITH(visits_the_studys_node_counts, "cuda-levels"),
          TEST_WITH(agrees_on_large_sparse_graphs, "cpu-bnb"),
          TEST_WITH(agrees_on_large_sparse_graphs, "cuda-ops"),
          TEST_WITH(agrees_on_large_sparse_graphs, "cuda-subgraph"),
          TEST_WITH(agrees_on_large_sparse_graphs, "cuda-levels"),
          TEST_WITH(agrees_on_large_sparse_graphs, "cuda-bnb"),
          TEST(complement_finds_an_independent_set),
          TEST(cuda_levels_reports_memory_and_stops_at_its_cap),
          TEST(auto_moves_a_hard_graph_to_cuda));
}
