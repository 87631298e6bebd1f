#ifndef HB_TSP_GREEDY_H
#define HB_TSP_GREEDY_H

#include "tsp/search.h"

/* Offers the search a greedy tour. The costs must have their candidates. */
bool hb_offer_greedy_tour(hb_tour_search *search);

#endif
