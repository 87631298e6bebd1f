/* One round of the lanes: pop up to 32 nodes, let each lane colour its own in registers, and push
 * the children. Its steps are compiled for each width. They must stay short, or warps
 * of different widths evict each other from the instruction cache. */
#ifndef HB_CLIQUE_GPU_ROUND_CUH
#define HB_CLIQUE_GPU_ROUND_CUH

#include "clique/gpu/colouring.cuh"

template <unsigned W>
struct hb_lane_node {
    hb_bits<W> candidates, members;
};

/* A ring, so that the bottom can be given away. Behind it is a place aside for each lane. */
struct hb_lane_stack {
    uint4 *planes;
    unsigned width, bottom, top;
};

HB_DEVICE unsigned hb_ring_place(const hb_bnb_args &args, unsigned height) {
    return height & (args.stack_entries - 1);
}

/* The last HB_LANE_VERTICES entries are a reserve. Near it one node is popped at a time, and leaves
 * at most its remainder and one child. That adds one entry for each level of depth, so the stack
 * cannot overflow. */
HB_DEVICE unsigned hb_stack_limit(const hb_bnb_args &args) {
    return args.stack_entries - HB_LANE_VERTICES - 1;
}

template <unsigned W>
HB_DEVICE hb_lane_node<W> hb_load_node(const hb_bnb_args &args, const hb_lane_stack &stack,
                                       unsigned place) {
    auto both = hb_load_bits<2 * W>(stack.planes, hb_stack_stride(args), place);
    hb_lane_node<W> node;
    HB_EACH_WORD (w)
        node.candidates.word[w] = both.word[w], node.members.word[w] = both.word[W + w];
    return node;
}

template <unsigned W>
HB_DEVICE void hb_store_node(const hb_bnb_args &args, const hb_lane_stack &stack, unsigned place,
                             const hb_lane_node<W> &node) {
    hb_bits<2 * W> both;
    HB_EACH_WORD (w)
        both.word[w] = node.candidates.word[w], both.word[W + w] = node.members.word[w];
    hb_store_bits(stack.planes, hb_stack_stride(args), place, both);
}

/* Pushes each lane's children. Where they would crowd the stack, a lane pushes only its last
 * `quota`, above what remains of its node, which is itself a node and loses nothing. */
template <unsigned W>
HB_DEVICE void hb_push_children(const hb_bnb_args &args, const hb_warp &warp, hb_lane_stack &stack,
                                hb_lane_node<W> node, hb_bits<W> branches, unsigned count,
                                unsigned room, uint32_t one) {
    unsigned total = hb_warp_sum(count);
    if (!total)
        return;
    unsigned quota = total > room / 2 ? max(room / 128, 1U) : total;
    bool split = count > quota;
#pragma unroll 1
    for (; count > quota; count--)
        hb_add_member(branches, hb_highest_of(branches, one), -one);
    unsigned through_mine = hb_warp_running_sum(count + split);
    unsigned height = stack.top + through_mine - count;
    stack.top += hb_from_lane(through_mine, 31);
    HB_EACH_WORD (w)
        node.candidates.word[w] ^= branches.word[w];
    if (split)
        hb_store_node(args, stack, hb_ring_place(args, height - 1), node);
#pragma unroll 1
    for (; count; count--) {
        hb_member<W> branch = hb_highest_of(branches, one);
        hb_bits<W> row = hb_row_of(warp, branch);
        hb_lane_node<W> child = node;
        HB_EACH_WORD (w)
            child.candidates.word[w] &= row.word[w];
        hb_add_member(child.members, branch, one);
        hb_add_member(node.candidates, branch, one);
        hb_add_member(branches, branch, -one);
        hb_store_node(args, stack, hb_ring_place(args, height++), child);
    }
}

template <unsigned W>
HB_DEVICE bool hb_worth_renumbering(const hb_bnb_args &args, const hb_warp &warp,
                                    hb_bits<W> candidates, unsigned count,
                                    const hb_bits<W> &branches, unsigned branch_count,
                                    unsigned classes, uint32_t one) {
    /* With fewer branches the estimate is not worth making. */
    constexpr unsigned FEW_BRANCHES = 12, NARROWER = 32 * (W > 8   ? 8
                                                           : W > 4 ? W - 2
                                                           : W > 2 ? W - 1
                                                                   : 0);
    if (branch_count < FEW_BRANCHES || (!args.sorts && count > NARROWER))
        return false;
    hb_bits<W> row = hb_row_of(warp, hb_highest_of(branches, one));
    HB_EACH_WORD (w)
        candidates.word[w] &= row.word[w];
    return hb_estimate_subtree(count, branch_count, classes, hb_count_members(candidates)) >=
           args.subtree_to_defer;
}

/* The lanes whose nodes a round has set aside for the whole warp to deal with. */
struct hb_set_aside {
    unsigned to_defer; /* not branched on */
    unsigned best;     /* a clique larger than the warp knew of */
};

/* A round's nodes at the greatest width, between the steps that are compiled for each. */
struct hb_round {
    hb_lane_node<HB_LANE_WORDS> node;
    hb_bits<HB_LANE_WORDS> branches;
    unsigned depth, count, room;
    bool is_best;
};

template <unsigned W>
HB_DEVICE void hb_pop_nodes(const hb_bnb_args &args, const hb_warp &warp,
                            const hb_lane_stack &stack, unsigned popped, hb_round &round) {
    hb_lane_node<W> node = {};
    if (hb_lane() < popped)
        node = hb_load_node<W>(args, stack, hb_ring_place(args, stack.top + hb_lane()));
    round.depth = warp.depth + hb_count_members(node.members);
    round.count = hb_count_members(node.candidates);
    round.node = {hb_resized<HB_LANE_WORDS>(node.candidates),
                  hb_resized<HB_LANE_WORDS>(node.members)};
}

template <unsigned W>
HB_DEVICE hb_set_aside hb_branch_nodes(const hb_bnb_args &args, const hb_warp &warp,
                                       hb_lane_stack &stack, const hb_round &round, uint32_t one) {
    const hb_lane_node<W> node = {hb_resized<W>(round.node.candidates),
                                  hb_resized<W>(round.node.members)};
    const hb_bits<W> branches = hb_resized<W>(round.branches);
    unsigned branch_count = hb_count_members(branches);
    bool large = round.depth > warp.depth &&
                 hb_worth_renumbering(args, warp, node.candidates, round.count, branches,
                                      branch_count, warp.best - round.depth, one);
    unsigned vacancies = HB_DEFERRED_TASKS - (warp.deferred_top - warp.deferred_bottom);
    large = hb_rank_in(hb_ballot(large)) < vacancies && large;
    __syncwarp();
    if (large || round.is_best)
        hb_store_node(args, stack, args.stack_entries + hb_lane(), node);
    hb_push_children(args, warp, stack, node, branches, large ? 0 : branch_count, round.room, one);
    __syncwarp();
    return {hb_ballot(large), hb_ballot(round.is_best)};
}

/* Calls a function template at the stack's width, which is one of hb_lane_width's. */
#define HB_AT_WIDTH(width, function, ...)                                                          \
    ((width) == 2                         ? function<2>(__VA_ARGS__)                               \
     : (width) == 3                       ? function<3>(__VA_ARGS__)                               \
     : (width) == 4                       ? function<4>(__VA_ARGS__)                               \
     : (width) == 6 || HB_LANE_WORDS == 6 ? function<6>(__VA_ARGS__)                               \
     : (width) == 8 || HB_LANE_WORDS == 8 ? function<HB_MIN(HB_LANE_WORDS, 8)>(__VA_ARGS__)        \
                                          : function<HB_LANE_WORDS>(__VA_ARGS__))

HB_DEVICE unsigned hb_room_on(const hb_bnb_args &args, const hb_lane_stack &stack) {
    return hb_stack_limit(args) - min(stack.top - stack.bottom, hb_stack_limit(args));
}

HB_DEVICE hb_set_aside hb_lane_round(const hb_bnb_args &args, hb_warp &warp, hb_lane_stack &stack) {
    const uint32_t one = hb_opaque_one();
    const unsigned popped = hb_room_on(args, stack) < 32 ? 1 : min(stack.top - stack.bottom, 32U);
    stack.top -= popped;
    warp.nodes += popped;
    hb_round round;
    HB_AT_WIDTH(stack.width, hb_pop_nodes, args, warp, stack, popped, round);
    const unsigned best = max(warp.best, hb_warp_max(round.depth));
    round.is_best = round.depth == best && best > warp.best;
    warp.best = best;
    round.branches = hb_colour_lane(warp, stack.width, round.node.candidates, round.count,
                                    best - round.depth, one);
    if (HB_PROPAGATES) {
        hb_prune_lanes(args, warp, best - round.depth, round.branches, one);
        /* Loading the nodes again leaves their registers to the pruning. */
        HB_AT_WIDTH(stack.width, hb_pop_nodes, args, warp, stack, popped, round);
    }
    round.room = hb_room_on(args, stack);
    return HB_AT_WIDTH(stack.width, hb_branch_nodes, args, warp, stack, round, one);
}

#endif
