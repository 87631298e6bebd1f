#include "core/descriptor.h"
#include "graph/graph.h"
#include "harness.h"
#include "run/trial.h"

static const hb_instance *graph_from(const char *name, const char *text) {
    return instance_from(scratch_write(name, text), options_for("clique", "auto", ""));
}

static void a_graph_reads_the_same_in_every_format(void **state) {
    const char *const spellings[][2] = {
        {"a.gr", "c pace\np td 5 5\n1 2\n1 3\n2 3\n3 4\n4 5\n"},
        {"title", "My graph\r\nP EDGE 5 5\r\nE 2 1\r\ne 3 1\r\ne 3 2 7\r\n\r\ne 4 3\r\ne 5 4"},
        {"market", "%%MatrixMarket matrix coordinate real symmetric\n5 5 5\n2 1 .5\n3 1 1\n3 2 1\n"
                   "4 3 1\n5 4 -1e3\n"},
        {"metis", "% rows\n5 5\n2 3\n1 3\n1 2 4\n3 5\n4\n"},
        {"a.graph", "5 5 1\n2 9 3 9\n1 9 3 9\n1 9 2 9 4 9\n3 9 5 9\n4 9\n"},
        {"snap.txt", "# Nodes: 5 Edges: 5\n0\t1\n0\t2\n1\t2\n2\t3\n3\t4\n"},
        {"networkx.txt", "1 2 {}\n1 3 {'a': 1, 'b': 2}\n2 3 {}\n3 4 {}\n4 5 {}\n"},
        {"far.txt", "-7 0\n-7 70000000\n0 70000000\n70000000 9007199254740992\n"
                    "9007199254740992 9007199254740993\n"},
        {"excel.csv", "\uFEFFFriends;;\r\n;;\r\nWeight;Target;Source\r\n1,5;2;1\r\n2;3;1\r\n"
                      "2;3;2\r\n;;\r\n2;4;3\r\n2;5;4\r\n"},
        {"pandas.csv", ",p,q\n0,1.0,2.0\n1,1.0,3.0\n2,2.0,3.0\n3,3.0,4.0\n4,4.0,5.0\n"},
        {"names.csv", "a,b\na,\"c, d\"\nb,\"c, d\"\n\"c, d\",e f\ne f,g\n"}};
    const char *clean =
        graph_from("a.clq", "p edge 5 5\ne 1 2\ne 1 3\ne 2 3\ne 3 4\ne 4 5\n")->checksum;
    for (size_t i = 0; i < COUNT(spellings); i++)
        if (!same(graph_from(spellings[i][0], spellings[i][1])->checksum, clean))
            fail_msg("%s is read as another graph", spellings[i][0]);
}

static void answers_are_in_the_files_ids(void **state) {
    const char *const cases[][3] = {
        {"0 9007199254740993\n0 -4\n-4 9007199254740993\n0 8\n", "-4 0 9007199254740993",
         "[-4, 0, 9007199254740993]"},
        {"from,to\nAnn,Cy Young\nAnn,007\n007,Cy Young\nAnn,Bo\n", "007 Ann \"Cy Young\"",
         "[\"007\", \"Ann\", \"Cy Young\"]"},
        {"p edge 49000000 1\ne 7 48000000\n", "7 48000000", "[7, 48000000]"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const hb_instance *graph = graph_from("g", cases[i][0]);
        const hb_result *result = solve("clique", "auto", scratch_path("g"), "");
        assert_string_equal(trial_solution(graph, result->solution, result->solution_size),
                            cases[i][1]);
        assert_contains(shell("$HB solve clique g --json").out, cases[i][2]);
    }
}

static void a_header_alone_takes_no_memory(void **state) {
    const hb_instance *instance = graph_from("g", "p edge 50000000 1\ne 5 9\n");
    const hb_graph *graph = hb_loaded(instance)->data;
    assert_int_equal(instance->size, 50000000);
    assert_in_range(graph->vertices, 2, 3);
}

/* Long enough for the quick scanner, several buffers, and sorts of one digit and of two. */
static void long_files_keep_every_edge(void **state) {
    enum { EDGES = 20000, MOST = 2500 };
    const char *const forms[][4] = {
        {"e ", " ", "\n", "p edge"}, {"", "\t", "\r\n", "p td"}, {"", ",", "\n", "#"}};
    for (unsigned round = 0; round < 2 * COUNT(forms); round++) {
        uint32_t n = round % 2 ? MOST : 300;
        bool(*adjacent)[MOST] = pool_array(MOST, sizeof *adjacent);
        texts lines = {0};
        const char *const *form = forms[round / 2];
        APPEND(lines, text_format("%s %u %d\n", form[3], n, EDGES));
        size_t distinct = 0;
        for (uint32_t e = 0; e < EDGES; e++) {
            uint64_t bits = hb_edge_hash(round, e);
            uint32_t u = e < n ? e : (uint32_t)bits % n, v = (uint32_t)(bits >> 32) % n;
            distinct += u != v && !adjacent[u][v];
            adjacent[u][v] = adjacent[v][u] = u != v;
            APPEND(lines, text_format("%s%u%s%u%s", form[0], u + 1, form[1], v + 1, form[2]));
        }
        const hb_graph *graph = hb_loaded(graph_from("g", text_join(lines, "")))->data;
        assert_int_equal(graph->edges, distinct);
        for (uint32_t v = 0, at = 0; v < n; v++) {
            for (uint32_t u = 0; u < n; u++)
                if (adjacent[v][u])
                    assert_int_equal(graph->neighbours[at++], u);
            assert_int_equal(graph->offsets[v + 1], at);
        }
        APPEND(lines, "1 \n");
        assert_contains(refusal_of("clique", scratch_write("g", text_join(lines, ""))), ":20002: ");
    }
}

int graph_format_tests(void) {
    GROUP(TEST(a_graph_reads_the_same_in_every_format), TEST(answers_are_in_the_files_ids),
          TEST(a_header_alone_takes_no_memory), TEST(long_files_keep_every_edge));
}
