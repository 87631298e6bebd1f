/* Looks at the shape of a search by following a few ways down its tree, as Knuth (1975) does to
 * estimate its size. Each way starts at a different branch of the root, and then takes first
 * branches, since those have the largest subtrees. */
#include "clique/cpu/bound.h"
#include "clique/search.h"

enum { PROBES = 4 };

/* Drops the node's branches above that rank, and returns the one there. */
static uint32_t take_branch(uint64_t *node, size_t words, uint32_t rank) {
    for (size_t w = words - 1;;) {
        while (!node[words + w])
            w--;
        const size_t v = 64 * w + hb_highest_member(node[words + w]);
        hb_bitset_remove(node, v);
        hb_bitset_remove(node + words, v);
        if (!rank--)
            return (uint32_t)v;
    }
}

hb_leaf hb_probe_leaf(const hb_bit_matrix *matrix, uint32_t cutoff, hb_arena *arena) {
    hb_bounder bounder = {hb_choose_branchers(true, true)};
    hb_brancher *branch = hb_brancher_for(&bounder, matrix);
    const size_t words = matrix->words;
    uint64_t *root = HB_NEW(arena, uint64_t, 4 * words);
    hb_leaf smallest = {matrix->vertices, cutoff};
    if (!hb_bounder_open(&bounder, matrix->vertices, arena))
        return smallest;
    uint64_t *node = root + 2 * words;
    hb_bitset_fill(root, words, matrix->vertices);
    const uint32_t roots_branches = branch(&bounder, matrix, root, root, root, cutoff);
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        memcpy(node, root, 2 * words * sizeof *node);
        for (uint32_t depth = 1, branches = roots_branches; branches && depth <= cutoff; depth++) {
            const uint64_t *row = hb_matrix_row(
                matrix, take_branch(node, words, depth == 1 ? probe * branches / PROBES : 0));
            for (size_t w = 0; w < words; w++)
                node[w] &= row[w];
            const uint32_t candidates = (uint32_t)hb_bitset_count(node, words);
            if (candidates < smallest.candidates)
                smallest = (hb_leaf){candidates, cutoff - depth};
            branches = branch(&bounder, matrix, node, node, node, cutoff - depth);
        }
    }
    return smallest;
}
