/* The tuned clique searches, on graphs that reach their every path. */
#include "solvers/test_graph.h"

#include <math.h>

/* A good starting clique hides unsound pruning, so most of these do without. */
static void assert_proves_every_way(const char *variant, const test_graph *graph, unsigned size,
                                    uint64_t seed) {
    const char *const on_cpu[] = {"threads=1", "start_moves=0 threads=5", "start_moves=0 vector=no",
                                  "start_moves=0 colour_order=yes threads=3"};
    const char *const on_gpu[] = {"",
                                  "start_moves=0",
                                  "start_moves=0 stack_entries=512",
                                  "start_moves=0 colour_order=yes",
                                  "start_moves=0 kernel=1",
                                  "start_moves=0 kernel=2 stack_entries=512"};
    const bool gpu = same(variant, "cuda-bnb");
    for (size_t i = 0; i < (gpu ? COUNT(on_gpu) : COUNT(on_cpu)); i++)
        assert_proves(variant, save_graph(graph, seed + i), gpu ? on_gpu[i] : on_cpu[i], size);
}

static void solves_dense_graphs(void **state) {
    const char *variant = variant_of(state);
    for (unsigned seed = 0; seed < 100; seed++) {
        size_t mark = pool_mark();
        const test_graph *graph = random_graph(30 + seed % 40, seed % 40 < 15 ? 0.87 : 0.7, seed);
        const unsigned size = largest_clique(graph);
        assert_int_equal(reference_clique_size(graph, 0), size);
        assert_proves_every_way(variant, graph, size, seed);
        pool_release(mark);
    }
}

/* Pieces that are all adjacent to each other, so their cliques add up. Most are independent sets,
 * which makes for hundreds of colour classes. */
static void solves_joined_graphs(void **state) {
    const char *variant = variant_of(state);
    const unsigned sizes[] = {65, 129, 193, 257, 385, 513};
    for (unsigned i = 0; i < COUNT(sizes); i++) {
        test_graph *graph = random_graph(sizes[i], 1, 0);
        unsigned size = 0;
        for (unsigned first = 0, count = 0; first < sizes[i]; first += count) {
            count = first < 45 ? 15 : 1 + (sizes[i] - first - 1) % 3;
            const test_graph *piece = random_graph(count, first < 45 ? 0.5 : 0, i + first);
            embed_graph(graph, first, piece);
            size += largest_clique(piece);
        }
        assert_proves_every_way(variant, graph, size, i);
    }
}

/* Clusters with a few edges between them: too sparse for one matrix. */
static test_graph *clustered_graph(uint64_t seed) {
    test_graph *graph = random_graph(2400, 0.001, seed);
    for (unsigned first = 0; first < graph->vertices; first += 40)
        embed_graph(graph, first, random_graph(40, 0.6, seed + first));
    return graph;
}

static void solves_clustered_graphs(void **state) {
    const char *variant = variant_of(state);
    for (unsigned seed = 0; seed < 3; seed++) {
        const test_graph *graph = clustered_graph(seed);
        assert_proves_every_way(variant, graph, largest_clique(graph), seed);
    }
}

/* Too hard for brute force, so a plain search is the reference. These reach every width of bitset,
 * the sharing of work, and a crowded stack. */
static void agrees_on_harder_graphs(void **state) {
    const char *variant = variant_of(state);
    const struct {
        unsigned vertices, planted;
        double density;
    } shapes[] = {{110, 0, 0.9},  {150, 0, 0.75}, {260, 0, 0.55}, {300, 40, 0.7},  {420, 139, 0.9},
                  {530, 0, 0.35}, {700, 13, 0.3}, {1090, 0, 0.2}, {900, 300, 0.5}, {2200, 0, 0.13}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        size_t mark = pool_mark();
        test_graph *graph = random_graph(shapes[i].vertices, shapes[i].density, i);
        embed_graph(graph, 0, random_graph(shapes[i].planted, 1, 0));
        assert_proves_every_way(variant, graph, reference_clique_size(graph, shapes[i].planted), i);
        pool_release(mark);
    }
}

/* With the optimum as the start bound, every node is pruned as hard as it can be, and one that is
 * pruned wrongly may hold the only answer. */
static void every_kernel_finds_a_clique_that_only_just_counts(void **state) {
    const char *variant = variant_of(state);
    for (unsigned seed = 0; seed < 24; seed++) {
        const char *path = scratch_generate(seed % 6 == 5   ? "gnp-370-0.5"
                                            : seed % 6 == 4 ? "gnp-160-0.96"
                                            : seed % 2      ? "gnp-150-0.85"
                                                            : "gnp-125-0.92",
                                            seed);
        const double size = solve("clique", "cpu-bnb", path, "")->value;
        for (int kernel = 0; kernel <= 2; kernel++)
            assert_proves(variant, path,
                          text_format("start_moves=0 start_bound=%.0f kernel=%d", size, kernel),
                          size);
    }
}

/* Only with its heuristics does the search peel a graph this large. Nothing is left of the star,
 * and the last graph has its clique where the greedy search does not look. */
static void peeling_a_large_graph_keeps_its_largest_clique(void **state) {
    static const char *const names[] = {"powerlaw-40000-30000", "powerlaw-40000-160000",
                                        "powerlaw-33000-400000"};
    for (unsigned seed = 0; seed < 2 * COUNT(names); seed++) {
        const char *path = scratch_generate(names[seed % COUNT(names)], seed);
        assert_proves("cpu-bnb", path, "",
                      solve("clique", "cpu-bnb", path, "start_moves=0")->value);
    }

    texts edges = {0};
    for (int v = 2; v <= 40000; v++)
        APPEND(edges, text_format("e 1 %d\n", v));
    assert_proves(
        "cpu-bnb",
        scratch_write("star.clq", text_format("p edge 40000 39999\n%s", text_join(edges, ""))), "",
        2);
    edges.count -= 4;
    const char *apart = text_format("p edge 40000 40001\n%se 39997 39998\ne 39997 39999\ne 39997 "
                                    "40000\ne 39998 39999\ne 39998 40000\ne 39999 40000\n",
                                    text_join(edges, ""));
    assert_proves("cpu-bnb", scratch_write("apart.clq", apart), "", 4);
}

static void threads_share_the_work(void **state) {
    const test_graph *clusters = clustered_graph(1);
    const char *matrix = scratch_generate("gnp-140-0.85", 1), *sparse = save_graph(clusters, 1);
    double size = solve("clique", "cpu-bnb", matrix, "threads=1")->value;
    for (int threads = 2; threads <= 16; threads *= 2) {
        const char *settings = text_format("threads=%d start_moves=%d", threads, threads % 8);
        assert_int_equal(assert_proves("cpu-bnb", matrix, settings, size)->threads, threads);
        assert_proves("cpu-bnb", sparse, settings, largest_clique(clusters));
    }
    assert_proves("cpu-bnb", "instances/hard/keller4.clq.gz", "threads=4", 11);
}

static void threads_stop_together(void **state) {
    const char *path = scratch_generate("gnp-500-0.9", 1);
    const char *const variants[] = {"cpu-bnb", "local-search"};
    for (size_t i = 0; i < COUNT(variants); i++) {
        const hb_result *result =
            solve("clique", variants[i], path, "threads=4 time_limit=0.3 target=99");
        assert_int_equal(result->status, HB_STATUS_TIMEOUT);
        assert_true(result->bound > 55);
    }
}

static void local_search_finds_the_optimum_of_small_graphs(void **state) {
    for (unsigned seed = 0; seed <= 200; seed++) {
        size_t mark = pool_mark();
        const test_graph *graph =
            seed < 200 ? random_graph(seed % 40, seed % 9 / 10.0, seed) : clustered_graph(seed);
        const hb_result *result = solve("clique", "local-search", save_graph(graph, seed), "");
        assert_near(result->value, largest_clique(graph));
        assert_true(result->bound >= result->value);
        assert_int_equal(result->status,
                         result->bound == result->value ? HB_STATUS_OPTIMAL : HB_STATUS_FEASIBLE);
        pool_release(mark);
    }
}

typedef struct listener {
    hb_progress last;
    int reports;
    bool went_back;
} listener;

static void listen(void *context, const hb_progress *now) {
    listener *heard = context;
    const hb_progress *last = &heard->last;
    heard->went_back |= now->seconds <= last->seconds || now->value < last->value ||
                        now->bound > last->bound || now->nodes < last->nodes;
    heard->last = *now;
    heard->reports++;
}

static bool heard_enough(void *context) {
    const listener *heard = context;
    return heard->reports >= 2 && heard->last.nodes;
}

static void reports_progress_until_cancelled(void **state) {
    listener heard = {.last.bound = INFINITY};
    hb_options *options = options_for("clique", variant_of(state), "time_limit=60 target=99");
    hb_options_set_progress(options, listen, &heard);
    hb_options_set_cancel(options, heard_enough, &heard);
    const hb_result *result = solve_with(scratch_generate("gnp-500-0.9", 1), options);
    assert_true(heard_enough(&heard) && !heard.went_back);
    assert_true(heard.last.value > 40 && heard.last.value <= result->value);
    assert_true(heard.last.bound >= result->bound && heard.last.nodes <= result->nodes);
}

static void shows_progress_only_on_a_terminal(void **state) {
    const char *command = text_format("$HB solve clique %s --variant cpu-bnb --time-limit 0.6",
                                      scratch_generate("gnp-500-0.9", 1));
    assert_string_equal(shell(command).errors, "");
    assert_contains(shell(text_format("script -qec \"%s\" /dev/null </dev/null", command)).out,
                    "million nodes a second");
}

#define ON_BOTH(test) TEST_WITH(test, "cpu-bnb"), TEST_WITH(test, "cuda-bnb")

int clique_search_tests(void) {
    GROUP(ON_BOTH(solves_dense_graphs), ON_BOTH(solves_joined_graphs),
          ON_BOTH(solves_clustered_graphs), ON_BOTH(agrees_on_harder_graphs),
          TEST_WITH(every_kernel_finds_a_clique_that_only_just_counts, "cuda-bnb"),
          TEST(peeling_a_large_graph_keeps_its_largest_clique), TEST(threads_share_the_work),
          TEST(threads_stop_together), TEST(local_search_finds_the_optimum_of_small_graphs),
          ON_BOTH(reports_progress_until_cancelled),
          TEST_WITH(reports_progress_until_cancelled, "local-search"),
          TEST(shows_progress_only_on_a_terminal));
}
