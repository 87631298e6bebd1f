/* The search below kernel.cuh's nodes with few candidates, with a node in each lane. The warp
 * renumbers the candidates of one node, and then runs rounds on a stack (round.cuh). Nodes near the
 * top are of like depth and size, so most lanes stay busy. A node with a large subtree is deferred
 * as a task, to be searched in a numbering of its own.
 *
 * Between rounds the warp handles one node at a time, with word w in lane w. */
#ifndef HB_CLIQUE_GPU_LANE_SEARCH_CUH
#define HB_CLIQUE_GPU_LANE_SEARCH_CUH

#include "clique/gpu/frames.cuh"
#include "clique/gpu/renumber.cuh"
#include "clique/gpu/round.cuh"

/* The candidates' words come first, then the members'. */
HB_DEVICE uint32_t &hb_own_word(const hb_bnb_args &args, const hb_lane_stack &stack,
                                unsigned place) {
    return hb_word_of(stack.planes, hb_stack_stride(args), 2 * stack.width, place, hb_lane());
}

/* Writes out a node in the subproblem's numbering: its members behind the warp's path, and its
 * candidates unless that is NULL. Returns its depth. */
HB_DEVICE unsigned hb_unpack(const hb_bnb_args &args, const hb_warp &warp,
                             const hb_lane_stack &stack, unsigned place, uint32_t *candidates,
                             uint32_t *path) {
    uint32_t own = hb_lane() < 2 * stack.width ? hb_own_word(args, stack, place) : 0;
    hb_copy_path(warp, warp.depth, path);
    HB_EACH_OWN (w, candidates ? args.words : 0)
        candidates[w] = 0;
    __syncwarp();
    unsigned depth = warp.depth;
#pragma unroll 1
    for (unsigned w = 0; w < stack.width; w++) {
        uint32_t others = hb_from_lane(own, w), members = hb_from_lane(own, stack.width + w);
        unsigned v = warp.cache->vertices[32 * w + hb_lane()];
        if (candidates && others >> hb_lane() & 1)
            atomicOr(&candidates[v / 32], 1U << v % 32);
        if (members >> hb_lane() & 1)
            path[depth + hb_rank_in(members)] = v;
        depth += hb_count_bits(members);
    }
    return depth;
}

HB_DEVICE void hb_write_task(const hb_bnb_args &args, const hb_warp &warp,
                             const hb_lane_stack &stack, unsigned place, uint32_t *task) {
    uint32_t *candidates = task + HB_TASK_HEAD;
    hb_write_head(warp, hb_unpack(args, warp, stack, place, candidates, candidates + args.words),
                  task);
    __syncwarp();
}

/* Gives away the largest piece of work in sight. Returns whether there may be more to spare. */
HB_DEVICE bool hb_donate_work(const hb_bnb_args &args, hb_warp &warp, hb_lane_stack &stack) {
    if (hb_donate_branch(args, warp, warp.frames_end) || hb_donate_deferred(args, warp))
        return true;
    unsigned ticket;
    if (stack.top - stack.bottom > 32 && hb_reserve_slot(args, warp, ticket)) {
        hb_write_task(args, warp, stack, hb_ring_place(args, stack.bottom++),
                      hb_queue_slot(args.queue, ticket));
        hb_queue_publish(args.queue, ticket);
        /* A round with propagation is so long that idle warps should not wait for the next. */
        return HB_PROPAGATES;
    }
    return false;
}

HB_DEVICE void hb_handle_set_aside(const hb_bnb_args &args, hb_warp &warp,
                                   const hb_lane_stack &stack, hb_set_aside aside) {
    if (uint32_t *clique = aside.best ? hb_claim_best(args, warp, warp.best) : nullptr) {
        hb_unpack(args, warp, stack, args.stack_entries + hb_lowest_bit(aside.best), nullptr,
                  clique);
        hb_publish_best(args, warp, warp.best);
    }
#pragma unroll 1
    for (unsigned lanes = aside.to_defer; lanes; lanes &= lanes - 1)
        hb_write_task(args, warp, stack, args.stack_entries + hb_lowest_bit(lanes),
                      hb_deferred_at(args, warp, warp.deferred_top++));
}

/* Even the smallest stack holds them all, and a reserve for the levels below. */
HB_DEVICE void hb_push_roots_children(const hb_bnb_args &args, const hb_warp &warp,
                                      hb_lane_stack &stack, unsigned count, uint32_t branches) {
    const unsigned width = stack.width, w = min(hb_lane(), width - 1);
    uint32_t candidates = hb_filled_word(hb_lane(), count) ^ branches;
#pragma unroll 1
    for (int v; (v = hb_last_of(branches)) >= 0; stack.top++) {
        uint32_t word =
            (candidates & hb_cached_word(warp, (unsigned)v, w)) | hb_own_bit(hb_lane() - width, v);
        if (hb_lane() < 2 * width)
            hb_own_word(args, stack, stack.top) = word;
        candidates |= hb_own_bit(hb_lane(), v);
        branches ^= hb_own_bit(hb_lane(), v);
    }
    __syncwarp();
}

/* Searches below the node in hand, whose `count` candidates have been renumbered. */
HB_DEVICE void hb_search_in_lanes(const hb_bnb_args &args, hb_warp &warp, unsigned count,
                                  uint32_t branches) {
    hb_lane_stack stack = {args.stacks + warp.index * hb_lane_node_quads(HB_LANE_VERTICES) *
                                             hb_stack_stride(args),
                           hb_lane_width(count), 0, 0};
    __syncwarp();
    if (HB_PROPAGATES)
        branches = hb_prune_branches(args, warp, hb_load_classes(warp, 0, warp.best - warp.depth),
                                     branches, hb_opaque_one());
    hb_push_roots_children(args, warp, stack, count, branches);
    while (stack.top != stack.bottom && !warp.stopped) {
        /* Loaded before the round and used after it, so that nobody waits for it. */
        hb_signals loaded = hb_queue_signals(args.queue);
        hb_handle_set_aside(args, warp, stack, hb_lane_round(args, warp, stack));
        hb_poll_host(args, warp);
        /* By now the demand may be old news, and every warp would feed it. */
        if (hb_read_signals(warp, loaded))
            while (hb_read_signals(warp, hb_queue_signals(args.queue)) &&
                   hb_donate_work(args, warp, stack)) {
            }
    }
}

#endif
