/* The expected figures are SciPy 1.17's, on the same numbers. */
#include "harness.h"
#include "report/rank_tests.h"

/* A small modulus gives ties, and a whole shift gives zeros. */
static samples residues(int count, int modulus, double shift) {
    samples made = {0};
    for (int i = 1; i <= count; i++)
        APPEND(made, (i * i * 37 + i * 11) % modulus - shift);
    return made;
}

static void wilcoxons_test_agrees_with_scipy(void **state) {
    static const struct {
        int count, modulus;
        double shift, statistic, p_value;
    } cases[] = {{8, 101, 30.25, 1, 0.015625},
                 {12, 7, 2, 6, 0.09375},
                 {13, 5, 1, 15, 0.6484375},
                 {14, 7, 2, 10, 0.07051342305808123},
                 {50, 1009, 400.25, 608, 0.7813934753886187},
                 {51, 1009, 400.25, 608, 0.6061752519894534},
                 {200, 9, 3, 1958, 4.284322377985359e-14}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const signed_rank_test test =
            wilcoxon_test(residues(cases[i].count, cases[i].modulus, cases[i].shift));
        assert_near(test.statistic, cases[i].statistic);
        assert_near(test.p_value, cases[i].p_value);
    }
    assert_near(wilcoxon_test(residues(9, 1, 0)).p_value, 1);
    assert_near(wilcoxon_test((samples){(double[]){-3, -2, 1, 0}, 4}).effect, (5.0 - 1) / 6);
}

static void friedmans_test_agrees_with_scipy(void **state) {
    static const struct {
        int instances, solvers, modulus;
        double statistic, p_value;
    } cases[] = {{6, 3, 101, 1, 0.6065306597126334},
                 {10, 4, 5, 18.266666666666662, 0.0003875137743710299},
                 {60, 7, 11, 128.9427692307692, 2.145891608487043e-25}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const size_t solvers = (size_t)cases[i].solvers;
        const samples values = residues(cases[i].instances * cases[i].solvers, cases[i].modulus, 0);
        for (size_t k = 0; k < values.count; k++)
            values.items[k] += (double)(k % solvers);
        const friedman_test test =
            friedman_test_of(values.items, (size_t)cases[i].instances, solvers);
        assert_near(test.statistic, cases[i].statistic);
        assert_near(test.p_value, cases[i].p_value);
    }
}

static void holms_correction_keeps_the_order(void **state) {
    double p_values[] = {0.04, 0.01, 0.6, 0.03, 0.7};
    const double corrected[] = {0.12, 0.05, 1, 0.12, 1};
    holm_correct((samples){p_values, COUNT(p_values)});
    for (size_t i = 0; i < COUNT(p_values); i++)
        assert_near(p_values[i], corrected[i]);
}

int rank_tests_tests(void) {
    GROUP(TEST(wilcoxons_test_agrees_with_scipy), TEST(friedmans_test_agrees_with_scipy),
          TEST(holms_correction_keeps_the_order));
}
