#include "graph/instance.h"

#include "core/options.h"
#include "graph/formats.h"

const hb_option hb_graph_options[] = {
    {"complement", HB_OPTION_FLAG, "no", 0, 1, "solve the graph's complement"},
    {0},
};

bool hb_graph_instance_read(hb_reader *reader, const hb_options *options,
                            hb_loaded_instance *instance) {
    hb_graph *graph = hb_graph_read(reader, &instance->ids);
    if (graph && hb_option_value(options, &hb_graph_options[0]) != 0) {
        hb_graph *complement = hb_graph_complement(graph, reader->error);
        hb_graph_free(graph);
        graph = complement;
    }
    if (!graph)
        return false;
    hb_instance *info = &instance->info;
    instance->data = graph;
    info->size = (size_t)graph->vertices + graph->omitted;
    snprintf(info->shape, sizeof info->shape, "%zu vertices, %u edges", info->size, graph->edges);
    return true;
}

void hb_graph_instance_release(void *data) {
    hb_graph_free(data);
}

void hb_graph_instance_digest(const void *data, struct hb_digest *digest) {
    hb_graph_digest(data, digest);
}
