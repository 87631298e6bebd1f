/* Raises a Lagrangian bound by subgradient steps: a node of too high a degree gets dearer.
 *
 * At first each price has a step size of its own, which grows while its direction holds, as in
 * Rprop (Riedmiller and Braun, 1993). That is quick, but cannot move a whole cluster. The volume
 * algorithm (Barahona and Anbil, 2000) then takes over, with each step scaled by the spacing of the
 * nodes there. */
#include "tsp/bound/steps.h"

/* These were fitted on TSPLIB instances of 1,000 to 14,000 cities. */
enum { SEPARATE_ITERATIONS = 80, SPACING_RANK = 4 };
#define FIRST_STEP_SHARE 0.08F
#define SEPARATE_WEIGHT 0.15F

/* The volume algorithm's step shrinks after so many failures, and a cycle ends at its least size.
 * Each further cycle has a longer memory and more patience, which clustered cities need. */
static const struct {
    double weight;
    uint32_t patience;
} cycles[] = {{0.08, 12}, {0.025, 30}, {0.008, 80}};
#define FIRST_STEP_SIZE 0.03
#define LEAST_STEP_SIZE 5e-4

/* There is no further cycle after one that gained less than this share of the gap. */
#define LEAST_GAIN 0.005

/* In price units. */
static float spacing_at(const hb_relaxation *relaxed, uint32_t node) {
    const hb_cost *near = relaxed->costs->neighbour_costs + (size_t)node * HB_NEIGHBOURS;
    hb_cost spread = 0;
    for (int k = 1; k < HB_NEIGHBOURS && (k <= SPACING_RANK || !spread); k++)
        spread =
            HB_MAX(spread, llabs(HB_MIN(near[k], relaxed->cap) - HB_MIN(near[0], relaxed->cap)));
    return (float)fmax(ldexp((double)HB_MAX(spread, 1), relaxed->shift), 1);
}

static int64_t limited(const hb_price_steps *steps, double price) {
    return (int64_t)HB_MIN(HB_MAX(price, -steps->limit), steps->limit);
}

bool hb_price_steps_open(hb_price_steps *steps, const hb_relaxation *relaxed, double limit,
                         hb_arena *arena) {
    const uint32_t count = relaxed->special;
    const hb_cost *assigned = relaxed->costs->prices;
    *steps = (hb_price_steps){count,
                              0,
                              HB_NEW(arena, int64_t, count + 1),
                              HB_NEW(arena, int64_t, count + 1),
                              INT64_MIN,
                              HB_NEW(arena, float, count),
                              HB_NEW(arena, float, count),
                              limit,
                              FIRST_STEP_SIZE};
    for (uint32_t node = 0; node < count && !arena->failed; node++) {
        steps->best[node] = steps->current[node] =
            assigned ? limited(steps, -ldexp((double)assigned[node], relaxed->shift)) : 0;
        steps->scales[node] = FIRST_STEP_SHARE * spacing_at(relaxed, node);
    }
    return !arena->failed;
}

static void step_separately(hb_price_steps *steps, const int32_t *degrees) {
    for (uint32_t node = 0; node < steps->count; node++) {
        const float excess = (float)degrees[node] - 2, agreement = excess * steps->directions[node];
        steps->scales[node] *= 0.995F + 0.125F * (float)((agreement > 0) - (agreement < 0));
        steps->directions[node] += SEPARATE_WEIGHT * (excess - steps->directions[node]);
        steps->current[node] =
            limited(steps, (double)steps->current[node] +
                               steps->scales[node] * (steps->directions[node] + 0.1F * excess));
    }
}

static void adapt_step_size(hb_price_steps *steps, bool improved, bool agreed, double ceiling) {
    steps->failures = improved ? 0 : steps->failures + 1;
    if (improved && agreed)
        steps->step_size = fmin(1.1 * steps->step_size, 2);
    if (steps->failures && steps->failures % cycles[steps->cycle].patience == 0)
        steps->step_size *= 0.66;
    if (steps->step_size >= LEAST_STEP_SIZE)
        return;
    steps->converged = steps->cycle + 1 == HB_COUNT(cycles) ||
                       (double)(steps->best_value - steps->cycle_began) <=
                           LEAST_GAIN * (ceiling - (double)steps->best_value);
    steps->cycle += !steps->converged;
    steps->cycle_began = steps->best_value;
    steps->step_size = FIRST_STEP_SIZE;
}

static void step_by_volume(hb_price_steps *steps, bool improved, const int32_t *degrees,
                           double ceiling) {
    double new_by_new = 0, new_by_old = 0, old_by_old = 0;
    for (uint32_t node = 0; node < steps->count; node++) {
        const float excess = (float)degrees[node] - 2, old = steps->directions[node],
                    scale = steps->scales[node];
        new_by_new += scale * excess * excess;
        new_by_old += scale * excess * old;
        old_by_old += scale * old * old;
    }
    adapt_step_size(steps, improved, new_by_old >= 0, ceiling);
    /* The weight that makes the direction shortest, within limits. */
    const double most = cycles[steps->cycle].weight,
                 weight = fmin(
                     fmax((old_by_old - new_by_old) / (new_by_new - 2 * new_by_old + old_by_old),
                          most / 4),
                     most),
                 norm = weight * weight * new_by_new + 2 * weight * (1 - weight) * new_by_old +
                        (1 - weight) * (1 - weight) * old_by_old,
                 length =
                     steps->step_size * (ceiling - (double)steps->best_value) / fmax(norm, 1e-9);
    for (uint32_t node = 0; node < steps->count; node++) {
        steps->directions[node] +=
            (float)weight * ((float)degrees[node] - 2 - steps->directions[node]);
        steps->current[node] =
            limited(steps, (double)steps->best[node] +
                               length * steps->scales[node] * steps->directions[node]);
    }
}

void hb_step_prices(hb_price_steps *steps, const hb_relaxation *relaxed, int64_t value,
                    const int32_t *degrees, double ceiling) {
    const bool improved = value > steps->best_value;
    if (improved) {
        steps->best_value = value;
        memcpy(steps->best, steps->current, steps->count * sizeof *steps->best);
    }
    if (steps->iterations++ >= SEPARATE_ITERATIONS) {
        step_by_volume(steps, improved, degrees, ceiling);
        return;
    }
    step_separately(steps, degrees);
    steps->cycle_began = steps->best_value;
    for (uint32_t node = 0; steps->iterations == SEPARATE_ITERATIONS && node < steps->count; node++)
        steps->scales[node] = spacing_at(relaxed, node);
}
