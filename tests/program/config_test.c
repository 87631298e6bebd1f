#include "harness.h"
#include "support/files.h"

#define SOLVER "[solver s]\nproblem = clique\n"
#define START "[experiment e]\nproblem = clique\ninstances = graphs/*\n"

static outcome dry_run(const char *config) {
    scratch_write("we [ird]/graphs/a.clq", "p edge 1 0\n");
    scratch_write("we [ird]/graphs/b.clq", "p edge 2 0\n");
    scratch_write("we [ird]/graphs/README.md", "");
    scratch_write("we [ird]/c.ini", config);
    return shell("$HB run 'we [ird]/c.ini' --dry-run");
}

static void faults_are_refused_with_file_line_and_hint(void **state) {
    const char *const cases[][2] = {
        {START "varaints = cpu-seq\n", ":4: unknown key 'varaints'; did you mean 'variants'?"},
        {START "variants = cpu-seq,\n  cuda-opps\n",
         ":5: unknown clique variant 'cuda-opps'; did you mean 'cuda-ops'?"},
        {START "\n[experimnet f]\n",
         ":5: unknown section 'experimnet'; did you mean 'experiment'?"},
        {"[defaults]\ntimelimit = 1\n" START,
         ":2: unknown key 'timelimit'; did you mean 'time_limit'?"},
        {START "time_limit = 10s\n", ":4: time_limit must be a number, not '10s'"},
        {START "time_limit = 1,5\n", ":4: the comma in time_limit"},
        {START "seed = 2,000\n", ":4: the comma in seed"},
        {START "repetitions = 0\n", ":4: repetitions must be from 1"},
        {START "repetitions = 1, 2\n", ":4: repetitions takes one value"},
        {START "population = 10\n",
         ":4: none of this experiment's variants has the option population"},
        {START "problem = tsp\n", ":4: problem is already set on line 2"},
        {START "seed =\n", ":4: seed has no value"},
        {START "baseline = cpu-seq\n", ":4: the baseline cpu-seq is not among"},
        {START "nonsense\n", ":4: expected 'key = value'"},
        {START START, ":4: this section is already on line 1"},
        {START "[experiment empty]\n", ":4: the experiment needs a line 'problem = ...'"},
        {START "memory_limit = lots\n", ":4: memory_limit must be an amount"},
        {START "part = 3/2\n", ":4: part must be I/N"},
        {START "variants = cpu-seq\nparts = 2\n", ":5: none of this experiment's variants has"},
        {START "[slurm]\npartiton = a\n", ":5: unknown slurm key 'partiton'; did you mean"},
        {START SOLVER "value = 1\n", ":4: the solver needs a line 'command = ...'"},
        {START SOLVER "command = x\n", ":4: the solver needs a pattern"},
        {START SOLVER "command = x\nvalue = (\n", ":7: value is not a POSIX"},
        {START SOLVER "command = ./x\nvalue = 1\n", ":6: './x' is not an executable file"},
        {START SOLVER "command = x 'y\nvalue = 1\n", ":6: a ' is never closed"},
        {START SOLVER "command = x < {instance}\n", ":6: the command runs with no shell"},
        {START SOLVER "command = x {instanse}\n", ":6: unknown placeholder 'instanse'; did you"},
        {START SOLVER "command = x\nvalue = 1\nformat = dimac\n", ":8: unknown format 'dimac'"},
        {START "[solver CPU_BNB]\nproblem = clique\ncommand = x\n",
         ":4: CPU_BNB is one of hardbench's own"},
        {"seed = 1\n", ":1: 'seed' comes before any"},
        {"", ":1: there is no [experiment NAME]"},
        {"[experiment e]\nproblem = clique\ninstances = grahps/*\n",
         ":3: 'grahps/*' matches no file; unknown name 'grahps'; did you mean 'graphs'?"},
        {"[experiment e]\nproblem = clique\ninstances = graphs/*.col\n",
         ":3: 'graphs/*.col' matches no file"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        outcome result = dry_run(cases[i][0]);
        assert_contains(result.errors, text_format("we [ird]/c.ini%s", cases[i][1]));
        assert_int_equal(result.code, 2);
    }
}

static void a_config_reads_the_same_however_it_is_typed(void **state) {
    const char *const spellings[] = {
        "\xEF\xBB\xBF[Experiment e]\r\nProblem=CLIQUE\r\nINSTANCES = "
        "graphs/*\r\n\r\nvariants=CPU_SEQ,cpu-bnb\r\nThreads = 1,2\r\ntime-limit = .5",
        "[experiment e] ; why\n  problem = clique # why\n\tinstances = graphs\n  variants = "
        "cpu-seq cpu-bnb\n  threads = 1, 2, 2,\n  time_limit: 0.5\n",
        "[experiment e]\nproblem = clique\ninstances =\n  \"graphs/a.clq\"\n  ; why\n  "
        "graphs/{a,b}.clq\nvariants = cpu-seq,\ncpu-bnb\n"
        "[defaults]\nthreads = 1, 2\ntime_limit = 5e-1\npopulation = 7\n",
        text_format("; %0300d\n" START
                    "variants = cpu-seq,%300s cpu-bnb\nthreads = 1, 2\ntime_limit = 0.5%0300d\n",
                    0, "", 0)};
    const char *clean =
        dry_run(START "variants = cpu-seq, cpu-bnb\nthreads = 1, 2\ntime_limit = 0.5\n").out;
    /* cpu-seq has no threads to sweep, so each of 2 graphs gets 3 contenders, 5 times. */
    assert_contains(clean, "30 timed runs");
    for (size_t i = 0; i < COUNT(spellings); i++) {
        outcome result = dry_run(spellings[i]);
        assert_string_equal(result.errors, "");
        assert_string_equal(result.out, clean);
    }
    assert_false(path_exists(scratch_path("results")));
}

static void dropped_files_join_the_shipped_configs(void **state) {
    outcome result =
        shell("cp -r \"$ROOT/configs\" \"$ROOT/instances\" . && cd instances &&\n"
              "touch top.clq.b.gz graphs/easy.col hard/tough.clq tsp/towns.csv places.tsp &&\n"
              "$HB run ../configs/thesis.ini --dry-run && $HB run ../configs/tuned.ini --dry-run");
    assert_int_equal(result.code, 0);
    const char *const names[] = {" top ", " easy ", " tough ", " towns ", " places "};
    for (size_t i = 0; i < COUNT(names); i++)
        assert_contains(result.out, names[i]);
    assert_lacks(result.out, "catalog");
}

int config_tests(void) {
    GROUP(TEST(faults_are_refused_with_file_line_and_hint),
          TEST(a_config_reads_the_same_however_it_is_typed),
          TEST(dropped_files_join_the_shipped_configs));
}
