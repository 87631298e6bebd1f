/* The inner search of cpu-bnb. A node is a bitset of candidates. A larger clique needs more than
 * best - depth of them, so that many greedy colour classes are peeled off, and only the vertices
 * left over are branched on. One body is compiled for each width and each instruction set. */
#include "clique/cpu_search.h"
#include "core/bitset.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

/* Renumbering costs about as much as colouring this many children. */
enum { BRANCHES_WORTH_NARROWING = 12 };

typedef struct instruction_set {
    hb_expander *expand[HB_FIXED_WIDTHS + 1];
    void (*narrow)(hb_view *narrowed, const hb_view *view, const uint64_t *candidates);
} instruction_set;

INLINE size_t width_index(size_t words) {
    return words > 16 ? HB_FIXED_WIDTHS : (size_t)__builtin_ctzll(words);
}

/* Leaves in `branches` what `classes` colours do not cover, and says whether there is any. */
INLINE bool peel_colours(const uint64_t *restrict rows, const uint64_t *restrict candidates,
                         uint64_t *restrict branches, uint32_t classes, size_t words) {
    /* Fixed widths colour in registers. Others borrow the space that the child will use. */
    uint64_t fixed_uncoloured[16], fixed_open[16];
    uint64_t *uncoloured = words <= 16 ? fixed_uncoloured : branches;
    uint64_t *open = words <= 16 ? fixed_open : branches + words;
    for (size_t w = 0; w < words; w++)
        uncoloured[w] = candidates[w];
    for (;; classes--) {
        uint64_t any = 0;
        for (size_t w = 0; w < words; w++)
            any |= open[w] = uncoloured[w];
        if (!any)
            return false;
        if (!classes)
            break;
#pragma GCC unroll 8
        for (size_t w = 0; w < words; w++)
            for (uint64_t bits = open[w]; bits;) {
                const uint64_t *row = rows + (64 * w + (size_t)__builtin_ctzll(bits)) * words;
                uncoloured[w] ^= bits & -bits;
                bits &= ~row[w];
                for (size_t i = w + 1; i < words; i++)
                    open[i] &= ~row[i];
            }
    }
    for (size_t w = 0; w < words; w++)
        branches[w] = uncoloured[w];
    return true;
}

/* Renumbers the candidates from 0. `extract` packs the bits of a word that a mask selects. */
INLINE void narrow(hb_view *narrowed, const hb_view *view, const uint64_t *candidates,
                   uint64_t (*extract)(uint64_t word, uint64_t mask)) {
    size_t count = hb_bitset_list(candidates, view->words, narrowed->vertices);
    memset(narrowed->rows, 0, count * narrowed->words * sizeof *narrowed->rows);
    for (size_t w = 0, place = 0; w < view->words; w++) {
        size_t bits = (size_t)__builtin_popcountll(candidates[w]), shift = place % 64;
        for (size_t i = 0; bits && i < count; i++) {
            uint64_t packed =
                extract(view->rows[narrowed->vertices[i] * view->words + w], candidates[w]);
            uint64_t *target = narrowed->rows + i * narrowed->words + place / 64;
            target[0] |= packed << shift;
            if (shift + bits > 64)
                target[1] |= packed >> (64 - shift);
        }
        place += bits;
    }
    for (size_t i = 0; i < count; i++)
        narrowed->vertices[i] = view->vertices[narrowed->vertices[i]];
}

/* Searches the node in fewer words instead, where that is possible and pays. */
INLINE bool expand_narrowed(hb_searcher *searcher, const hb_view *view, uint64_t *set,
                            uint32_t depth, size_t words, const instruction_set *code) {
    if (words == 1 || hb_bitset_count(set + words, words) < BRANCHES_WORTH_NARROWING)
        return false;
    size_t count = hb_bitset_count(set, words), index = 0;
    while ((size_t)64 << index < count)
        index++;
    if (index >= width_index(words))
        return false;
    hb_view *narrowed = &searcher->narrowed[index];
    code->narrow(narrowed, view, set);
    hb_bitset_fill(set, narrowed->words, count);
    searcher->nodes--; /* it is the same node */
    code->expand[index](searcher, narrowed, set, depth);
    return true;
}

INLINE void expand(hb_searcher *searcher, const hb_view *view, uint64_t *set, uint32_t depth,
                   size_t words, const instruction_set *code) {
    searcher->nodes++;
    if (depth > searcher->best)
        hb_searcher_record(searcher, depth);
    if ((searcher->words_until_poll -= (int64_t)words) < 0)
        hb_searcher_poll(searcher, depth);
    uint64_t *branches = set + words, *child = branches + words;
    /* A better clique found below makes the node worth colouring again. */
    for (uint32_t coloured_for = UINT32_MAX; coloured_for != searcher->best;) {
        coloured_for = searcher->best;
        if (searcher->stopped ||
            !peel_colours(view->rows, set, branches, coloured_for - depth, words) ||
            expand_narrowed(searcher, view, set, depth, words, code))
            return;
        searcher->frames[depth] = (hb_frame){set, view};
        searcher->first_depth = HB_MIN(searcher->first_depth, depth);
        for (size_t w = words; w-- > 0;)
            while (branches[w] && coloured_for == searcher->best && !searcher->stopped) {
                size_t bit = 63 - (size_t)__builtin_clzll(branches[w]), v = 64 * w + bit;
                branches[w] ^= (uint64_t)1 << bit;
                set[w] ^= (uint64_t)1 << bit;
                for (size_t i = 0; i < words; i++)
                    child[i] = set[i] & view->rows[v * words + i];
                searcher->path[depth] = view->vertices[v];
                code->expand[width_index(words)](searcher, view, child, depth + 1);
            }
    }
}

#define DEFINE_EXPANDER(name, attributes, suffix, words)                                           \
    attributes static void name##_##suffix(hb_searcher *searcher, const hb_view *view,             \
                                           uint64_t *set, uint32_t depth) {                        \
        expand(searcher, view, set, depth, words, &(name));                                        \
    }

/* NOLINTBEGIN(bugprone-macro-parentheses): attributes cannot be put in parentheses */
#define DEFINE_INSTRUCTION_SET(name, attributes, extract)                                          \
    static const instruction_set name;                                                             \
    DEFINE_EXPANDER(name, attributes, 1, 1)                                                        \
    DEFINE_EXPANDER(name, attributes, 2, 2)                                                        \
    DEFINE_EXPANDER(name, attributes, 4, 4)                                                        \
    DEFINE_EXPANDER(name, attributes, 8, 8)                                                        \
    DEFINE_EXPANDER(name, attributes, 16, 16)                                                      \
    DEFINE_EXPANDER(name, attributes, any, view->words)                                            \
    attributes static void name##_narrow(hb_view *narrowed, const hb_view *view,                   \
                                         const uint64_t *candidates) {                             \
        narrow(narrowed, view, candidates, extract);                                               \
    }                                                                                              \
    static const instruction_set name = {                                                          \
        {name##_1, name##_2, name##_4, name##_8, name##_16, name##_any}, name##_narrow}
/* NOLINTEND(bugprone-macro-parentheses) */

static uint64_t extract_bit_by_bit(uint64_t word, uint64_t mask) {
    uint64_t packed = 0;
    for (unsigned place = 0; mask; mask &= mask - 1, place++)
        packed |= (word >> __builtin_ctzll(mask) & 1) << place;
    return packed;
}

DEFINE_INSTRUCTION_SET(portable, , extract_bit_by_bit);

#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

WITH_AVX2 static uint64_t extract_with_pext(uint64_t word, uint64_t mask) {
    return _pext_u64(word, mask);
}

DEFINE_INSTRUCTION_SET(avx2, WITH_AVX2, extract_with_pext);
#endif

hb_expander *hb_choose_expander(size_t words, bool vector) {
#ifdef __x86_64__
    if (vector && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return avx2.expand[width_index(words)];
#endif
    (void)vector;
    return portable.expand[width_index(words)];
}
