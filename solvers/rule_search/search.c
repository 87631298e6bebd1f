#include "rule_search/search.h"

#include "rule_search/evaluator.h"

enum { POPULATION, GENERATIONS, AT_RANDOM, POOL };

/* With no limit, a search lasts for about this many lines of bits for each tuple. */
#define USUAL_LINES 1e7
enum { FEWEST_USUAL_GENERATIONS = 1000, MOST_USUAL_GENERATIONS = 100000 };

/* The first round's generations for each slot, and the margins at the two ends of a round. */
enum { FIRST_ROUND = 16 };
#define FIRST_MARGIN_SHARE 0.01
#define LAST_MARGIN 0.5

/* The share of a time limit that is left for filling a pool. */
#define POOL_TIME_SHARE 0.1

const hb_option hb_rules_options[] = {
    [POPULATION] = {"population", HB_OPTION_INTEGER, NULL, 1, 1e7,
                    "tuples of conditions; by default 128 or 32 a thread, and on a GPU 32,768"},
    [GENERATIONS] =
        {"generations", HB_OPTION_INTEGER, NULL, 0, 1e11,
         "generations after the first; by default until the time limit, if there is one"},
    [AT_RANDOM] = {"random", HB_OPTION_FLAG, "no", 0, 1,
                   "draw every tuple at random, as the original does"},
    [POOL] = {"pool", HB_OPTION_INTEGER, "1", 1, 1000,
              "return this many of the best distinct rules"},
    {0},
};

const hb_metric hb_rules_metrics[] = {
    [HB_TRUE_POSITIVES] = {"true_positives", "positive rows that meet the rule"},
    [HB_FALSE_POSITIVES] = {"false_positives", "other rows that do"},
    [HB_FALSE_NEGATIVES] = {"false_negatives", "positive rows that do not"},
    [HB_TUPLE_ROWS_PER_SECOND] = {"tuple_rows_per_second",
                                  "tuples times rows, over the solve time without compiling"},
    [HB_COMPILE_SECONDS] = {"compile_seconds",
                            "on a GPU, the share of the solve time that went on making the kernel"},
    {0},
};

hb_schedule hb_schedule_of(const hb_rule_search *search, uint64_t generation) {
    const hb_table *table = search->table;
    uint64_t length = FIRST_ROUND * (uint64_t)search->population.slots, step = generation;
    for (; step >= length; length += length / 2)
        step -= length;
    const double stake = fmin(table->weight * table->positives, table->rows - table->positives);
    const double last = LAST_MARGIN * fmin(table->weight, 1),
                 first = fmax(FIRST_MARGIN_SHARE * stake, last);
    return (hb_schedule){generation, first * pow(last / first, (double)step / (double)length),
                         step == 0};
}

unsigned hb_batch_length(const hb_rule_search *search, double lines) {
    if (search->stopped || search->winner != HB_NO_WINNER || search->made > search->generations)
        return 0;
    const double each =
        (double)search->population.size * search->vectors.blocks * search->table->expression.count;
    return (unsigned)fmin(fmin(ceil(lines / each), HB_LONGEST_BATCH),
                          (double)(search->generations + 1 - search->made));
}

static double rating_of(unsigned long long rank) {
    const unsigned long long bits = rank >> 63 ? rank ^ 1ULL << 63 : ~rank;
    double rating;
    memcpy(&rating, &bits, sizeof rating);
    return rating;
}

void hb_take_batch(hb_rule_search *search, const hb_batch_status *status) {
    hb_run *run = search->run;
    const bool won = status->winner != HB_NO_WINNER;
    const uint64_t end =
        won ? status->winner / search->population.size : search->made + status->made;
    for (size_t i = 0; search->made < end; i++, search->made++) {
        search->record = HB_MAX(search->record, status->records[i]);
        if (search->record)
            hb_run_record(run, (double)search->made, rating_of(search->record), run->result.bound);
    }
    search->made += won;
    search->winner = status->winner;
    const bool due = hb_run_poll(run, search->made * search->population.size) ||
                     hb_now() > search->last_batch_by;
    search->stopped = search->made <= search->generations && (status->stop || due);
}

/* Of the tuples that met the goal, the first to do so is the answer on every device. */
static uint32_t best_tuple(const hb_rule_search *search) {
    if (search->winner != HB_NO_WINNER)
        return (uint32_t)(search->winner % search->population.size);
    uint32_t best = 0;
    for (uint32_t tuple = 1; tuple < search->population.size; tuple++)
        best = search->best_ratings[tuple] > search->best_ratings[best] ? tuple : best;
    return best;
}

static void offer_tuple(const hb_rule_search *search, hb_rule_pool *pool, uint32_t tuple) {
    uint16_t conditions[HB_MAX_SLOTS] = {0};
    for (size_t slot = 0; slot < search->population.slots; slot++)
        conditions[slot] = search->bests[slot * search->population.size + tuple];
    hb_pool_offer(pool, conditions, search->best_ratings[tuple]);
}

static bool fill_pool(const hb_rule_search *search, hb_rule_pool *pool) {
    if (!(pool->rules = HB_NEW(&search->run->arena, hb_rated_rule, pool->capacity)))
        return false;
    offer_tuple(search, pool, best_tuple(search));
    /* With no whole generation, the tuples have no ratings. */
    if (pool->capacity == 1 || !search->made)
        return true;
    /* After a winner, how far the other tuples got depends on the device. */
    for (uint32_t tuple = 0; search->winner == HB_NO_WINNER && tuple < search->population.size &&
                             !hb_run_should_stop(search->run);
         tuple++)
        offer_tuple(search, pool, tuple);
    return hb_pool_expand(pool, search->run);
}

static void name_conditions(const hb_rule_search *search, const hb_rated_rule *rule,
                            uint32_t *names) {
    for (uint32_t slot = 0; slot < search->population.slots; slot++)
        names[slot] = search->vectors.names[rule->conditions[slot]];
}

static bool keep_alternatives(const hb_rule_search *search, const hb_rule_pool *pool) {
    hb_result *result = &search->run->result;
    const size_t count = pool->count - 1, slots = search->population.slots;
    result->alternatives = hb_allocate(count * slots, sizeof(uint32_t), search->run->error);
    result->alternative_values = hb_allocate(count, sizeof(double), search->run->error);
    if (!result->alternatives || !result->alternative_values)
        return false;
    for (size_t i = 0; i < count; i++) {
        name_conditions(search, &pool->rules[i + 1], result->alternatives + i * slots);
        result->alternative_values[i] = pool->rules[i + 1].rating;
    }
    result->alternative_count = count;
    return true;
}

static bool answer(const hb_rule_search *search, const hb_rated_rule *best) {
    hb_run *run = search->run;
    const hb_table *table = search->table;
    hb_evaluator evaluator;
    hb_evaluator_open(&evaluator, &table->expression, &search->vectors);
    uint32_t hits[2] = {0, 0}, rule[HB_MAX_SLOTS];
    for (uint32_t block = 0; block < search->vectors.blocks; block++)
        hb_rate_block(&evaluator, block, best->conditions, hits, 1, 1);
    hits[1] -= search->vectors.surplus;
    name_conditions(search, best, rule);
    double *metrics = run->result.metrics;
    const double value = table->weight * hits[0] - hits[1];
    metrics[HB_TRUE_POSITIVES] = hits[0];
    metrics[HB_FALSE_POSITIVES] = hits[1];
    metrics[HB_FALSE_NEGATIVES] = table->positives - hits[0];
    metrics[HB_TUPLE_ROWS_PER_SECOND] =
        (double)run->result.nodes * table->rows /
        (hb_run_seconds(run) - fmax(metrics[HB_COMPILE_SECONDS], 0));
    const hb_status outcome = value == run->result.bound ? HB_STATUS_OPTIMAL
                              : search->stopped          ? HB_STATUS_TIMEOUT
                                                         : HB_STATUS_FEASIBLE;
    hb_run_record(run, (double)HB_MAX(search->made, 1) - 1, value, run->result.bound);
    return hb_run_answer(run, outcome, value, rule, search->population.slots);
}

bool hb_rules_solve(const hb_table *table, hb_run *run, uint32_t usual_population,
                    bool (*evolve)(hb_rule_search *search)) {
    const hb_expression *expression = &table->expression;
    const double size = hb_option_value(run->options, &hb_rules_options[POPULATION]);
    const double generations = hb_option_value(run->options, &hb_rules_options[GENERATIONS]);
    hb_rule_search search = {.run = run, .table = table, .winner = HB_NO_WINNER};
    for (uint32_t i = 0; i < expression->count; i++) {
        const hb_node node = expression->nodes[i];
        search.branches[i] = node.kind == 'x'
                                 ? (uint64_t)1 << node.slot
                                 : search.branches[node.left] | search.branches[node.right];
    }
    if (!hb_vectors_open(&search.vectors, table, &run->arena))
        return false;
    run->result.bound = table->weight * table->positives;
    search.population = (hb_tuple_population){
        .size = isnan(size) ? usual_population : (uint32_t)size,
        .slots = expression->slots,
        .conditions = search.vectors.count,
        .branch_count = expression->count - 1,
        .surplus = search.vectors.surplus,
        .at_random = hb_option_value(run->options, &hb_rules_options[AT_RANDOM]) != 0,
        .key = hb_scramble(run->seed),
        .weight = table->weight,
        .goal = fmin(run->target, run->result.bound),
        .branches = search.branches};
    const double usual = fmin(
        fmax(USUAL_LINES / search.vectors.blocks / expression->count, FEWEST_USUAL_GENERATIONS),
        MOST_USUAL_GENERATIONS);
    search.generations =
        (uint64_t)(!isnan(generations)         ? generations
                   : isinf(run->stop.deadline) ? usual
                                               : hb_rules_options[GENERATIONS].maximum);
    hb_rule_pool pool = {table, &search.vectors,
                         .capacity =
                             (uint32_t)hb_option_value(run->options, &hb_rules_options[POOL])};
    search.last_batch_by =
        pool.capacity > 1 ? POOL_TIME_SHARE * hb_now() + (1 - POOL_TIME_SHARE) * run->stop.deadline
                          : INFINITY;
    search.bests =
        HB_NEW(&run->arena, uint16_t, (size_t)search.population.size * expression->slots);
    search.best_ratings = HB_NEW(&run->arena, double, search.population.size);
    return !run->arena.failed && evolve(&search) && fill_pool(&search, &pool) &&
           keep_alternatives(&search, &pool) && answer(&search, pool.rules);
}
