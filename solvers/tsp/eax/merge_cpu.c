#include "tsp/eax/merge_cpu.h"

#include "base/avx2.h"

static void search_plainly(hb_merge_search *search, bool widely) {
    const hb_segments *child = search->child;
    const uint32_t first = widely ? HB_CLOSE_NEIGHBOURS : 0;
    const uint32_t end = widely ? search->costs->breadth : HB_CLOSE_NEIGHBOURS;
    for (uint32_t s = 0; s < child->count; s++) {
        const uint32_t start = child->starts[s];
        const uint32_t size =
            child->subtours[s] == search->subtour ? child->starts[s + 1] - start : 0;
        for (uint32_t p = start; p < start + size; p++) {
            const uint32_t *near =
                search->costs->neighbours + (size_t)search->work->order[p] * HB_NEIGHBOURS;
            for (uint32_t k = first; k < end; k++)
                if (search->work->positions[near[k]] - start >= size)
                    hb_evaluate_candidate(search, s, p * HB_NEIGHBOURS + k);
        }
    }
}

#ifdef __x86_64__

#include <immintrin.h>
#include <string.h>

enum { MAX_SEGMENTS = 64, FILTERED_AT_ONCE = 64 };

/* The subtour's segments. Testing eight positions against a few is quicker than finding their
 * own. */
typedef struct subtour_segments {
    int32_t starts[MAX_SEGMENTS], ends[MAX_SEGMENTS];
    uint32_t count;
} subtour_segments;

/* Gives each position a bit for each close neighbour outside the subtour. */
HB_WITH_AVX2 static inline void filter(const hb_merge_search *search, const subtour_segments *own,
                                       uint32_t first, uint32_t count,
                                       uint8_t *__restrict outside) {
    const uint32_t *order = search->work->order + first, *neighbours = search->costs->neighbours;
    const int32_t *at = (const int32_t *)search->work->positions;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *near = neighbours + (size_t)order[i] * HB_NEIGHBOURS;
        __m256i positions = _mm256_setr_epi32(at[near[0]], at[near[1]], at[near[2]], at[near[3]],
                                              at[near[4]], at[near[5]], at[near[6]], at[near[7]]);
        __m256i inside = _mm256_setzero_si256();
        for (uint32_t s = 0; s < own->count; s++)
            inside |= _mm256_andnot_si256(
                _mm256_cmpgt_epi32(_mm256_set1_epi32(own->starts[s]), positions),
                _mm256_cmpgt_epi32(_mm256_set1_epi32(own->ends[s]), positions));
        outside[i] = (uint8_t)~_mm256_movemask_ps(_mm256_castsi256_ps(inside));
    }
}

/* Lists the codes of those candidates, and returns their number. */
HB_WITH_AVX2 static inline uint32_t list_candidates(const uint8_t *outside, uint32_t first,
                                                    uint32_t count, uint32_t *codes) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i += 8) {
        uint64_t bits;
        memcpy(&bits, outside + i, sizeof bits);
        for (; bits; bits &= bits - 1) {
            uint32_t bit = (uint32_t)_tzcnt_u64(bits);
            codes[listed++] = (first + i + bit / 8) * HB_NEIGHBOURS + bit % 8;
        }
    }
    return listed;
}

/* Two points side by side. */
HB_WITH_AVX2 static inline __m256d load_points(const hb_point3 *points, uint32_t low,
                                               uint32_t high) {
    return _mm256_loadu2_m128d(&points[high].x, &points[low].x);
}

/* The rounded lengths of four offsets: the first of `even`, the first of `odd`, then the others. */
HB_WITH_AVX2 static inline __m256d lengths(__m256d even, __m256d odd, bool ceiling) {
    __m256d exact = _mm256_sqrt_pd(_mm256_hadd_pd(even * even, odd * odd));
    return ceiling ? _mm256_ceil_pd(exact) : _mm256_floor_pd(exact + 0.5);
}

/* hb_evaluate_candidate for planar costs, which are exact as doubles too. */
HB_WITH_AVX2 static inline void evaluate_flat(hb_merge_search *search, uint32_t segment,
                                              const uint32_t *codes, uint32_t count) {
    hb_costs costs = *search->costs;
    costs.directed = false;
    const hb_segments child = *search->child;
    const hb_merge_search local = {&costs, search->work, &child};
    const uint32_t *order = search->work->order, *positions = search->work->positions;
    const bool ceiling = costs.weight == HB_WEIGHT_CEILING;
    __m256d least = _mm256_set1_pd((double)search->best.cost);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t code = codes[i], position = code / HB_NEIGHBOURS, node = order[position];
        const size_t listed = (size_t)node * HB_NEIGHBOURS + code % HB_NEIGHBOURS;
        const uint32_t other = costs.neighbours[listed], at = positions[other];
        const hb_tour_node a = hb_tour_node_at(&local, segment, position, node);
        const hb_tour_node c = hb_tour_node_at(&local, hb_segment_at(&child, at), at, other);
        if (a.before == node || c.before == other)
            continue;
        __m256d centres = load_points(costs.points, node, other);
        __m256d before = load_points(costs.points, a.before, c.before);
        __m256d after = load_points(costs.points, a.after, c.after);
        __m256d removed = lengths(before - centres, after - centres, ceiling);
        __m256d b = _mm256_permute2f128_pd(before, after, 0x20);
        __m256d added = lengths(b - _mm256_permute2f128_pd(before, before, 0x11),
                                b - _mm256_permute2f128_pd(after, after, 0x11), ceiling);
        __m256d changes =
            added + (double)costs.neighbour_costs[listed] -
            (_mm256_permute4x64_pd(removed, 0x50) + _mm256_permute4x64_pd(removed, 0xEE));
        if (!_mm256_movemask_pd(_mm256_cmp_pd(changes, least, _CMP_LT_OQ)))
            continue;
        __m256d halves = _mm256_min_pd(changes, _mm256_permute4x64_pd(changes, 0x4E));
        least = _mm256_min_pd(halves, _mm256_permute_pd(halves, 5));
        uint32_t sides = (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(changes, least, _CMP_EQ_OQ));
        search->best = (hb_merge){(hb_cost)least[0], 4 * code + hb_lowest_bit(sides)};
    }
}

HB_WITH_AVX2 static bool search_with_avx2(hb_merge_search *search) {
    const hb_segments *child = search->child;
    subtour_segments own;
    uint32_t segments[MAX_SEGMENTS];
    own.count = 0;
    for (uint32_t s = 0; s < child->count; s++) {
        if (own.count == MAX_SEGMENTS)
            return false;
        segments[own.count] = s;
        own.starts[own.count] = (int32_t)child->starts[s];
        own.ends[own.count] = (int32_t)child->starts[s + 1];
        own.count += child->subtours[s] == search->subtour;
    }
    for (uint32_t i = 0; i < own.count; i++) {
        for (uint32_t p = (uint32_t)own.starts[i], end = (uint32_t)own.ends[i]; p < end;
             p += FILTERED_AT_ONCE) {
            const uint32_t count = HB_MIN(end - p, FILTERED_AT_ONCE);
            uint8_t outside[FILTERED_AT_ONCE] = {0};
            uint32_t codes[FILTERED_AT_ONCE * HB_CLOSE_NEIGHBOURS];
            filter(search, &own, p, count, outside);
            const uint32_t listed = list_candidates(outside, p, count, codes);
            if (search->costs->flat)
                evaluate_flat(search, segments[i], codes, listed);
            for (uint32_t k = 0; k < listed && !search->costs->flat; k++)
                hb_evaluate_candidate(search, segments[i], codes[k]);
        }
    }
    return true;
}

#else
#define search_with_avx2(search) false
#endif

void hb_search_merges(hb_merge_search *search, bool widely) {
    if (widely || !hb_has_avx2() || !search_with_avx2(search))
        search_plainly(search, widely);
}
