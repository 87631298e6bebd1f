/* Maximum clique: the largest set of vertices that are all adjacent. Self-loops play no part. */
#include "clique/clique.h"
#include "graph/dimacs.h"

#include <stdlib.h>

static const hb_option options[] = {
    {"complement", HB_OPTION_FLAG, "no", 0, 1, "solve the graph's complement"},
    {0},
};

static void *read_graph(hb_reader *reader, const hb_options *settings, hb_instance *info) {
    hb_graph *graph = hb_dimacs_read(reader);
    if (graph && hb_option_value(settings, &options[0]) != 0) {
        hb_error error;
        hb_graph *complement = hb_graph_complement(graph, &error);
        if (!complement)
            hb_error_set(reader->error, error.code, "%s: %s", reader->path, error.message);
        hb_graph_free(graph);
        graph = complement;
    }
    if (!graph)
        return NULL;
    info->size = graph->vertices;
    snprintf(info->shape, sizeof info->shape, "%u vertices, %u edges", graph->vertices,
             graph->edges);
    return graph;
}

static void release_graph(void *data) {
    hb_graph_free(data);
}

static void digest_graph(const void *data, struct hb_digest *digest) {
    hb_graph_digest(data, digest);
}

static int by_number(const void *a, const void *b) {
    uint32_t u = *(const uint32_t *)a, v = *(const uint32_t *)b;
    return (u > v) - (u < v);
}

bool hb_clique_answer(hb_run *run, uint32_t *clique, uint32_t size, bool finished) {
    if (size)
        qsort(clique, size, sizeof *clique, by_number);
    hb_status status = finished                      ? HB_STATUS_OPTIMAL
                       : size >= hb_clique_goal(run) ? HB_STATUS_FEASIBLE
                                                     : HB_STATUS_TIMEOUT;
    return hb_run_answer(run, status, size, clique, size);
}

const hb_problem_descriptor hb_clique_problem = {
    .info = {.name = "clique",
             .summary = "maximum clique of a DIMACS graph (ASCII or .clq.b)",
             .size_unit = "vertices",
             .value_name = "clique size",
             .maximises = true},
    .options = options,
    .read = read_graph,
    .release = release_graph,
    .digest = digest_graph,
    .verify = hb_clique_verify,
};
