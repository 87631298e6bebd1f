/* Nodes with few candidates, one to a lane. The warp renumbers the candidates of one node into W
 * words and builds their adjacency in shared memory. It then loops over a stack: pop 32 nodes, let
 * each lane colour its own in registers, and push the children. Nodes near the top are of like
 * depth and size, so most lanes stay busy. */
#ifndef HB_CLIQUE_GPU_LANES_CUH
#define HB_CLIQUE_GPU_LANES_CUH

#include "clique/gpu_frames.cuh"

/* Every loop over W is unrolled, which is what keeps these words in registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): w is a name being declared */
#define HB_EACH_WORD(w) _Pragma("unroll") for (unsigned w = 0; (w) < W; (w)++)

template <unsigned W>
struct hb_bits {
    uint32_t word[W];
};

template <unsigned W>
struct hb_lane_node {
    hb_bits<W> candidates, members;
};

/* A ring, so that the bottom can be given away. Each 16 bytes of a node lie in a plane of their
 * own, so that popping 32 neighbours is a coalesced load. */
struct hb_lane_stack {
    uint4 *planes;
    unsigned entries, bottom, top;
};

template <unsigned W>
HB_DEVICE hb_bits<W> hb_load_bits(const uint4 *first, unsigned stride) {
    hb_bits<W> bits;
#pragma unroll
    for (unsigned w = 0; w < W; w += 4) {
        uint4 quad = first[w / 4 * stride];
        bits.word[w] = quad.x, bits.word[w + 1] = quad.y;
        bits.word[w + 2] = quad.z, bits.word[w + 3] = quad.w;
    }
    return bits;
}

template <unsigned W>
HB_DEVICE void hb_store_bits(uint4 *first, unsigned stride, const hb_bits<W> &bits) {
#pragma unroll
    for (unsigned w = 0; w < W; w += 4)
        first[w / 4 * stride] =
            make_uint4(bits.word[w], bits.word[w + 1], bits.word[w + 2], bits.word[w + 3]);
}

template <unsigned W>
HB_DEVICE hb_lane_node<W> hb_load_node(const hb_lane_stack &stack, unsigned place) {
    const uint4 *first = stack.planes + (place & (stack.entries - 1));
    return {hb_load_bits<W>(first, stack.entries),
            hb_load_bits<W>(first + W / 4 * stack.entries, stack.entries)};
}

template <unsigned W>
HB_DEVICE void hb_store_node(const hb_lane_stack &stack, unsigned place,
                             const hb_lane_node<W> &node) {
    uint4 *first = stack.planes + (place & (stack.entries - 1));
    hb_store_bits(first, stack.entries, node.candidates);
    hb_store_bits(first + W / 4 * stack.entries, stack.entries, node.members);
}

template <unsigned W>
HB_DEVICE unsigned hb_count_members(const hb_bits<W> &bits) {
    unsigned count = 0;
    HB_EACH_WORD (w)
        count += hb_count_bits(bits.word[w]);
    return count;
}

/* The set as one number, less 1. Its AND with the set drops the lowest member, without a branch. */
HB_DEVICE hb_bits<4> hb_decrement(const hb_bits<4> &bits) {
    hb_bits<4> less;
    asm("sub.cc.u32 %0, %4, 1; subc.cc.u32 %1, %5, 0; subc.cc.u32 %2, %6, 0; subc.u32 %3, %7, 0;"
        : "=&r"(less.word[0]), "=&r"(less.word[1]), "=&r"(less.word[2]), "=&r"(less.word[3])
        : "r"(bits.word[0]), "r"(bits.word[1]), "r"(bits.word[2]), "r"(bits.word[3]));
    return less;
}

HB_DEVICE hb_bits<8> hb_decrement(const hb_bits<8> &bits) {
    hb_bits<8> less;
    asm("sub.cc.u32 %0, %8, 1; subc.cc.u32 %1, %9, 0; subc.cc.u32 %2, %10, 0;"
        "subc.cc.u32 %3, %11, 0; subc.cc.u32 %4, %12, 0; subc.cc.u32 %5, %13, 0;"
        "subc.cc.u32 %6, %14, 0; subc.u32 %7, %15, 0;"
        : "=&r"(less.word[0]), "=&r"(less.word[1]), "=&r"(less.word[2]), "=&r"(less.word[3]),
          "=&r"(less.word[4]), "=&r"(less.word[5]), "=&r"(less.word[6]), "=&r"(less.word[7])
        : "r"(bits.word[0]), "r"(bits.word[1]), "r"(bits.word[2]), "r"(bits.word[3]),
          "r"(bits.word[4]), "r"(bits.word[5]), "r"(bits.word[6]), "r"(bits.word[7]));
    return less;
}

/* The row of the set's lowest member; for an empty set, some row that is safe to read. */
template <unsigned W>
HB_DEVICE hb_bits<W> hb_row_of_lowest(const hb_warp_cache *cache, const hb_bits<W> &bits) {
    uint32_t word = bits.word[W - 1];
    unsigned base = 32 * (W - 1);
#pragma unroll
    for (unsigned w = W - 1; w-- > 0;) {
        base = bits.word[w] ? 32 * w : base;
        word = bits.word[w] ? bits.word[w] : word;
    }
    return hb_load_bits<W>(&cache->rows[0][base + hb_lowest_bit(word)], HB_LANE_VERTICES);
}

/* What `classes` greedy colours leave over. It is one flat loop, a vertex a turn, because lanes
 * would diverge in nested ones. Once nothing is left, each turn merely ends an empty class. */
template <unsigned W>
HB_DEVICE hb_bits<W> hb_peel_colours(const hb_warp_cache *cache, hb_bits<W> uncoloured,
                                     unsigned classes) {
    hb_bits<W> open = uncoloured;
    while (classes) {
        hb_bits<W> row = hb_row_of_lowest(cache, open), less = hb_decrement(open);
        uint32_t any = 0;
        HB_EACH_WORD (w) {
            uncoloured.word[w] ^= open.word[w] & ~less.word[w];
            open.word[w] &= ~row.word[w];
            any |= open.word[w];
        }
        HB_EACH_WORD (w)
            open.word[w] = any ? open.word[w] : uncoloured.word[w];
        classes -= any == 0;
    }
    return uncoloured;
}

/* Lists the frame's `count` candidates in the cache, and builds their rows, a ballot a word. */
template <unsigned W>
HB_DEVICE void hb_renumber(const hb_gpu_search &search, hb_warp_cache *cache, const uint32_t *frame,
                           unsigned count) {
    __syncwarp();
    for (unsigned first = 0, listed = 0; first < search.words; first += 32) {
        unsigned mine = first + hb_lane();
        uint32_t bits = mine < search.words ? frame[mine] : 0;
        unsigned through_mine = listed + hb_warp_running_sum(hb_count_bits(bits));
        for (unsigned place = through_mine - hb_count_bits(bits); bits; bits &= bits - 1)
            cache->vertices[place++] = (uint16_t)(32 * mine + hb_lowest_bit(bits));
        listed = hb_from_lane(through_mine, 31);
    }
    __syncwarp();
    hb_bits<W> column_word, column_bit;
    HB_EACH_WORD (w) {
        bool present = 32 * w + hb_lane() < count;
        unsigned v = present ? cache->vertices[32 * w + hb_lane()] : 0;
        column_word.word[w] = v / 32;
        column_bit.word[w] = present ? 1U << v % 32 : 0;
    }
    /* Four rows at a time, so that their loads are in flight together. */
    for (unsigned first = 0; first < count; first += 4) {
        hb_bits<W> rows[4];
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t *row =
                search.matrix + (unsigned)cache->vertices[min(first + i, count - 1)] * search.words;
            HB_EACH_WORD (w)
                rows[i].word[w] = __ldg(row + column_word.word[w]);
        }
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            HB_EACH_WORD (w)
                rows[i].word[w] = hb_ballot((rows[i].word[w] & column_bit.word[w]) != 0);
            if (hb_lane() == 0)
                hb_store_bits(&cache->rows[0][first + i], HB_LANE_VERTICES, rows[i]);
        }
    }
    __syncwarp();
}

/* Writes out one lane's members in the graph's numbering. */
template <unsigned W>
HB_DEVICE void hb_list_members(const hb_warp &warp, const hb_bits<W> &members, unsigned lane,
                               uint32_t *to) {
    HB_EACH_WORD (w) {
        uint32_t word = hb_from_lane(members.word[w], lane);
        if (word >> hb_lane() & 1)
            to[hb_rank_in(word)] = warp.cache->vertices[32 * w + hb_lane()];
        to += hb_count_bits(word);
    }
}

/* Gives away the bottom of the stack, which is its shallowest node. */
template <unsigned W>
HB_DEVICE void hb_give_node(const hb_gpu_search &search, hb_warp &warp, hb_lane_stack &stack) {
    unsigned ticket;
    if (!hb_queue_reserve(search.queue, warp.stop, ticket)) {
        warp.stopped = true;
        return;
    }
    hb_lane_node<W> node = hb_load_node<W>(stack, stack.bottom++);
    uint32_t *task = hb_queue_slot(search.queue, ticket), *path = task + 1 + search.words;
    for (unsigned w = hb_lane(); w <= search.words; w += 32)
        task[w] = w ? 0 : warp.depth + hb_count_members(node.members);
    __syncwarp();
    HB_EACH_WORD (w) {
        if (node.candidates.word[w] >> hb_lane() & 1) {
            unsigned v = warp.cache->vertices[32 * w + hb_lane()];
            atomicOr(&task[1 + v / 32], 1U << v % 32);
        }
    }
    hb_copy_path(warp, warp.depth, path);
    hb_list_members(warp, node.members, 0, path + warp.depth);
    hb_queue_publish(search.queue, ticket);
}

/* Pushes each lane's children. Where they would crowd the stack, a lane pushes only its highest
 * `quota`, above what remains of its node, which is itself a node and loses nothing. */
template <unsigned W>
HB_DEVICE void hb_push_children(const hb_warp &warp, hb_lane_stack &stack, hb_lane_node<W> node,
                                hb_bits<W> branches, unsigned room) {
    unsigned count = hb_count_members(branches), through_mine = hb_warp_running_sum(count);
    bool split = false;
    if (hb_from_lane(through_mine, 31) > room / 2) {
        unsigned quota = max(room / 128, 1U);
        for (split = count > quota; count > quota; count--) {
            hb_bits<W> less = hb_decrement(branches);
            HB_EACH_WORD (w)
                branches.word[w] &= less.word[w];
        }
        through_mine = hb_warp_running_sum(count + split);
    }
    unsigned place = stack.top + through_mine - count;
    stack.top += hb_from_lane(through_mine, 31);
    HB_EACH_WORD (w)
        node.candidates.word[w] ^= branches.word[w];
    if (split)
        hb_store_node(stack, place - 1, node);
    for (; count; count--) {
        hb_bits<W> row = hb_row_of_lowest(warp.cache, branches), less = hb_decrement(branches);
        hb_lane_node<W> child;
        HB_EACH_WORD (w) {
            uint32_t vertex = branches.word[w] & ~less.word[w];
            child.candidates.word[w] = node.candidates.word[w] & row.word[w];
            child.members.word[w] = node.members.word[w] | vertex;
            node.candidates.word[w] |= vertex;
            branches.word[w] ^= vertex;
        }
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
        unsigned deepest = hb_warp_max(depth);
        hb_list_members(warp, node.members, hb_lowest_bit(hb_ballot(depth == deepest)),
                        hb_claim_best(search, warp, deepest) + warp.depth);
    }
    hb_bits<W> branches =
        hb_peel_colours(warp.cache, node.candidates, hb_lane() < popped ? warp.best - depth : 0);
    __syncwarp();
    hb_push_children(warp, stack, node, branches, crowded ? 0 : limit - (size - popped));
    __syncwarp();
}

/* Searches everything below a frame that has been coloured, and has at most 32 W candidates. */
template <unsigned W>
HB_DEVICE void hb_search_in_lanes(const hb_gpu_search &search, hb_warp &warp, const uint32_t *frame,
                                  unsigned count) {
    hb_renumber<W>(search, warp.cache, frame, count);
    hb_lane_stack stack = {search.stacks +
                               (size_t)warp.index * search.stack_entries * HB_LANE_NODE_QUADS,
                           search.stack_entries, 0, 0};
    hb_lane_node<W> root = {};
    hb_bits<W> branches = {};
    HB_EACH_WORD (w) {
        bool present = 32 * w + hb_lane() < count;
        unsigned v = present ? warp.cache->vertices[32 * w + hb_lane()] : 0;
        root.candidates.word[w] = hb_ballot(present);
        uint32_t word = hb_ballot(present && (frame[search.words + v / 32] >> v % 32 & 1));
        branches.word[w] = hb_lane() == 0 ? word : 0;
    }
    hb_push_children(warp, stack, root, branches, stack.entries - HB_LANE_VERTICES - 1);
    __syncwarp();
    for (unsigned round = 1; stack.top != stack.bottom && !warp.stopped; round++) {
        /* Loaded before the round and used after it, so that nobody waits for it. */
        hb_signals loaded = hb_queue_signals(search.queue);
        hb_lane_round<W>(search, warp, stack);
        if (round % 256 == 0)
            hb_stop_due(warp.stop);
        /* By now the hunger may be old news, and every warp would feed it. */
        if (hb_heed(warp, loaded) && hb_heed(warp, hb_queue_signals(search.queue)) &&
            !hb_give_branch(search, warp, warp.depth) && stack.top - stack.bottom > 32)
            hb_give_node<W>(search, warp, stack);
    }
}

#endif
