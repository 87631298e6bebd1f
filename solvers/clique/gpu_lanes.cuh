/* Nodes with few candidates, one to a lane. The warp renumbers the candidates of one node into W
 * words, and then loops over a stack: pop 32 nodes, let each lane colour its own in registers, and
 * push the children. Nodes near the top are of like depth and size, so most lanes stay busy. A node
 * with many branches is put off as a task, to be searched in a numbering of its own. */
#ifndef HB_CLIQUE_GPU_LANES_CUH
#define HB_CLIQUE_GPU_LANES_CUH

#include "clique/gpu_frames.cuh"
#include "clique/gpu_renumber.cuh"

template <unsigned W>
struct hb_lane_node {
    hb_bits<W> candidates, members;
};

/* A ring, so that the bottom can be given away. */
struct hb_lane_stack {
    uint4 *planes;
    unsigned entries, bottom, top;
};

template <unsigned W>
HB_DEVICE hb_lane_node<W> hb_load_node(const hb_lane_stack &stack, unsigned place) {
    auto both = hb_load_bits<2 * W>(stack.planes, stack.entries, (int)(place & (stack.entries - 1)));
    hb_lane_node<W> node;
    HB_EACH_WORD (w)
        node.candidates.word[w] = both.word[w], node.members.word[w] = both.word[W + w];
    return node;
}

template <unsigned W>
HB_DEVICE void hb_store_node(const hb_lane_stack &stack, unsigned place,
                             const hb_lane_node<W> &node) {
    hb_bits<2 * W> both;
    HB_EACH_WORD (w)
        both.word[w] = node.candidates.word[w], both.word[W + w] = node.members.word[w];
    hb_store_bits(stack.planes, stack.entries, place & (stack.entries - 1), both);
}

template <unsigned W>
HB_DEVICE hb_bits<W> hb_row_of(const hb_warp_cache *cache, const hb_member<W> &member) {
    return hb_load_bits<W>(cache->rows, HB_LANE_VERTICES, (int)member.place);
}

/* What `classes` greedy colours leave over. It is one flat loop, a vertex a turn, because lanes
 * would diverge in nested ones. Once nothing is left, each turn merely ends an empty class. */
template <unsigned W>
HB_DEVICE hb_bits<W> hb_peel_colours(const hb_warp_cache *cache, hb_bits<W> uncoloured,
                                     unsigned classes) {
    const uint32_t one = hb_hidden_one();
    hb_bits<W> open = uncoloured;
    while (classes) {
        hb_member<W> first = hb_highest_of(open, one);
        hb_bits<W> row = hb_row_of(cache, first);
        hb_add_member(uncoloured, first, -one);
        uint32_t any = 0;
        HB_EACH_WORD (w)
            any |= open.word[w] &= ~row.word[w];
        HB_EACH_WORD (w)
            hb_multiply_if(!any, open.word[w], uncoloured.word[w], one);
        hb_add_product_if(!any, classes, one, ~0U);
    }
    return uncoloured;
}

/* Writes out members, which all lanes agree on, in the part's numbering. */
template <unsigned W>
HB_DEVICE void hb_list_members(const hb_warp &warp, const hb_bits<W> &members, uint32_t *to) {
    HB_EACH_WORD (w) {
        if (members.word[w] >> hb_lane() & 1)
            to[hb_rank_in(members.word[w])] = warp.cache->vertices[32 * w + hb_lane()];
        to += hb_count_bits(members.word[w]);
    }
}

template <unsigned W>
HB_DEVICE void hb_write_task(const hb_gpu_search &search, const hb_warp &warp,
                             const hb_lane_node<W> &node, uint32_t *task) {
    uint32_t *candidates = task + HB_TASK_HEAD, *path = candidates + search.words;
    hb_write_head(warp, warp.depth + hb_count_members(node.members), task);
    for (unsigned w = hb_lane(); w < search.words; w += 32)
        candidates[w] = 0;
    __syncwarp();
    HB_EACH_WORD (w) {
        if (node.candidates.word[w] >> hb_lane() & 1) {
            unsigned v = warp.cache->vertices[32 * w + hb_lane()];
            atomicOr(&candidates[v / 32], 1U << v % 32);
        }
    }
    hb_copy_path(warp, warp.depth, path);
    hb_list_members(warp, node.members, path + warp.depth);
}

/* Gives away the largest piece of work in sight, if there is one to spare. */
template <unsigned W>
HB_DEVICE bool hb_give_work(const hb_gpu_search &search, hb_warp &warp, hb_lane_stack &stack) {
    if (hb_give_branch(search, warp, warp.frames_end) || hb_give_put_off(search, warp))
        return true;
    unsigned ticket;
    if (stack.top - stack.bottom > search.tune[3] && hb_reserve_gift(search, warp, ticket)) {
        hb_write_task(search, warp, hb_load_node<W>(stack, stack.bottom++),
                      hb_queue_slot(search.queue, ticket));
        hb_queue_publish(search.queue, ticket);
    }
    return false;
}

/* Puts off the nodes that are worth a numbering of their own, and clears their branches. */
template <unsigned W>
HB_DEVICE void hb_put_off_large(const hb_gpu_search &search, hb_warp &warp,
                                const hb_lane_node<W> &node, unsigned depth, hb_bits<W> &branches) {
    constexpr unsigned NARROWER = 32 * (W > 4 ? W - 2 : W > 2 ? W - 1 : 0);
    unsigned enough = hb_count_members(node.candidates) <= NARROWER ? search.branches_to_narrow
                                                                    : search.branches_to_sort;
    unsigned large = hb_ballot(depth > warp.depth && hb_count_members(branches) >= enough);
    for (; large && warp.put_off_top - warp.put_off_bottom < HB_PUT_OFF_TASKS; large &= large - 1) {
        unsigned lane = hb_lowest_bit(large);
        hb_write_task<W>(
            search, warp,
            {hb_bits_from_lane(node.candidates, lane), hb_bits_from_lane(node.members, lane)},
            hb_put_off_at(search, warp, warp.put_off_top++));
        if (hb_lane() == lane)
            branches = {};
    }
}

/* Pushes each lane's children. Where they would crowd the stack, a lane pushes only its last
 * `quota`, above what remains of its node, which is itself a node and loses nothing. */
template <unsigned W>
HB_DEVICE void hb_push_children(const hb_warp &warp, hb_lane_stack &stack, hb_lane_node<W> node,
                                hb_bits<W> branches, unsigned room) {
    unsigned count = hb_count_members(branches), through_mine = hb_warp_running_sum(count);
    const uint32_t one = hb_hidden_one();
    bool split = false;
    if (hb_from_lane(through_mine, 31) > room / 2) {
        unsigned quota = max(room / 128, 1U);
        for (split = count > quota; count > quota; count--)
            hb_add_member(branches, hb_highest_of(branches, one), -one);
        through_mine = hb_warp_running_sum(count + split);
    }
    unsigned place = stack.top + through_mine - count;
    stack.top += hb_from_lane(through_mine, 31);
    HB_EACH_WORD (w)
        node.candidates.word[w] ^= branches.word[w];
    if (split)
        hb_store_node(stack, place - 1, node);
    for (; count; count--) {
        hb_member<W> branch = hb_highest_of(branches, one);
        hb_bits<W> row = hb_row_of(warp.cache, branch);
        hb_lane_node<W> child = node;
        HB_EACH_WORD (w)
            child.candidates.word[w] &= row.word[w];
        hb_add_member(child.members, branch, one);
        hb_add_member(node.candidates, branch, one);
        hb_add_member(branches, branch, -one);
        hb_store_node(stack, place++, child);
    }
}

/* Pops up to 32 nodes, and pushes their children.
 *
 * The last HB_LANE_VERTICES entries are a reserve. Near it one node is popped at a time, and leaves
 * at most its remainder and one child. That adds one entry for each level of depth, so the stack
 * cannot overflow. */
template <unsigned W>
HB_DEVICE void hb_lane_round(const hb_gpu_search &search, hb_warp &warp, hb_lane_stack &stack) {
    unsigned size = stack.top - stack.bottom, limit = stack.entries - HB_LANE_VERTICES - 1;
    bool crowded = size + 32 > limit;
    unsigned popped = crowded ? 1 : min(size, 32U);
    stack.top -= popped;
    warp.nodes += popped;
    hb_lane_node<W> node = {};
    if (hb_lane() < popped)
        node = hb_load_node<W>(stack, stack.top + hb_lane());
    unsigned depth = warp.depth + hb_count_members(node.members);
    if (hb_ballot(depth > warp.best)) {
        unsigned deepest = hb_warp_max(depth), lane = hb_lowest_bit(hb_ballot(depth == deepest));
        if (uint32_t *path = hb_claim_best(search, warp, deepest)) {
            hb_list_members(warp, hb_bits_from_lane(node.members, lane), path + warp.depth);
            hb_publish_best(search, warp, deepest);
        }
    }
    hb_bits<W> branches =
        hb_peel_colours(warp.cache, node.candidates, hb_lane() < popped ? warp.best - depth : 0);
    __syncwarp();
    hb_put_off_large(search, warp, node, depth, branches);
    hb_push_children(warp, stack, node, branches, crowded ? 0 : limit - (size - popped));
    __syncwarp();
}

/* Searches below the node in hand, whose `count` candidates are listed in the cache and are also at
 * `set`. Unless they are to be sorted, `branches` may give its branches. */
template <unsigned W>
HB_DEVICE void hb_search_in_lanes(const hb_gpu_search &search, hb_warp &warp, const uint32_t *set,
                                  const uint32_t *branches, unsigned count) {
    if (!branches && search.sorts)
        hb_sort_candidates<W>(search, warp, set, count);
    hb_build_rows<W>(search, warp, count);
    hb_lane_stack stack = {search.stacks +
                               (size_t)warp.index * search.stack_entries * HB_LANE_NODE_QUADS,
                           search.stack_entries, 0, 0};
    hb_lane_node<W> root = {};
    HB_EACH_WORD (w)
        root.candidates.word[w] = hb_ballot(32 * w + hb_lane() < count);
    hb_bits<W> own = {};
    if (branches) {
        const hb_columns<W> columns = hb_own_columns<W>(warp.cache, count, branches);
        HB_EACH_WORD (w)
            own.word[w] = hb_ballot((*columns.words[w] & columns.bits.word[w]) != 0);
    } else {
        own = hb_peel_colours(warp.cache, root.candidates, warp.best - warp.depth);
    }
    if (hb_lane())
        own = {};
    hb_push_children(warp, stack, root, own, stack.entries - HB_LANE_VERTICES - 1);
    __syncwarp();
    while (stack.top != stack.bottom && !warp.stopped) {
        /* Loaded before the round and used after it, so that nobody waits for it. */
        hb_signals loaded = hb_queue_signals(search.queue);
        hb_lane_round<W>(search, warp, stack);
        hb_check_in(search, warp);
        /* By now the hunger may be old news, and every warp would feed it. */
        if (hb_heed(warp, loaded))
            while (hb_heed(warp, hb_queue_signals(search.queue)) &&
                   hb_give_work<W>(search, warp, stack)) {
            }
    }
}

#endif
