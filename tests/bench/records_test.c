#include "harness.h"

#define HEADER "experiment,problem,instance,variant,machine,status,value,solve_seconds,note,trace\n"
#define ROW_START "e,tsp,i,auto,m,optimal,"

static void results_survive_a_spreadsheet(void **state) {
    const char *const spellings[] = {
        HEADER ROW_START "3491,0.25,,\n", HEADER ROW_START "\"3,491\",2.5E-01,\n",
        HEADER ROW_START "3\u00A0491,0.25,NA,NA,,\n",
        ("\uFEFFsep=;\r\nMy runs\r\nSolve Seconds;Value;Status;Machine;Variant;Instance;Problem;"
         "Experiment;Bound\r\n0,25;3.491;optimal;m;auto;i;tsp;e;#N/A\r\n;;;;\r\n")};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        scratch_write("m.csv", spellings[i]);
        rows loaded = scratch_rows("m.csv");
        assert_int_equal(loaded.count, 1);
        assert_string_equal(loaded.items->value, "3491");
        assert_near(text_to_number(loaded.items->solve_seconds), 0.25);
        assert_string_equal(loaded.items->bound, "");
        assert_string_equal(loaded.items->note, "");
    }
}

static void doubtful_and_cut_results_are_refused(void **state) {
    const char *const cases[][2] = {
        {HEADER ROW_START "\"3,491\",2,,\n", "m.csv:2: value must be"},
        {HEADER ROW_START "3491,0.2", "m.csv:2: this row has 8 fields"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_write("r/m.csv", cases[i][0]);
        assert_contains(shell("$HB report r").errors, cases[i][1]);
    }
}

int records_tests(void) {
    GROUP(TEST(results_survive_a_spreadsheet), TEST(doubtful_and_cut_results_are_refused));
}
