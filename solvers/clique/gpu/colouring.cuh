/* The greedy colouring with which each lane bounds a node of its own, in its registers. */
#ifndef HB_CLIQUE_GPU_COLOURING_CUH
#define HB_CLIQUE_GPU_COLOURING_CUH

#include "clique/gpu/propagation.cuh"

/* A lane's greedy colouring under way. */
struct hb_lane_colouring {
    hb_bits<HB_LANE_WORDS> uncoloured, open;
    /* Three counts that go down: the classes, the vertices beyond one for each class, and the turns
     * of the inner loop. Each ends that loop by turning negative. */
    uint32_t left;
    uint32_t members; /* of the class in hand, as propagation.cuh stores them */
};

constexpr uint32_t HB_TURN = 1U << 26, HB_CLASS = 1U << 13, HB_SURPLUS = 1;
constexpr uint32_t HB_NO_TURNS = 1U << 31, HB_NO_CLASSES = HB_TURN / 2,
                   HB_NO_SURPLUS = HB_CLASS / 2;

/* Colours with W words until no lane needs the last of them, and then goes on with one fewer. Since
 * a class starts with the highest vertex, most turns need far fewer words than the node has. It is
 * one flat loop, a vertex a turn, because lanes would diverge in nested ones. */
template <unsigned W>
HB_DEVICE void hb_colour_narrowing(const hb_warp &warp, unsigned width, hb_lane_colouring &state,
                                   uint32_t one) {
    constexpr uint32_t TURNS_BETWEEN_VOTES = 6, DONE = HB_NO_CLASSES | HB_NO_SURPLUS;
    hb_bits<W> uncoloured = hb_resized<W>(state.uncoloured), open = hb_resized<W>(state.open);
    while (W <= width &&
           hb_ballot(!(state.left & DONE) && (W == HB_FEWEST_WORDS || uncoloured.word[W - 1]))) {
        state.left = (state.left & (HB_TURN - 1)) +
                     (W == HB_FEWEST_WORDS ? 31 : TURNS_BETWEEN_VOTES - 1) * HB_TURN;
        while (!(state.left & (DONE | HB_NO_TURNS))) {
            hb_member<W> first = hb_highest_of(open, one);
            hb_bits<W> row = hb_row_of(warp, first);
            hb_add_member(uncoloured, first, -one);
            state.members = hb_with_member(state.members, first.place);
            uint32_t any = 0;
            HB_EACH_WORD (w)
                any |= open.word[w] &= ~row.word[w];
            HB_EACH_WORD (w)
                hb_multiply_if(!any, open.word[w], uncoloured.word[w], one);
            if (!any)
                hb_store_class(warp, hb_lane(), state.left % HB_TURN / HB_CLASS, state.members);
            state.members = any ? state.members : 0;
            state.left -= any ? HB_TURN + HB_SURPLUS : HB_TURN + HB_CLASS;
        }
    }
    HB_EACH_WORD (w)
        state.uncoloured.word[w] = uncoloured.word[w], state.open.word[w] = open.word[w];
    if constexpr (W > HB_FEWEST_WORDS)
        hb_colour_narrowing<W - 1>(warp, width, state, one);
}

/* What `classes` greedy colours leave over of `count` vertices. It ends early once there are no
 * more vertices than classes. */
HB_DEVICE hb_bits<HB_LANE_WORDS> hb_colour_lane(const hb_warp &warp, unsigned width,
                                                const hb_bits<HB_LANE_WORDS> &candidates,
                                                unsigned count, unsigned classes, uint32_t one) {
    hb_lane_colouring state = {candidates, candidates,
                               count <= classes ? HB_NO_SURPLUS
                               : !classes       ? HB_NO_CLASSES
                                                : (classes - 1) * HB_CLASS + count - classes - 1};

    hb_colour_narrowing<HB_LANE_WORDS>(warp, width, state, one);
    return state.left & HB_NO_SURPLUS ? hb_bits<HB_LANE_WORDS>{} : state.uncoloured;
}

#endif
