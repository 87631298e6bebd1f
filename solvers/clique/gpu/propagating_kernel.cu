/* cuda-bnb's kernel for very dense graphs. Its lanes prune branches by unit propagation, and take
 * only 192 candidates, which leaves room for their colour classes. */
#include "base/portable.h"

#ifdef __CUDACC__

#include "clique/gpu/args.cuh"

namespace {

constexpr unsigned HB_LANE_WORDS = 8;
constexpr bool HB_PROPAGATES = true;

/* Shared memory allows no more. */
constexpr unsigned HB_WARPS_PER_MULTIPROCESSOR = 13;

#include "clique/gpu/kernel.cuh"

} // namespace

const hb_bnb_kernel hb_propagating_kernel = {hb_search_with_warps, HB_LANE_VERTICES, 1};

#endif
