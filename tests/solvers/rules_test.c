#include "harness.h"
#include "report/statistics.h"
#include "rule_search/kernel_source.h"
#include "rule_search/search.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 2100, LEVELS = 3, MISSING = LEVELS, COLUMNS = 2, TESTS = 16 };

typedef struct sample {
    unsigned count, cells[MOST_ROWS][COLUMNS + 1];
} sample;

static const char *random_table(sample *made, uint64_t seed, unsigned count) {
    static const char *const words[][LEVELS + 1] = {{"red", "green", "blue", "?"},
                                                    {"-1", "0.5", "10", ""}};
    texts lines = {0};
    APPEND(lines, "colour,size,class");
    made->count = count;
    for (unsigned r = 0; r < count; r++) {
        const hb_random_block block = hb_random_at(seed, 0, r);
        unsigned *cells = made->cells[r];
        for (unsigned c = 0; c < COLUMNS; c++)
            cells[c] = r < LEVELS ? r : block.word[c] % (LEVELS + 1);
        cells[COLUMNS] =
            !r || (hb_scramble(seed + 4 * cells[0] + cells[1]) % 2) != (block.word[2] % 5 == 0);
        APPEND(lines, text_format("%s,%s,%s", words[0][cells[0]], words[1][cells[1]],
                                  cells[COLUMNS] ? "yes" : "no"));
    }
    return scratch_write("t.csv", text_join(lines, "\n"));
}

/* Each column's = and !=, and the size's two thresholds either way. */
static bool passes(const unsigned *cells, unsigned test) {
    const unsigned cell = cells[test >= 2 * LEVELS];
    return cell != MISSING &&
           (test < 4 * LEVELS ? cell == test / 2 % LEVELS : cell <= test / 2 % 2) == test % 2;
}

static const char *const shapes[] = {"x0&x1|x2", "!x0^x1&x2", "!(x2|x1)&(x0|x1)", "x7&&!!x3||~X1"};

static bool shape_holds(size_t shape, bool a, bool b, bool c) {
    return (bool[]){(a && b) || c, !a != (b && c), !(c || b) && (a || b), (c && b) || !a}[shape];
}

static int falling(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* One for each set of rows that some rule picks, best first. */
static samples all_ratings(const sample *made, size_t shape, double weight) {
    double worth[LEVELS + 1][LEVELS + 1][2] = {{{0}}};
    for (unsigned r = 0; r < made->count; r++)
        worth[made->cells[r][0]][made->cells[r][1]][made->cells[r][2]]++;
    bool *seen = pool_array(1 << 16, sizeof *seen);
    samples ratings = {0};
    for (unsigned tuple = 0; tuple < TESTS * TESTS * TESTS; tuple++) {
        double rating = 0;
        unsigned picked = 0;
        for (unsigned kind = 0; kind < 16; kind++) {
            const unsigned cells[] = {kind / 4, kind % 4};
            const double *counts = worth[kind / 4][kind % 4];
            if (counts[0] + counts[1] > 0 && shape_holds(shape, passes(cells, tuple % TESTS),
                                                         passes(cells, tuple / TESTS % TESTS),
                                                         passes(cells, tuple / TESTS / TESTS))) {
                rating += weight * counts[1] - counts[0];
                picked |= 1U << kind;
            }
        }
        if (!seen[picked])
            APPEND(ratings, rating);
        seen[picked] = true;
    }
    qsort(ratings.items, ratings.count, sizeof(double), falling);
    return ratings;
}

static void rules_match_brute_force(void **state) {
    const char *variant = variant_of(state);
    const unsigned sizes[] = {3, 31, 32, 33, 64, 65, 1023, 1024, 1025, 2048, MOST_ROWS};
    sample *made = pool_array(1, sizeof *made);
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const double weight = i % 3 ? 1.5 : 0.25;
        const char *path = random_table(made, i, sizes[i]);
        const hb_result *result =
            solve("rules", variant, path,
                  text_format("expression=%s weight=%g population=128 generations=300",
                              shapes[i % COUNT(shapes)], weight));
        assert_true(result->value == all_ratings(made, i % COUNT(shapes), weight).items[0]);
        assert_true(result->value == weight * result->metrics[HB_TRUE_POSITIVES] -
                                         result->metrics[HB_FALSE_POSITIVES]);
    }
}

static void the_pool_holds_the_best_distinct_rules(void **state) {
    const char *variant = variant_of(state);
    sample *made = pool_array(1, sizeof *made);
    for (size_t i = 0; i < 8; i++) {
        const char *path = random_table(made, i, i < 4 ? 6 : 1500);
        const samples wanted = all_ratings(made, i % COUNT(shapes), 1.5);
        const hb_result *result =
            solve("rules", variant, path,
                  text_format("expression=%s population=256 generations=20 pool=100",
                              shapes[i % COUNT(shapes)]));
        assert_int_equal(result->alternative_count + 1, HB_MIN(wanted.count, 100));
        assert_true(result->value == wanted.items[0]);
        for (size_t k = 0; k < HB_MIN(result->alternative_count, 10); k++)
            assert_true(result->alternative_values[k] == wanted.items[k + 1]);
    }
}

static void a_pool_is_verified_and_printed(void **state) {
    scratch_generate("table-1000-8", 1);
    const char *command = "$HB solve rules table* --set pool=3 --set generations=50";
    const outcome printed = shell(command);
    assert_int_equal(printed.code, 0);
    assert_contains(printed.out, "rank 3");
    assert_lacks(printed.out, "rank 4");
    assert_contains(shell(text_format("%s --json", command)).out,
                    "\"alternatives\": [{\"value\": ");
}

static void evolving_beats_drawing_at_random(void **state) {
    const char *path = scratch_generate("table-1000-30", 1),
               *settings = "expression=(x0|x1|x2)&(x3|x4) generations=2000 population=64";
    const hb_result *evolved = solve("rules", "cpu-ga", path, settings),
                    *drawn = solve("rules", "cpu-ga", path, text_format("%s random=yes", settings));
    assert_true(evolved->metrics[HB_FALSE_POSITIVES] + evolved->metrics[HB_FALSE_NEGATIVES] < 35);
    assert_true(drawn->value < 0.9 * evolved->value);
}

static void a_threshold_is_found_exactly(void **state) {
    texts lines = {0};
    APPEND(lines, "age,town,buys");
    for (int i = 0; i < 600; i++)
        APPEND(lines, text_format("%d.5,%s,%d", i * 7 % 600, i % 3 ? "Bath" : "New York",
                                  i * 7 % 600 > 417 && i % 3 == 0));
    scratch_write("t.csv", text_join(lines, "\n"));
    outcome result = shell("$HB solve rules t.csv --set 'expression = x0 & x1' --output s && sort "
                           "s && $HB check rules t.csv s --set 'expression=x0&x1'");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "status       optimal");
    assert_contains(result.out, "buys=1 if ");
    assert_contains(result.out, "true positives: 60 of 60, false positives: 0 of 540");
    assert_contains(result.out, "age>419.5\ntown=New York");
}

static void text_options_pass_through_a_config(void **state) {
    scratch_write("t.csv", "\"is it, 100%\",a=b\nvery much,1\nno,2\n");
    scratch_write("c.ini", "[experiment e]\nproblem = rules\ninstances = t.csv\ncolumn = \"Is it, "
                           "100%\"\npositive = very much\n"
                           "expression = x0, !x0 | x0\nrepetitions = 1\ngenerations = 5\n");
    outcome result = shell(RUN " && " RUN);
    assert_contains(result.out, "is it, 100%=very much if a=b=1; true positives: 1 of 1");
    assert_contains(result.out, "reused 2, measured 0");
    assert_string_equal(outline_of(scratch_rows("out/m.csv")), "auto:optimal auto:feasible");
}

static void a_bad_expression_is_refused(void **state) {
    const char *const cases[][2] = {{"x0&", "ends where a variable"},
                                    {"(x0|x1", "ends where an operator or ')'"},
                                    {"x0 x1", "needs '&', '|' or '^' at character 4"},
                                    {"x0);system(\"id\")", "at character 3"},
                                    {"y", "needs a variable such as x0"}};
    hb_expression parsed;
    hb_error error;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(hb_expression_parse(cases[i][0], &parsed, &error));
        assert_contains(error.message, cases[i][1]);
    }
    const char *text = "x0";
    for (int i = 1; i <= HB_MAX_SLOTS; i++) {
        assert_true(hb_expression_parse(text, &parsed, &error));
        text = text_format("x%d^(%s)", i, text);
    }
    assert_false(hb_expression_parse(text, &parsed, &error));
    assert_contains(error.message, "limit of 64");
}

static void the_kernel_comes_from_the_tree(void **state) {
    hb_expression parsed;
    assert_true(hb_expression_parse(" X70 || ~x05&&x70 ", &parsed, NULL));
    const char *source = pool_adopt(
        hb_rating_source(&parsed, &(hb_vectors){.count = 9}, (hb_rating_shape){0}, NULL), free);
    assert_contains(source, "RULE(part) v[1].part | (~(v[0].part) & v[1].part)\n");
    assert_contains(source, "CONDITIONS = 9");
}

static void the_widest_expression_runs(void **state) {
    const char *text = "x0";
    for (int i = 1; i < HB_MAX_SLOTS; i += 3)
        text = text_format("(x%d|!x%d&x%d)^(%s)", i, i + 1, i + 2, text);
    const hb_result *result = solve("rules", variant_of(state), scratch_generate("table-1500-7", 1),
                                    text_format("expression=%s generations=3 population=40", text));
    assert_int_equal(result->solution_size, HB_MAX_SLOTS);
    assert_true(result->trace[0].y <= result->value);
}

int rules_tests(void) {
    GROUP(TEST_WITH(rules_match_brute_force, "cpu-ga"),
          TEST_WITH(rules_match_brute_force, "cuda-ga"),
          TEST_WITH(the_widest_expression_runs, "cpu-ga"),
          TEST_WITH(the_widest_expression_runs, "cuda-ga"),
          TEST_WITH(the_pool_holds_the_best_distinct_rules, "cpu-ga"),
          TEST_WITH(the_pool_holds_the_best_distinct_rules, "cuda-ga"),
          TEST_WITH(the_pool_holds_the_best_distinct_rules, "auto"),
          TEST(a_pool_is_verified_and_printed), TEST(evolving_beats_drawing_at_random),
          TEST(a_threshold_is_found_exactly), TEST(text_options_pass_through_a_config),
          TEST(a_bad_expression_is_refused), TEST(the_kernel_comes_from_the_tree));
}
