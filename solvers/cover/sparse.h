/* The exact search of a sparse component, on all the run's threads. */
#ifndef HB_COVER_SPARSE_H
#define HB_COVER_SPARSE_H

#include "cover/campaign.h"

bool hb_solve_sparse_piece(hb_campaign *campaign);

#endif
