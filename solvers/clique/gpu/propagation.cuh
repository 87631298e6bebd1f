/* Prunes a node's branches by unit propagation over its colour classes. cpu/bound.c explains the
 * method (Li and Quan, 2010; Li, Jiang and Manyà, 2017).
 *
 * The whole warp takes one node at a time, with a class in each lane. A class is a list of at most
 * three members, since larger ones seldom help, so a step costs the same at any width. Each class
 * gathers the reasons for its losses as it goes, and a conflict needs no analysis. */
#ifndef HB_CLIQUE_GPU_PROPAGATION_CUH
#define HB_CLIQUE_GPU_PROPAGATION_CUH

#include "clique/gpu/state.cuh"

/* A stored class has a field for each member, which is its vertex above a 1. A class with too many
 * members has the 1 of another field. */
constexpr unsigned HB_CLASS_MEMBERS = 3, HB_FIELD_BITS = 10;
constexpr uint32_t HB_OVERSIZED = 1U << HB_CLASS_MEMBERS * HB_FIELD_BITS;
static_assert(2 * HB_LANE_VERTICES <= 1U << HB_FIELD_BITS, "a vertex must fit in a field");

/* Adds v to `members`, and stores them as that class of that node. Classes are numbered backwards
 * from the last, since the last are the smallest and most useful. */
HB_DEVICE uint32_t hb_record_member(const hb_warp &warp, unsigned node, unsigned number,
                                    uint32_t members, unsigned v) {
    if (!HB_PROPAGATES)
        return 0;
    return warp.cache->classes[min(number, HB_STORED_CLASSES - 1)][node] =
               (members << HB_FIELD_BITS) + 2 * v + 1;
}

/* A class's key is a sum over its live members, so the warp's least key names an empty class, or
 * else a unit class and its member. Earlier classes go first, which makes conflict sets smaller. */
constexpr uint32_t HB_KEY_VERTEX = sizeof(uint4), HB_KEY_LANE = 1U << 16, HB_KEY_RANK = 1U << 21,
                   HB_KEY_MEMBER = 1U << 27, HB_KEY_CLOSED = 4 * HB_KEY_MEMBER;

struct hb_lane_class {
    const uint32_t *word[HB_CLASS_MEMBERS]; /* each member's, in the first cached row */
    uint32_t bit[HB_CLASS_MEMBERS], present[HB_CLASS_MEMBERS], key[HB_CLASS_MEMBERS];
    uint32_t empty_key;
};

HB_DEVICE void hb_unpack_class(const hb_warp &warp, uint32_t members, hb_lane_class &own) {
#pragma unroll
    for (unsigned i = 0; i < HB_CLASS_MEMBERS; i++, members >>= HB_FIELD_BITS) {
        const unsigned v = members % (1U << HB_FIELD_BITS) / 2;
        own.word[i] = &hb_cached_word(warp, 0, v / 32);
        own.bit[i] = v % 32;
        own.present[i] = members & 1;
        own.key[i] = HB_KEY_MEMBER + v * HB_KEY_VERTEX;
    }
}

/* Returns the lanes of some classes that cannot all give a member to a clique with v, or 0. */
HB_DEVICE unsigned hb_refute(const hb_lane_class &own, unsigned v) {
    uint32_t alive[HB_CLASS_MEMBERS], empty_key = own.empty_key, earlier_key = 0;
    unsigned row_bytes = v * HB_KEY_VERTEX, own_reasons = 1U << hb_lane(), reasons = 0;
#pragma unroll
    for (unsigned i = 0; i < HB_CLASS_MEMBERS; i++)
        alive[i] = own.present[i];
#pragma unroll 1
    for (;;) {
        uint32_t key = empty_key;
#pragma unroll
        for (unsigned i = 0; i < HB_CLASS_MEMBERS; i++) {
            const char *word = reinterpret_cast<const char *>(own.word[i]) + row_bytes;
            alive[i] &= *reinterpret_cast<const uint32_t *>(word) >> own.bit[i];
            key += alive[i] * own.key[i];
        }
        const uint32_t least = hb_warp_min(key);
        if (key != earlier_key)
            own_reasons |= reasons;
        earlier_key = key;
        reasons = hb_from_lane(own_reasons, least / HB_KEY_LANE);
        if (least / HB_KEY_MEMBER != 1)
            return least < HB_KEY_MEMBER ? reasons : 0;
        if (key == least)
            empty_key = HB_KEY_CLOSED;
        row_bytes = least % HB_KEY_LANE;
    }
}

/* Lane w gives word w of that node's branches, and gets back what is left of it. The branches of
 * one independent set may share classes. A lane whose class is then used up takes an earlier one.
 */
HB_DEVICE uint32_t hb_prune_branches(const hb_bnb_args &args, const hb_warp &warp, unsigned node,
                                     unsigned classes, uint32_t branches) {
    const uint32_t *own_column = &hb_cached_word(warp, 0, min(hb_lane(), HB_LANE_WORDS - 1));
    hb_lane_class own = {};
    uint32_t members = 0, untried = branches;
    unsigned taken = 0, vacant = HB_ALL_LANES, patience = args.patience;
    classes = min(classes, HB_STORED_CLASSES);
#pragma unroll 1
    for (int v; classes && (v = hb_last_of(untried)) >= 0;) {
        if (taken < classes) {
#pragma unroll 1
            do {
                const unsigned number = taken + hb_rank_in(vacant);
                const bool takes = vacant >> hb_lane() & 1 && number < classes;
                if (takes) {
                    members = warp.cache->classes[number][node];
                    own.empty_key =
                        (HB_STORED_CLASSES - number) * HB_KEY_RANK + hb_lane() * HB_KEY_LANE;
                }
                taken += hb_count_bits(vacant);
                vacant = hb_ballot(takes ? members >= HB_OVERSIZED : vacant >> hb_lane() & 1);
            } while (vacant && taken < classes);
            members = members >= HB_OVERSIZED ? 0 : members;
            hb_unpack_class(warp, members, own);
        }
        if (vacant >> hb_lane() & 1)
            own.empty_key = HB_KEY_CLOSED;
        uint32_t independent = untried;
#pragma unroll 1
        do {
            const uint32_t bit = hb_own_bit(hb_lane(), v),
                           neighbours = own_column[(unsigned)v * (HB_KEY_VERTEX / 4)];
            const unsigned conflict_set = hb_refute(own, (unsigned)v);
            untried ^= bit;
            if (!conflict_set && !--patience)
                return branches;
            vacant |= conflict_set;
            branches ^= conflict_set ? bit : 0;
            independent &= ~(conflict_set ? neighbours : bit);
        } while ((v = hb_last_of(independent)) >= 0);
    }
    return branches;
}

/* Prunes the node of each lane in turn. */
HB_DEVICE void hb_prune_lanes(const hb_bnb_args &args, const hb_warp &warp, unsigned classes,
                              hb_bits<HB_LANE_WORDS> &branches) {
    uint4 *in_hand = warp.cache->branches;
    uint32_t &own_word = hb_word_of(in_hand, 1, HB_LANE_WORDS, 0, hb_lane() % HB_LANE_WORDS);
    const bool has_word = hb_lane() < HB_LANE_WORDS;
#pragma unroll 1
    for (unsigned nodes = hb_ballot(hb_count_members(branches)); nodes;) {
        const unsigned node = hb_highest_bit(nodes);
        nodes ^= 1U << node;
        __syncwarp();
        if (hb_lane() == node)
            hb_store_bits(in_hand, 1, 0, branches);
        __syncwarp();
        const uint32_t left = hb_prune_branches(args, warp, node, hb_from_lane(classes, node),
                                                has_word ? own_word : 0);
        if (has_word)
            own_word = left;
        __syncwarp();
        if (hb_lane() == node)
            branches = hb_load_bits<HB_LANE_WORDS>(in_hand, 1, 0);
    }
}

#endif
