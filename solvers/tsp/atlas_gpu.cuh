/* An atlas on the device. */
#ifndef HB_TSP_ATLAS_GPU_CUH
#define HB_TSP_ATLAS_GPU_CUH

#include "core/warp.cuh"
#include "gpu/session.cuh"
#include "tsp/atlas.h"

static inline hb_atlas hb_gpu_clone_atlas(hb_gpu *gpu, hb_atlas atlas) {
    const size_t nodes = atlas.count, side = atlas.directed ? nodes / 2 : nodes;
    atlas.places = hb_gpu_clone(gpu, atlas.places, nodes);
    atlas.table = hb_gpu_clone(gpu, atlas.table, side * side);
    atlas.neighbours = hb_gpu_clone(gpu, atlas.neighbours, nodes * HB_NEIGHBOURS);
    atlas.neighbour_costs = hb_gpu_clone(gpu, atlas.neighbour_costs, nodes * HB_NEIGHBOURS);
    return atlas;
}

/* Lets the compiler drop the code for the other kinds of distance. */
template <bool FLAT>
HB_DEVICE void hb_specialise(hb_atlas &atlas) {
    atlas.flat = FLAT;
    if (FLAT) {
        atlas.table = nullptr;
        atlas.directed = false;
    }
}

#endif
