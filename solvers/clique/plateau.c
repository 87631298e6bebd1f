/* A short walk among cliques, to give the exact searches a good first one. It adds a vertex where
 * it can; otherwise swaps one member for a vertex that misses only that member; and when the swaps
 * run out, forces in a random vertex. Without it, thousands of warps would start on subtrees that
 * the final bound prunes at once. */
#include "clique/dense.h"
#include "core/bitset.h"
#include "core/random.h"

#include <string.h>

enum { MAX_WORDS = HB_DENSE_MAX_VERTICES / 64, MAX_WORD_STEPS = 1 << 22 };

typedef struct walk {
    const hb_dense *dense;
    uint32_t size;
    uint64_t members[MAX_WORDS];
    uint64_t spent[MAX_WORDS]; /* has been a member since the last forced vertex */
    uint64_t miss_none[MAX_WORDS], miss_one[MAX_WORDS];
} walk;

static void find_moves(walk *state) {
    const size_t words = state->dense->words;
    hb_bitset_fill(state->miss_none, words, state->dense->vertices);
    memset(state->miss_one, 0, words * sizeof *state->miss_one);
    for (size_t at = 0; at < words; at++)
        for (uint64_t bits = state->members[at]; bits; bits &= bits - 1) {
            const uint64_t *row =
                state->dense->rows + (64 * at + (size_t)__builtin_ctzll(bits)) * words;
            for (size_t w = 0; w < words; w++) {
                state->miss_one[w] =
                    (state->miss_one[w] & row[w]) | (state->miss_none[w] & ~row[w]);
                state->miss_none[w] &= row[w];
            }
        }
}

/* The first vertex of `set` outside `barred`, going round from `start`; or UINT32_MAX. */
static uint32_t pick(const uint64_t *set, const uint64_t *barred, size_t words, uint32_t start) {
    for (size_t step = 0; step <= words; step++) {
        size_t w = (start / 64 + step) % words;
        uint64_t bits = set[w] & ~barred[w] & (step ? UINT64_MAX : UINT64_MAX << start % 64);
        if (bits)
            return (uint32_t)(64 * w) + (uint32_t)__builtin_ctzll(bits);
    }
    return UINT32_MAX;
}

static void move(walk *state, uint32_t random_vertex) {
    const size_t words = state->dense->words;
    find_moves(state);
    uint32_t v = pick(state->miss_none, state->members, words, random_vertex);
    if (v == UINT32_MAX)
        v = pick(state->miss_one, state->spent, words, random_vertex);
    if (v == UINT32_MAX) {
        v = random_vertex;
        memset(state->spent, 0, words * sizeof *state->spent);
    }
    hb_bitset_add(state->members, v);
    for (size_t w = 0; w < words; w++)
        state->spent[w] |= state->members[w] &= state->dense->rows[v * words + w];
    state->size = (uint32_t)hb_bitset_count(state->members, words);
}

void hb_dense_walk(hb_dense *dense, uint64_t moves, uint64_t seed) {
    walk state = {.dense = dense};
    for (uint32_t i = 0; i < dense->best_size; i++)
        hb_bitset_add(state.members, dense->best[i]);
    for (uint64_t made = 0, steps = 0;
         made < moves && steps < MAX_WORD_STEPS && dense->best_size < dense->bound; made++) {
        move(&state, hb_random_below(hb_random_at(seed, 0, made).word[0], dense->vertices));
        steps += (uint64_t)state.size * dense->words;
        if (state.size > dense->best_size)
            dense->best_size = (uint32_t)hb_bitset_list(state.members, dense->words, dense->best);
    }
}
