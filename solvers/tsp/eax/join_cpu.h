/* One thread's search for a subtour's cheapest join. Whether a neighbour is a candidate cannot be
 * predicted, so candidates are gathered without branches, and then weighed in a loop of their own.
 */
#ifndef HB_TSP_EAX_JOIN_CPU_H
#define HB_TSP_EAX_JOIN_CPU_H

#include "tsp/eax/join_cost.h"

/* Leaves the best in `search`. */
void hb_search_joins(hb_join_search *search, bool widely);

#endif
