#include "report/colours.h"

#include "support/index.h"

/* Blue, orange, green, purple, vermilion, sky blue, grey, yellow: the clearest first. */
static const size_t preferred[PALETTE_SIZE] = {1, 2, 3, 4, 6, 0, 5, 7};

typedef struct palette {
    text_index variants;
    size_t *colours; /* SIZE_MAX until chosen */
    unsigned taken;
} palette;

static void give(palette *chosen, size_t variant, size_t colour) {
    chosen->colours[variant] = colour;
    chosen->taken |= 1U << colour;
}

/* Where it is free, a variant's place in its problem's list makes it look the same in other
 * reports. */
static void give_usual_colours(palette *chosen, const problem_type *problem) {
    const hb_variant *variant;
    for (size_t place = 0; place < PALETTE_SIZE && (variant = problem_variant_at(problem, place));
         place++) {
        const size_t number = index_find(&chosen->variants, variant->name);
        if (number != SIZE_MAX && chosen->colours[number] == SIZE_MAX &&
            !(chosen->taken >> place & 1))
            give(chosen, number, place);
    }
}

static unsigned colours_beside(const palette *chosen, results_list gathered, const char *variant) {
    unsigned beside = 0;
    EACH (one, gathered) {
        unsigned here = 0;
        bool takes_part = false;
        EACH (each, one->summaries) {
            const size_t colour = chosen->colours[index_find(&chosen->variants, each->variant)];
            here |= colour == SIZE_MAX ? 0 : 1U << colour;
            takes_part |= same(each->variant, variant);
        }
        beside |= takes_part ? here : 0;
    }
    return beside;
}

static size_t first_outside(unsigned used, size_t otherwise) {
    for (size_t i = 0; i < PALETTE_SIZE; i++)
        if (!(used >> preferred[i] & 1))
            return preferred[i];
    return otherwise;
}

void choose_colours(results_list gathered) {
    palette chosen = {0};
    EACH (one, gathered)
        EACH (each, one->summaries)
            index_add(&chosen.variants, each->variant);
    const texts names = chosen.variants.keys;
    chosen.colours =
        memset(pool_array(names.count, sizeof(size_t)), 0xFF, names.count * sizeof(size_t));
    EACH (one, gathered)
        give_usual_colours(&chosen, &one->problem);
    for (size_t i = 0; i < names.count; i++)
        if (chosen.colours[i] == SIZE_MAX)
            give(&chosen, i,
                 first_outside(chosen.taken,
                               first_outside(colours_beside(&chosen, gathered, names.items[i]),
                                             preferred[i % PALETTE_SIZE])));
    EACH (one, gathered)
        EACH (each, one->summaries)
            each->colour = chosen.colours[index_find(&chosen.variants, each->variant)];
}
