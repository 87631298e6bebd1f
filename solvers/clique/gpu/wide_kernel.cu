/* cuda-bnb's propagating kernel for graphs whose search ends at large nodes. Its lanes take up to
 * 384 candidates. With narrower ones it would renumber for a handful of nodes at a time there. */
#include "base/portable.h"

#ifdef __CUDACC__

#include "clique/gpu/args.cuh"

namespace {

constexpr unsigned HB_LANE_WORDS = 12;
constexpr bool HB_PROPAGATES = true;

/* Shared memory allows no more. */
constexpr unsigned HB_WARPS_PER_MULTIPROCESSOR = 11;

#include "clique/gpu/kernel.cuh"

} // namespace

const hb_bnb_kernel hb_wide_kernel = {hb_search_with_warps, HB_LANE_VERTICES};

#endif
