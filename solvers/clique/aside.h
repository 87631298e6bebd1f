/* What a search for an answer does now and then beside its engine, on its own thread: it lowers the
 * bound that a timeout would report, and forecasts the end for the caller's progress reports. */
#ifndef HB_CLIQUE_ASIDE_H
#define HB_CLIQUE_ASIDE_H

#include "clique/tree/estimate.h"

typedef struct hb_aside {
    double bound_at, forecast_at; /* on the run's clock */
    bool bounded_for_limit;
    hb_error error; /* work on the side may fail without harm */
    hb_run run;     /* these three once there is a forecast */
    hb_estimator estimator;
    hb_clique_search stand_in; /* takes the cliques of the samples, so that they change no search */
    double forecast_seconds;   /* of the last forecast */
    uint64_t forecast_nodes;
} hb_aside;

void hb_aside_open(hb_aside *aside, hb_clique_search *search);
void hb_aside_close(hb_aside *aside);

/* Does what is due, and keeps asking the caller's token meanwhile. */
void hb_work_aside(hb_clique_search *search, hb_stop *stop);

#endif
