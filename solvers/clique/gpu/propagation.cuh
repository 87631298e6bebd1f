/* Prunes a node's branches by unit propagation over its colour classes. cpu/bound.c explains the
 * method (Li and Quan, 2010; Li, Jiang and Manyà, 2017).
 *
 * The whole warp takes one node at a time, with a class in each lane. A class is a list of at most
 * three members, since larger ones seldom help, so a step costs the same at any width. Each class
 * gathers the reasons for its losses as it goes, and a conflict needs no analysis. */
#ifndef HB_CLIQUE_GPU_PROPAGATION_CUH
#define HB_CLIQUE_GPU_PROPAGATION_CUH

#include "clique/gpu/state.cuh"

/* A class is one word, with a field for each member that holds its vertex and a flag. Members come
 * in from the top, so a class with too many has part of another field in its spare bits. */
constexpr unsigned HB_CLASS_MEMBERS = 3, HB_FIELD_BITS = 10,
                   HB_SPARE_BITS = 32 - HB_CLASS_MEMBERS * HB_FIELD_BITS;
constexpr uint32_t HB_PRESENT = 1U << (HB_FIELD_BITS - 1), HB_UNUSABLE = (1U << HB_SPARE_BITS) - 1;
static_assert(HB_LANE_VERTICES <= HB_PRESENT, "a vertex must fit in a field");

HB_DEVICE uint32_t hb_with_member(uint32_t members, unsigned v) {
    return __funnelshift_r(members, v + HB_PRESENT, HB_FIELD_BITS);
}

/* Classes are numbered backwards from the last, since the last are the smallest and most useful.
 * In shared memory they would leave room for a third fewer warps. */
HB_DEVICE void hb_store_class(const hb_warp &warp, unsigned node, unsigned number,
                              uint32_t members) {
    if (HB_PROPAGATES && number < HB_STORED_CLASSES)
        warp.classes[node * HB_STORED_CLASSES + number] = members;
}

/* Lane l has class l to start with, and class l + 32 for whichever lane needs another. */
struct hb_node_classes {
    uint32_t first, spare;
};

HB_DEVICE hb_node_classes hb_load_classes(const hb_warp &warp, unsigned node, unsigned classes) {
    const uint32_t *own = warp.classes + node * HB_STORED_CLASSES + hb_lane();
    return {hb_lane() < classes ? own[0] : HB_UNUSABLE,
            hb_lane() + 32 < classes ? own[32] : HB_UNUSABLE};
}

/* A class's key is a sum over its live members, so the warp's least key names an empty class, or
 * else a unit class and its member. Earlier classes go first, which makes conflict sets smaller. */
constexpr uint32_t HB_KEY_LANE = 1U << 16, HB_KEY_RANK = 1U << 21, HB_KEY_MEMBER = 1U << 27,
                   HB_KEY_CLOSED = (HB_CLASS_MEMBERS + 1) * HB_KEY_MEMBER;

HB_DEVICE uint32_t hb_empty_key(unsigned number) {
    return (HB_STORED_CLASSES - 1 - number) * HB_KEY_RANK + hb_lane() * HB_KEY_LANE;
}

/* For each member: where the first cached row has its word, its bit there, and its key. */
struct hb_lane_class {
    uint32_t address[HB_CLASS_MEMBERS], bit[HB_CLASS_MEMBERS], key[HB_CLASS_MEMBERS];
};

/* From an address in shared memory, which takes one instruction where a pointer takes several. */
HB_DEVICE uint32_t hb_word_in_row(unsigned row, uint32_t address) {
    uint32_t word;
    asm volatile("ld.shared.u32 %0, [%1];"
                 : "=r"(word)
                 : "r"(address + row * (uint32_t)sizeof(uint4)));
    return word;
}

HB_DEVICE hb_lane_class hb_unpack_class(uint32_t members, unsigned own_address) {
    hb_lane_class own;
#pragma unroll
    for (unsigned i = 0; i < HB_CLASS_MEMBERS; i++) {
        const uint32_t field = members >> (HB_SPARE_BITS + i * HB_FIELD_BITS);
        own.address[i] = hb_from_lane(own_address, field / 32);
        own.bit[i] = field / HB_PRESENT % 2 << field % 32;
        own.key[i] = field % HB_PRESENT + HB_KEY_MEMBER;
        /* Or the compiler would unpack it again for each branch. */
        asm volatile("" : "+r"(own.bit[i]), "+r"(own.key[i]));
    }
    return own;
}

/* Returns the lanes of some classes that cannot all give a member to a clique with v, or 0. */
HB_DEVICE unsigned hb_refute(hb_lane_class own, uint32_t empty_key, unsigned v, uint32_t one) {
    uint32_t earlier_key = 0, own_reasons = 1U << hb_lane(), reasons = 0;
#pragma unroll 1
    for (;;) {
        uint32_t key = empty_key;
#pragma unroll
        for (unsigned i = 0; i < HB_CLASS_MEMBERS; i++)
            hb_add_product_if(own.bit[i] &= hb_word_in_row(v, own.address[i]), key, own.key[i],
                              one);
        const uint32_t least = hb_warp_min(key);
        hb_or_if(key != earlier_key, own_reasons, reasons);
        earlier_key = key;
        reasons = hb_from_lane(own_reasons, least / HB_KEY_LANE);
        if (least / HB_KEY_MEMBER != 1)
            return least < HB_KEY_MEMBER ? reasons : 0;
        if (key == least)
            empty_key = HB_KEY_CLOSED;
        v = least % HB_KEY_LANE;
    }
}

/* Lane w gives word w of a node's branches, and gets back what is left of it. The branches of one
 * independent set may share classes, and then those are used up. */
HB_DEVICE uint32_t hb_prune_branches(const hb_bnb_args &args, const hb_warp &warp,
                                     hb_node_classes stored, uint32_t branches, uint32_t one) {
    constexpr int SAME_SET = 1 << 16;
    /* Unpacking costs half a trial, so a few vacant lanes wait for more. */
    constexpr unsigned FEWEST_TO_REFILL = 6;
    const unsigned w = min(hb_lane() % (HB_PRESENT / 32), HB_LANE_WORDS - 1),
                   own_address = (uint32_t)__cvta_generic_to_shared(&hb_cached_word(warp, 0, w)),
                   lane_bit = 1U << hb_lane();
    uint32_t members = stored.first, empty_key = hb_empty_key(hb_lane()), untried = branches;
    unsigned vacant = hb_ballot(members & HB_UNUSABLE), patience = args.patience, taken = 0,
             spares = hb_highest_bit(hb_ballot(!(stored.spare & HB_UNUSABLE))) + 1;
    const auto refills = [&] {
        return taken < spares && hb_count_bits(vacant) >= FEWEST_TO_REFILL;
    };
    int next = hb_last_of(untried);
#pragma unroll 1
    while (next >= 0) {
#pragma unroll 1
        while (refills()) {
            const unsigned number = taken + hb_rank_in(vacant);
            const uint32_t spare = hb_from_lane(stored.spare, number);
            if (vacant & lane_bit) {
                members = number < spares ? spare : HB_UNUSABLE;
                empty_key = hb_empty_key(32 + number);
            }
            taken += hb_count_bits(vacant);
            vacant &= hb_ballot(members & HB_UNUSABLE);
        }
        const hb_lane_class own = hb_unpack_class(members, own_address);
        uint32_t independent;
#pragma unroll 1
        do {
            if (next < SAME_SET) {
                independent = untried;
                empty_key = vacant & lane_bit ? HB_KEY_CLOSED : empty_key;
            }
            /* The next branch is chosen beforehand, so that the two latencies overlap. */
            const unsigned v = (unsigned)next % SAME_SET;
            const uint32_t bit = hb_own_bit(hb_lane(), (int)v);
            untried ^= bit;
            independent &= ~hb_word_in_row(v, own_address);
            next = hb_warp_max((int)((32 * hb_lane() + (independent ? SAME_SET : 0)) |
                                     hb_highest_bit(independent ? independent : untried)));
            const unsigned conflict_set = hb_refute(own, empty_key, v, one);
            vacant |= conflict_set;
            branches ^= conflict_set ? bit : 0;
            patience -= !conflict_set;
            next = patience ? next : -1;
        } while (next >= SAME_SET || (next >= 0 && !refills()));
    }
    return branches;
}

/* Prunes the node of each lane in turn. */
HB_DEVICE void hb_prune_lanes(const hb_bnb_args &args, const hb_warp &warp, unsigned classes,
                              hb_bits<HB_LANE_WORDS> &branches, uint32_t one) {
    uint4 *in_hand = warp.cache->branches;
    uint32_t &own_word = hb_word_of(in_hand, 1, HB_LANE_WORDS, 0, hb_lane() % HB_LANE_WORDS);
    const bool has_word = hb_lane() < HB_LANE_WORDS;
    __syncwarp();
    unsigned nodes = hb_ballot(hb_count_members(branches));
    /* A node's classes are loaded while the one before it is pruned. */
    const auto load_next = [&] {
        const unsigned node = hb_highest_bit(nodes) % 32;
        return hb_load_classes(warp, node, nodes ? hb_from_lane(classes, node) : 0);
    };
#pragma unroll 1
    for (hb_node_classes next = load_next(); nodes;) {
        const unsigned node = hb_highest_bit(nodes);
        const hb_node_classes stored = next;
        nodes ^= 1U << node;
        next = load_next();
        if (hb_lane() == node)
            hb_store_bits(in_hand, 1, 0, branches);
        __syncwarp();
        const uint32_t left = hb_prune_branches(args, warp, stored, has_word ? own_word : 0, one);
        if (has_word)
            own_word = left;
        __syncwarp();
        if (hb_lane() == node)
            branches = hb_load_bits<HB_LANE_WORDS>(in_hand, 1, 0);
        __syncwarp();
    }
}

#endif
