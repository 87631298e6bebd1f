/* Takes a population through its generations step by step, and checks each step's invariants. */
#include "solvers/test_cities.h"
#include "tsp/eax/child.h"
#include "tsp/eax/eax.h"
#include "tsp/eax/replace_parent.h"
#include "tsp/eax/stage.h"
#include "tsp/eax/start.h"

#include <stdlib.h>

static bool has_edge(const hb_pair_workspace *tour, uint32_t a, uint32_t b) {
    return tour->links[a].node[0] == b || tour->links[a].node[1] == b;
}

/* Follows the child from node to node. `model`, unless NULL, must have each of its edges. */
static hb_cost length_of_one_cycle(const hb_costs *costs, const hb_pair_workspace *parent,
                                   const hb_segments *child, const hb_pair_workspace *model) {
    hb_cost length = 0;
    uint32_t at = 0, before = hb_position_beside(child, 0, 0, 0);
    for (uint32_t visited = 1; visited <= costs->count; visited++) {
        uint32_t s = hb_segment_at(child, at), left = hb_position_beside(child, s, at, 0);
        uint32_t right = hb_position_beside(child, s, at, 1), next = left == before ? right : left;
        assert_true(left != right && (left == before || right == before));
        assert_true((next == 0) == (visited == costs->count));
        assert_true(!model || has_edge(model, parent->order[at], parent->order[next]));
        length += hb_edge_cost(costs, parent->order[at], parent->order[next]);
        before = at;
        at = next;
    }
    return length;
}

/* Counts in `uses` how often each edge lies on a cycle. */
static void check_cycles_alternate(const hb_pair_workspace *a, const hb_pair_workspace *b,
                                   size_t nodes, uint8_t *uses) {
    for (uint32_t cycle = 0; cycle < a->pair->cycles; cycle++) {
        const uint32_t *trail = a->trail + 2 * a->cycle_starts[cycle],
                       size = 2 * hb_cycle_length(a, cycle);
        assert_true(size != 2);
        for (uint32_t i = 0; i < size; i++) {
            uint32_t from = trail[i], to = trail[(i + 1) % size];
            assert_true(has_edge(a, from, to) == !(i % 2) && has_edge(b, from, to) == i % 2);
            assert_int_equal(++uses[HB_MIN(from, to) * nodes + HB_MAX(from, to)], 1);
        }
    }
}

static void check_cycles(const hb_population *population, uint32_t index, uint32_t *memory) {
    const hb_pair_workspace a = hb_workspace_of(population, index),
                            b = hb_workspace_of(population, hb_mate_of(population, index));
    const uint32_t nodes = population->costs.count;
    size_t mark = pool_mark();
    uint8_t *uses = pool_array((size_t)nodes * nodes, 1);
    check_cycles_alternate(&a, &b, nodes, uses);
    if (population->state->stage == HB_STAGE_BLOCKS && a.pair->cycles) {
        for (uint32_t low = 0; low < nodes; low++)
            for (uint32_t high = low + 1; high < nodes; high++)
                assert_true(uses[low * nodes + high] ==
                            (has_edge(&a, low, high) != has_edge(&b, low, high)));
        uint32_t *all = pool_array(a.pair->cycles, sizeof *all);
        hb_cost gain = 0;
        for (uint32_t cycle = 0; cycle < a.pair->cycles; cycle++) {
            all[cycle] = 1;
            gain += a.cycle_gains[cycle];
        }
        hb_segments child = hb_segments_in(memory, (uint32_t)hb_room(nodes), 0);
        hb_apply_cycles(&child, &a, nodes, 0, all);
        assert_int_equal(length_of_one_cycle(&population->costs, &a, &child, &b), b.pair->length);
        assert_int_equal(a.pair->length - gain, b.pair->length);
    }
    pool_release(mark);
}

/* Returns the population's entropy. */
static double check_population(const hb_population *population) {
    const uint32_t nodes = population->costs.count;
    size_t mark = pool_mark();
    uint32_t *recount = pool_array((size_t)nodes * nodes, sizeof *recount);
    for (uint32_t index = 0; index < population->size; index++) {
        const hb_pair_workspace tour = hb_workspace_of(population, index);
        hb_cost length = 0;
        for (uint32_t p = 0; p < nodes; p++) {
            uint32_t from = tour.order[p], to = tour.order[(p + 1) % nodes];
            assert_true(tour.positions[from] == p && has_edge(&tour, from, to) &&
                        has_edge(&tour, to, from));
            length += hb_edge_cost(&population->costs, from, to);
            recount[HB_MIN(from, to) * nodes + HB_MAX(from, to)]++;
        }
        assert_int_equal(length, tour.pair->length);
    }
    double entropy = 0;
    for (uint32_t low = 0; low < nodes; low++)
        for (uint32_t high = low + 1; high < nodes; high++) {
            assert_int_equal(hb_edge_count(population, high, low), recount[low * nodes + high]);
            double share = (double)recount[low * nodes + high] / population->size;
            entropy -= share > 0 ? share * log(share) : 0;
        }
    pool_release(mark);
    return entropy;
}

/* Children that outgrow the small quick memory move, as on a GPU. Returns the winner's entropy
 * lost. */
static int64_t breed_and_check(const hb_population *population, uint32_t index, uint32_t *memory) {
    enum { QUICK_CAPACITY = 8 };
    uint32_t quick[QUICK_CAPACITY * HB_WORDS_PER_SEGMENT], quick_stack[4];
    const hb_child_scratch scratch = {quick, QUICK_CAPACITY, memory};
    const hb_pair_workspace work = hb_workspace_of(population, index);
    int64_t lost = 0;
    hb_find_cycles(population, &work, index, quick_stack, COUNT(quick_stack));
    check_cycles(population, index, memory);
    if (population->state->stage == HB_STAGE_BLOCKS)
        hb_find_touches(population, &work);
    for (uint32_t number = 0; number < HB_MIN(work.pair->cycles, population->pair_children);
         number++) {
        hb_child child = hb_make_child(population, index, number, &scratch);
        if (child.score)
            assert_int_equal(length_of_one_cycle(&population->costs, &work, &child.segments, NULL),
                             work.pair->length - child.gain);
        if (child.score > work.pair->score) {
            work.pair->score = child.score;
            hb_keep_child(&work, population->costs.count, &child);
            lost = hb_entropy_lost(population, &work, &child.segments);
        }
    }
    return lost;
}

/* Pairs take turns here, so that each child's effect on the entropy can be seen alone. The stages
 * alternate, so that the second also meets tours that differ a lot. */
static bool evolve_and_check(hb_eax *eax) {
    hb_population population = eax->population;
    population.state = pool_array(1, sizeof *population.state);
    population.pairs = pool_array(population.size, sizeof *population.pairs);
    population.workspaces = pool_array(population.size, population.workspace_bytes);
    population.edge_counts =
        pool_array(hb_edge_slots(population.costs.count, population.size), sizeof(uint64_t));
    uint32_t *memory = pool_array(hb_scratch_words(population.costs.count), sizeof *memory),
             adopted = 0;
    for (uint32_t index = 0; index < population.size; index++) {
        const hb_pair_workspace work = hb_workspace_of(&population, index);
        for (hb_waiting waiting = hb_start_tour(&population, &work, index); waiting.count;)
            hb_improve_tour(&population.costs, &work, &waiting);
        hb_enter_tour(&population.costs, &work);
        hb_count_gained_edges(&population, &work);
    }
    hb_end_generation(&population, false);
    double entropy = check_population(&population);
    for (int generation = 0; generation < 8; generation++) {
        population.state->stage = generation % 2 ? HB_STAGE_BLOCKS : HB_STAGE_SINGLE;
        for (uint32_t index = 0; index < population.size; index++) {
            const hb_pair_workspace work = hb_workspace_of(&population, index);
            double expected =
                entropy - (double)breed_and_check(&population, index, memory) * 0x1p-30;
            adopted += work.pair->score != 0;
            hb_replace_parent(&work, population.costs.count);
            hb_uncount_lost_edges(&population, &work);
            hb_count_gained_edges(&population, &work);
            entropy = check_population(&population);
            assert_true(fabs(entropy - expected) < 1e-6);
        }
        hb_end_generation(&population, true);
    }
    assert_true(adopted >= population.size);
    memcpy(eax->fittest, hb_workspace_of(&population, population.state->fittest).order,
           population.costs.count * sizeof *eax->fittest);
    hb_eax_report(eax, population.state);
    return true;
}

static bool solve_and_check(const void *cities, hb_run *run) {
    hb_tour_search search;
    return hb_tour_search_open(&search, cities, run) &&
           hb_eax_search(&search, &(hb_eax_engine){2, 12, 12, 1, evolve_and_check}) &&
           hb_tour_search_answer(&search);
}

static void every_step_of_eax_keeps_its_invariants(void **state) {
    const hb_variant_descriptor checked = {
        .options = hb_eax_options, .metrics = hb_eax_metrics, .solve = solve_and_check};
    const char *const cases[][2] = {{test_places("EUC_2D", 127, 1, 1e4), ""},
                                    {test_places("CEIL_2D", 128, 3, 1e3), ""},
                                    {test_places("EUC_2D", 63, 1, 1e3), "open=yes"},
                                    {test_matrix(64, 1, NEGATIVE).path, ""},
                                    {test_matrix(48, 2, ASYMMETRIC | FRACTIONAL).path, ""}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const hb_options *options = options_for("tsp", "cpu-eax", cases[i][1]);
        const hb_instance *instance = instance_from(cases[i][0], options);
        hb_run *run = open_run(options);
        run->seed = i;
        assert_true(hb_run_variant(run, &checked, hb_loaded(instance)->data));
        assert_true(hb_verify(instance, run->result.solution, run->result.solution_size,
                              hb_timeline_at(&run->result, run->result.timeline_size - 1)->value,
                              NULL));
    }
}

int eax_step_tests(void) {
    GROUP(TEST(every_step_of_eax_keeps_its_invariants));
}
