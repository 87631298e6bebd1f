/* cuda-bnb's kernel with the colouring bound alone. Its lanes take nodes of up to 256 candidates.
 */
#include "base/portable.h"

#ifdef __CUDACC__

#include "clique/gpu/args.cuh"

namespace {

constexpr unsigned HB_LANE_WORDS = 8;
constexpr bool HB_PROPAGATES = false;

/* That many leave enough registers for the widest lanes. */
constexpr unsigned HB_WARPS_PER_MULTIPROCESSOR = 20;

#include "clique/gpu/kernel.cuh"

} // namespace

const hb_bnb_kernel hb_plain_kernel = {hb_search_with_warps, HB_LANE_VERTICES};

#endif
