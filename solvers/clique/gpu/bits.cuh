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

/* The first words of a set, or all of them and then empty ones. */
template <unsigned W, unsigned FROM>
HB_DEVICE hb_bits<W> hb_resized(const hb_bits<FROM> &bits) {
    hb_bits<W> resized;
    HB_EACH_WORD (w)
        resized.word[w] = w < FROM ? bits.word[w % FROM] : 0;
    return resized;
}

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

/* Word w of such a set, for code that serves every width. */
HB_DEVICE uint32_t &hb_word_of(uint4 *planes, unsigned stride, unsigned words, unsigned place,
                               unsigned w) {
    unsigned pitch = words - w / 4 * 4 == 2 ? 2 : 4;
    return reinterpret_cast<uint32_t *>(planes)[w / 4 * 4 * stride + place * pitch + w % 4];
}

template <unsigned W>
HB_DEVICE unsigned hb_count_members(const hb_bits<W> &bits) {
    unsigned count = 0;
    HB_EACH_WORD (w)
        count += hb_count_bits(bits.word[w]);
    return count;
}

/* A GPU has one pipe for logic and another for multiplying, and sets would crowd the first. So
 * conditional steps are written as multiplications by a 1 that the compiler cannot see through. */
HB_DEVICE uint32_t hb_opaque_one() {
    return hb_ballot(hb_lane() == 0);
}

HB_DEVICE void hb_multiply_if(unsigned condition, uint32_t &to, uint32_t a, uint32_t b) {
    asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p mul.lo.u32 %0, %2, %3; }"
        : "+r"(to)
        : "r"(condition), "r"(a), "r"(b));
}

HB_DEVICE void hb_add_product_if(unsigned condition, uint32_t &to, uint32_t a, uint32_t b) {
    asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p mad.lo.u32 %0, %2, %3, %0; }"
        : "+r"(to)
        : "r"(condition), "r"(a), "r"(b));
}

HB_DEVICE void hb_or_if(unsigned condition, uint32_t &to, uint32_t bits) {
    asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p or.b32 %0, %0, %2; }"
        : "+r"(to)
        : "r"(condition), "r"(bits));
}

/* The highest member of a set that is not empty. */
template <unsigned W>
struct hb_member {
    unsigned in_word[W];
    uint32_t place, bit;
};

template <unsigned W>
HB_DEVICE hb_member<W> hb_highest_of(const hb_bits<W> &bits, uint32_t one) {
    hb_member<W> member;
    uint32_t word = bits.word[W - 1];
    unsigned below = 1;
#pragma unroll
    for (unsigned w = W - 1; w > 0; w--) {
        unsigned here;
        asm("{ .reg .pred a, p, q; setp.ne.u32 a, %1, 0; setp.ne.and.u32 p|q, %2, 0, a;"
            "selp.u32 %0, 1, 0, p; selp.u32 %1, 1, 0, q; }"
            : "=r"(here), "+r"(below)
            : "r"(bits.word[w]));
        member.in_word[w] = here;
        word = below ? bits.word[w - 1] : word;
    }
    member.in_word[0] = below;
    asm("bfind.u32 %0, %1;" : "=r"(member.place) : "r"(word));
    asm("shl.b32 %0, %1, %2;" : "=r"(member.bit) : "r"(one), "r"(member.place));
#pragma unroll
    for (unsigned w = 1; w < W; w++)
        hb_add_product_if(member.in_word[w], member.place, one, 32 * w);
    return member;
}

/* Puts it into a set that lacks it if `sign` is 1, and takes it out of one that has it if -1. */
template <unsigned W>
HB_DEVICE void hb_add_member(hb_bits<W> &bits, const hb_member<W> &member, uint32_t sign) {
    HB_EACH_WORD (w)
        hb_add_product_if(member.in_word[w], bits.word[w], member.bit, sign);
}

/* The highest member of a set that has word w in lane w, or a negative number. */
HB_DEVICE int hb_last_of(uint32_t own) {
    return hb_warp_max((int)(32 * hb_lane() | hb_highest_bit(own)));
}

/* Word w of the set that holds only v. A shift by 32 or more gives 0. */
HB_DEVICE uint32_t hb_own_bit(unsigned w, int v) {
    uint32_t bit;
    asm("shl.b32 %0, 1, %1;" : "=r"(bit) : "r"((unsigned)v - 32 * w));
    return bit;
}

#endif
