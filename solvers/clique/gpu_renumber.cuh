/* A warp renumbers the candidates of one node from 0, and builds their adjacency in its cache. Lane
 * l looks after places l, l + 32, and so on. The order is reversed, since a set's highest member is the
 * cheaper to find. */
#ifndef HB_CLIQUE_GPU_RENUMBER_CUH
#define HB_CLIQUE_GPU_RENUMBER_CUH

#include "clique/gpu_bits.cuh"
#include "clique/gpu_search.cuh"

HB_DEVICE void hb_list_candidates(const hb_gpu_search &search, hb_warp_cache *cache,
                                  const uint32_t *set, unsigned count) {
    __syncwarp();
    for (unsigned first = 0, listed = 0; first < search.words; first += 32) {
        unsigned mine = first + hb_lane();
        uint32_t bits = mine < search.words ? set[mine] : 0;
        unsigned through_mine = listed + hb_warp_running_sum(hb_count_bits(bits));
        for (unsigned place = through_mine - hb_count_bits(bits); bits; bits &= bits - 1)
            cache->vertices[count - 1 - place++] = (uint16_t)(32 * mine + hb_lowest_bit(bits));
        listed = hb_from_lane(through_mine, 31);
    }
    __syncwarp();
}

/* Where this lane's vertices lie in a set of the part. An unused place has no bit. */
template <unsigned W>
struct hb_columns {
    const uint32_t *words[W];
    hb_bits<W> bits;
};

template <unsigned W>
HB_DEVICE hb_columns<W> hb_own_columns(const hb_warp_cache *cache, unsigned count, const uint32_t *set) {
    hb_columns<W> own;
    HB_EACH_WORD (w) {
        bool present = 32 * w + hb_lane() < count;
        unsigned v = present ? cache->vertices[32 * w + hb_lane()] : 0;
        own.words[w] = set + v / 32;
        own.bits.word[w] = present ? 1U << v % 32 : 0;
    }
    return own;
}

/* A column's word in row v. The compiler would take five instructions to find it. */
HB_DEVICE uint32_t hb_word_in_row(const hb_gpu_search &search, const uint32_t *column, unsigned v) {
    const uint32_t *word;
    asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(word) : "r"(v), "r"(4 * search.words), "l"(column));
    return __ldg(word);
}

/* Puts the listed vertices in degeneracy order. A key is a degree above a vertex's complement, so
 * the least key is that of the highest vertex of least degree. */
template <unsigned W>
HB_DEVICE void hb_sort_candidates(const hb_gpu_search &search, const hb_warp &warp,
                                  const uint32_t *set, unsigned count) {
    constexpr unsigned DEGREE = 1U << 16, GONE = 0xFFFFFFFFU;
    const hb_columns<W> own = hb_own_columns<W>(warp.cache, count, warp.matrix);
    hb_bits<W> keys;
    HB_EACH_WORD (w) {
        keys.word[w] = GONE;
        if (!own.bits.word[w])
            continue;
        unsigned v = warp.cache->vertices[32 * w + hb_lane()], degree = 0;
        const auto *row = reinterpret_cast<const uint2 *>(warp.matrix + (size_t)v * search.words);
        for (size_t i = 0; i < search.words / 2; i++) {
            uint2 pair = __ldg(row + i);
            degree += hb_count_bits(pair.x & set[2 * i]) + hb_count_bits(pair.y & set[2 * i + 1]);
        }
        keys.word[w] = degree * DEGREE + (DEGREE - 1 - v);
    }
    __syncwarp();
    for (unsigned place = 0; place < count; place++) {
        unsigned least = GONE;
        HB_EACH_WORD (w)
            least = min(least, keys.word[w]);
        least = hb_warp_min(least);
        unsigned v = ~least % DEGREE;
        if (hb_lane() == 0)
            warp.cache->vertices[place] = (uint16_t)v;
        HB_EACH_WORD (w) {
            keys.word[w] = keys.word[w] == least ? GONE : keys.word[w];
            if (hb_word_in_row(search, own.words[w], v) & own.bits.word[w])
                keys.word[w] -= DEGREE;
        }
    }
    __syncwarp();
}

/* A ballot makes a word of a row. Four rows go at a time, so that their loads overlap. */
template <unsigned W>
HB_DEVICE void hb_build_rows(const hb_gpu_search &search, const hb_warp &warp, unsigned count) {
    hb_warp_cache *cache = warp.cache;
    const hb_columns<W> own = hb_own_columns<W>(cache, count, warp.matrix);
    for (unsigned first = 0; first < count; first += 4) {
        hb_bits<W> rows[4];
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            unsigned v = cache->vertices[min(first + i, count - 1)];
            HB_EACH_WORD (w)
                rows[i].word[w] = hb_word_in_row(search, own.words[w], v);
        }
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            HB_EACH_WORD (w)
                rows[i].word[w] = hb_ballot((rows[i].word[w] & own.bits.word[w]) != 0);
            if (hb_lane() == 0)
                hb_store_bits(cache->rows, HB_LANE_VERTICES, first + i, rows[i]);
        }
    }
    __syncwarp();
}

#endif
