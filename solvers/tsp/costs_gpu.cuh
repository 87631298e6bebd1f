/* Costs on the device. */
#ifndef HB_TSP_COSTS_GPU_CUH
#define HB_TSP_COSTS_GPU_CUH

#include "gpu/session.cuh"
#include "gpu/warp.cuh"
#include "tsp/costs.h"

static inline hb_costs hb_gpu_clone_costs(hb_gpu *gpu, hb_costs costs) {
    const size_t nodes = costs.count, side = costs.directed ? nodes / 2 : nodes;
    costs.points = hb_gpu_clone(gpu, costs.points, nodes);
    costs.table = hb_gpu_clone(gpu, costs.table, side * side);
    costs.fixed = hb_gpu_clone(gpu, costs.fixed, nodes);
    costs.neighbours = hb_gpu_clone(gpu, costs.neighbours, nodes * HB_NEIGHBOURS);
    costs.neighbour_costs = hb_gpu_clone(gpu, costs.neighbour_costs, nodes * HB_NEIGHBOURS);
    return costs;
}

/* Lets the compiler drop the code for the other kinds of distance. */
template <bool FLAT>
HB_DEVICE void hb_specialise(hb_costs &costs) {
    costs.flat = FLAT;
    if (FLAT) {
        costs.table = nullptr;
        costs.directed = false;
    }
}

#endif
