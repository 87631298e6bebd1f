#include "report/published.h"

#include "report/speedup.h"
#include "support/index.h"

#include <math.h>

enum { EXPERIMENT, INSTANCE, VARIANT, MACHINE, MEAN, SOURCE, METRICS };

static const csv_column columns[] = {{"experiment", CSV_REQUIRED},
                                     {"instance", CSV_REQUIRED},
                                     {"variant", CSV_REQUIRED},
                                     {"machine", 0},
                                     {"mean_ms", CSV_REQUIRED | CSV_NUMBER},
                                     {"source", CSV_REQUIRED},
                                     {"metrics", 0}};

/* Behind the instance's other summaries. False if the experiment has none. */
static bool insert(experiment_results *gathered, summary figure) {
    EACH (each, gathered->summaries)
        if (same(each->instance, figure.instance)) {
            size_t place =
                (size_t)(results_instance_end(gathered, each) - gathered->summaries.items);
            figure.size = each->size;
            figure.asks = each->asks;
            EACH (other, gathered->summaries)
                if (same(other->variant, figure.variant))
                    figure.asks = other->asks;
            APPEND_KEPT(gathered->summaries, figure);
            summary *at = gathered->summaries.items + place;
            memmove(at + 1, at, (gathered->summaries.count - 1 - place) * sizeof *at);
            *at = figure;
            return true;
        }
    return false;
}

bool published_add(const char *path, results_list gathered, texts *sources) {
    records figures;
    text_index cited = {0};
    if (!records_read(path, columns, COUNT(columns), &figures))
        return false;
    EACH (figure, figures) {
        const char *const *field = figure->fields;
        double mean = text_to_number(field[MEAN]) / 1000;
        summary published = {.instance = field[INSTANCE],
                             .variant = field[VARIANT],
                             .machine = field[MACHINE],
                             .sweep = "",
                             .source = path,
                             .published = true,
                             .published_metrics = field[METRICS],
                             .status = HB_STATUS_OPTIMAL,
                             .seconds = {mean > 0, mean, NAN, NAN, NAN, NAN},
                             .best_known = "",
                             .reference = "",
                             .best_bound = "",
                             .solved.median = NAN,
                             .gain = NO_SPEEDUP};
        EACH (each, gathered)
            if ((mean > 0 || *field[METRICS]) && same(each->name, field[EXPERIMENT]) &&
                insert(each, published))
                index_add(&cited, field[SOURCE]);
    }
    EACH (source, cited.keys)
        APPEND(*sources, *source);
    return true;
}
