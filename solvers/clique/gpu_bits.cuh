/* Sets of W 32-bit words that one lane keeps in registers. */
#ifndef HB_CLIQUE_GPU_BITS_CUH
#define HB_CLIQUE_GPU_BITS_CUH

#include "gpu/warp.cuh"

/* Every loop over W is unrolled, which is what keeps these words in registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): w is a name being declared */
#define HB_EACH_WORD(w) _Pragma("unroll") for (unsigned w = 0; (w) < W; (w)++)

template <unsigned W>
struct hb_bits {
    uint32_t word[W];
};

/* In memory, each 16 bytes of a set lie in a plane of their own, `stride` quads long, so that
 * neighbouring sets load together. A last two words take half the room. */
template <unsigned W>
HB_DEVICE hb_bits<W> hb_load_bits(const uint4 *planes, unsigned stride, unsigned place) {
    hb_bits<W> bits;
#pragma unroll
    for (unsigned w = 0; w < W; w += 4, planes += stride) {
        uint4 quad = {};
        if (W - w == 2) {
            uint2 pair = reinterpret_cast<const uint2 *>(planes)[place];
            quad.x = pair.x, quad.y = pair.y;
        } else {
            quad = planes[place];
        }
        const uint32_t words[] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
        for (unsigned i = 0; i < 4; i++)
            if (w + i < W)
                bits.word[w + i] = words[i];
    }
    return bits;
}

template <unsigned W>
HB_DEVICE void hb_store_bits(uint4 *planes, unsigned stride, unsigned place,
                             const hb_bits<W> &bits) {
#pragma unroll
    for (unsigned w = 0; w < W; w += 4, planes += stride)
        if (W - w == 2)
            reinterpret_cast<uint2 *>(planes)[place] = make_uint2(bits.word[w], bits.word[w + 1]);
        else
            planes[place] = make_uint4(bits.word[w], bits.word[w + 1], bits.word[(w + 2) % W],
                                       bits.word[(w + 3) % W]);
}

template <unsigned W>
HB_DEVICE unsigned hb_count_members(const hb_bits<W> &bits) {
    unsigned count = 0;
    HB_EACH_WORD (w)
        count += hb_count_bits(bits.word[w]);
    return count;
}

/* The set as one number, less 1. Its AND with the set drops the lowest member, without a branch. */
template <unsigned W>
HB_DEVICE hb_bits<W> hb_decrement(const hb_bits<W> &bits) {
    hb_bits<W> less;
    asm volatile("sub.cc.u32 %0, %1, 1;" : "=r"(less.word[0]) : "r"(bits.word[0]));
#pragma unroll
    for (unsigned w = 1; w < W; w++)
        asm volatile("subc.cc.u32 %0, %1, 0;" : "=r"(less.word[w]) : "r"(bits.word[w]));
    return less;
}

/* For an empty set, the last place of the word before the last. */
template <unsigned W>
HB_DEVICE unsigned hb_lowest_of(const hb_bits<W> &bits) {
    uint32_t word = bits.word[W - 1];
    unsigned base = 32 * (W - 1);
#pragma unroll
    for (unsigned w = W - 1; w-- > 0;) {
        base = bits.word[w] ? 32 * w : base;
        word = bits.word[w] ? bits.word[w] : word;
    }
    return base + hb_lowest_bit_unchecked(word);
}

template <unsigned W>
HB_DEVICE hb_bits<W> hb_bits_from_lane(hb_bits<W> bits, unsigned lane) {
    HB_EACH_WORD (w)
        bits.word[w] = hb_from_lane(bits.word[w], lane);
    return bits;
}

#endif
