/* A warp renumbers the candidates of one node from 0, and builds their adjacency in its cache. The
 * order is reversed, since a set's highest member is the cheaper to find. */
#ifndef HB_CLIQUE_GPU_RENUMBER_CUH
#define HB_CLIQUE_GPU_RENUMBER_CUH

#include "clique/gpu/propagation.cuh"

/* The words that lanes use for that many candidates. */
HB_DEVICE unsigned hb_lane_width(unsigned count) {
    unsigned words = max((count + 31) / 32, 2U);
    return words <= 4 ? words : words <= 8 ? words + words % 2 : HB_LANE_WORDS;
}

/* Pads the list with vertex 0, to a multiple of 32. */
HB_DEVICE void hb_list_candidates(const hb_bnb_args &args, hb_warp_cache *cache,
                                  const uint32_t *set, unsigned count) {
    __syncwarp();
    if (count % 32 && hb_lane() >= count % 32)
        cache->vertices[count / 32 * 32 + hb_lane()] = 0;
#pragma unroll 1
    for (unsigned first = 0, listed = 0; first < args.words; first += 32) {
        unsigned mine = first + hb_lane();
        uint32_t bits = mine < args.words ? set[mine] : 0;
        unsigned through_mine = listed + hb_warp_running_sum(hb_count_bits(bits));
#pragma unroll 1
        for (unsigned place = through_mine - hb_count_bits(bits); bits; bits &= bits - 1)
            cache->vertices[count - 1 - place++] = 32 * mine + hb_lowest_bit(bits);
        listed = hb_from_lane(through_mine, 31);
    }
    __syncwarp();
}

/* Builds the rows in squares of 32 by 32, of which symmetry gives half. Bits past the last
 * candidate mean nothing. */
HB_DEVICE void hb_build_rows(const hb_bnb_args &args, const hb_warp &warp, unsigned count) {
    const uint32_t *vertices = warp.cache->vertices;
#pragma unroll 1
    for (unsigned down = 0; down < count; down += 32) {
        unsigned own = vertices[down + hb_lane()];
        const uint32_t bit = 1U << own % 32;
#pragma unroll 1
        for (unsigned across = 0; across <= down; across += 32) {
            uint32_t word = 0;
#pragma unroll
            for (unsigned i = 0; i < 32; i++)
                hb_add_product_if(
                    __ldg(hb_matrix_word(args, warp, vertices[across + i], own / 32)) & bit, word,
                    1, 1U << i);
            hb_cached_word(warp, down + hb_lane(), across / 32) = word;
            if (across < down)
                hb_cached_word(warp, across + hb_lane(), down / 32) = hb_warp_transpose(word);
        }
    }
    __syncwarp();
}

/* Puts the listed vertices in degeneracy order, given their rows. Lane l looks after places l, l +
 * 32, and so on. A key is a degree above a place, and the least key goes next. */
template <unsigned W>
HB_DEVICE void hb_sort_candidates(const hb_warp &warp, unsigned count) {
    constexpr unsigned DEGREE = 1U << 16, GONE = 0xFFFFFFFFU;
    const uint32_t bit = 1U << hb_lane(), one = hb_opaque_one();
    uint32_t *vertices = warp.cache->vertices;
    hb_bits<W> keys, own;
    HB_EACH_WORD (w) {
        unsigned place = 32 * w + hb_lane();
        keys.word[w] = place < count ? place : GONE;
        own.word[w] = place < count ? vertices[place] : 0;
    }
#pragma unroll 1
    for (unsigned first = 0; first < count; first += 32) {
        uint32_t present = hb_ballot(first + hb_lane() < count);
        HB_EACH_WORD (w)
            if (keys.word[w] != GONE)
                keys.word[w] +=
                    DEGREE *
                    hb_count_bits(hb_cached_word(warp, 32 * w + hb_lane(), first / 32) & present);
    }
#pragma unroll 1
    for (unsigned rank = 0; rank < count; rank++) {
        unsigned least = GONE;
        HB_EACH_WORD (w)
            least = min(least, keys.word[w]);
        least = hb_warp_min(least);
        hb_bits<W> row = hb_cached_row<W>(warp, least % DEGREE);
        HB_EACH_WORD (w) {
            /* What has gone keeps its rank below a degree that cannot fall far enough. */
            keys.word[w] = keys.word[w] == least ? GONE / DEGREE * DEGREE + rank : keys.word[w];
            hb_add_product_if(row.word[w] & bit, keys.word[w], one, -DEGREE);
        }
    }
    __syncwarp();
    HB_EACH_WORD (w)
        if (32 * w + hb_lane() < count)
            vertices[keys.word[w] % DEGREE] = own.word[w];
    __syncwarp();
}

/* This lane's word of what best - depth colours leave over of the cached vertices. */
HB_DEVICE uint32_t hb_colour_cache(const hb_warp &warp, unsigned count) {
    const unsigned width = hb_lane_width(count), w = min(hb_lane(), width - 1);
    uint32_t uncoloured = hb_filled_word(hb_lane(), count);
#pragma unroll 1
    for (unsigned classes = warp.best - warp.depth; classes; classes--) {
        uint32_t open = uncoloured, members = 0;
#pragma unroll 1
        for (int v; (v = hb_last_of(open)) >= 0;) {
            open &= ~hb_cached_word(warp, (unsigned)v, w);
            uncoloured ^= hb_own_bit(hb_lane(), v);
            members = hb_with_member(members, (unsigned)v);
        }
        if (hb_lane() == 0)
            hb_store_class(warp, 0, classes - 1, members);
    }
    return uncoloured;
}

HB_DEVICE bool hb_worth_sorting(const hb_bnb_args &args, const hb_warp &warp, unsigned count,
                                uint32_t branches) {
    const unsigned width = hb_lane_width(count);
    const int first = hb_last_of(branches);
    if (first < 0)
        return false;
    uint32_t child = hb_filled_word(hb_lane(), count) &
                     hb_cached_word(warp, (unsigned)first, min(hb_lane(), width - 1));
    return hb_estimate_subtree(count, hb_warp_sum(hb_count_bits(branches)), warp.best - warp.depth,
                               hb_warp_sum(hb_count_bits(child))) >= args.subtree_to_sort;
}

/* Leaves the vertices and rows of the node in hand in the cache, and returns this lane's word of
 * its branches. A node that is not known to be `large` is sorted only if it turns out to be. */
HB_DEVICE uint32_t hb_renumber(const hb_bnb_args &args, const hb_warp &warp, const uint32_t *set,
                               unsigned count, bool large) {
    hb_list_candidates(args, warp.cache, set, count);
#pragma unroll 1
    for (bool final = !args.sorts;; final = true) {
        hb_build_rows(args, warp, count);
        if (final || !large) {
            uint32_t branches = hb_colour_cache(warp, count);
            if (final || !hb_worth_sorting(args, warp, count, branches))
                return branches;
        }
        if (count <= 64)
            hb_sort_candidates<2>(warp, count);
        else if (count <= 128)
            hb_sort_candidates<4>(warp, count);
        else if (count <= 192 || HB_LANE_WORDS == 6)
            hb_sort_candidates<6>(warp, count);
        else if (count <= 256 || HB_LANE_WORDS == 8)
            hb_sort_candidates<HB_MIN(HB_LANE_WORDS, 8)>(warp, count);
        else
            hb_sort_candidates<HB_LANE_WORDS>(warp, count);
    }
}

#endif
