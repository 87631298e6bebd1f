#include "harness.h"
#include "support/files.h"
#include "support/index.h"

#define REPORT "PATH=/nonexistent $HB report out"

static void prepare(const char *keys) {
    scratch_write(
        "c.ini",
        text_format("[experiment e]\nproblem = clique\ninstances = g\nrepetitions = 2\n%s\n",
                    keys));
    assert_int_equal(shell("mkdir -p g; $HB gen gnp-90-0.6 >g/b.clq").code, 0);
}

static void assert_disjoint(size_t files, size_t runs) {
    texts paths = files_matching(scratch_path("out"), "*.csv");
    text_index seen = {0};
    size_t total = 0;
    EACH (path, paths) {
        rows stored = scratch_rows(text_format("out/%s", basename(*path)));
        assert_true(stored.count > 0);
        total += stored.count;
        EACH (run, stored)
            index_add(&seen, row_identity(run));
    }
    assert_int_equal(paths.count, files);
    assert_int_equal(total, runs);
    assert_int_equal(seen.keys.count, runs);
}

static void shards_share_the_runs_and_merge(void **state) {
    prepare("variants = cpu-seq, cpu-bnb");
    assert_int_equal(shell("for i in 1 2; do " RUN " --shard $i/2 & done; wait; " REPORT).code, 0);
    assert_disjoint(2, 4);
    assert_contains(scratch_read("out/report/summary.md"), "speed-up over cpu-seq");
    /* These go before the first, which so falls to another shard. */
    assert_int_equal(shell("for n in 1 2 3; do $HB gen gnp-3$n-0.5 >g/a$n.clq; done\n"
                           "for i in 1 2; do " RUN " --shard $i/2; done")
                         .code,
                     0);
    assert_disjoint(2, 16);
    assert_contains(shell(RUN).out, "reused 16, measured 0");

    assert_contains(shell(RUN " --shard 1/3 --fresh; " REPORT).out,
                    "8 runs are in more than one file");
    assert_lacks(scratch_read("out/report/summary.md"), "m (");
    assert_contains(shell(RUN " --fresh").out, "reused 0, measured 16");
    assert_disjoint(1, 16);
    assert_contains(shell(RUN " --shard 0/2").errors, "--shard must be I/N");
}

static void the_parts_of_a_search_are_combined(void **state) {
    prepare("variants = cpu-bnb\nparts = 3\nstart_moves = 0");
    double optimum = solve("clique", "cpu-seq", scratch_path("g/b.clq"), "")->value;
    assert_contains(shell(RUN " --shard 1/3; " RUN " --shard 3/3; " REPORT).out,
                    "parts of the search are missing");
    assert_contains(scratch_read("out/report/summary.csv"), "\"parts=3\",\"m\",\"timeout\"");
    assert_int_equal(shell(RUN " --shard 2/3 --machine other && " REPORT).code, 0);
    assert_disjoint(3, 6);
    assert_contains(scratch_read("out/report/summary.csv"),
                    text_format("\"parts=3\",\"m + other\",\"optimal\",%.0f,2,", optimum));

    prepare(text_format("variants = cpu-bnb\nparts = 3\nstart_bound = %.0f", optimum + 2));
    assert_int_equal(shell("rm -r out; " RUN).code, 0);
    assert_contains(scratch_read("out/report/summary.csv"), "\"parts=3\",\"m\",\"feasible\"");
}

/* `make test-slurm` submits to a real one. */
static void slurm_is_asked_for_what_the_config_says(void **state) {
    prepare("parts = 6\n[slurm]\nshards = 4\nconcurrency = 2\npartition = a, b\ngpus = "
            "h100:1\nexclusive = yes\n"
            "memory = 2G\noptions = --qos=long '--comment=a b'");
    scratch_write("bin/sbatch", "#!/bin/sh\nprintf '[%s]' \"$@\" >>asked; echo '77;cluster'\n");
    outcome result =
        shell("chmod +x bin/sbatch; PATH=bin $HB run c.ini --slurm --fresh --out \"it's 5%\"");
    assert_int_equal(result.code, 0);
    const char *const wanted[] = {
        "[--output=it's 5%%/logs/shard-%A-%a.out][--open-mode=append]",
        "[--partition=a,b][--qos=long][--comment=a b]",
        "[--array=1-4%2][--gres=gpu:h100:1][--mem=2048M][--exclusive]",
        "run --shard \"$SLURM_ARRAY_TASK_ID/4\" c.ini --out 'it'\\''s 5%' --fresh]",
        "[--comment=a b][--dependency=afterany:77]"};
    for (size_t i = 0; i < COUNT(wanted); i++)
        assert_contains(scratch_read("asked"), wanted[i]);
    assert_int_equal(shell(RUN " --slurm").code, 3);
    assert_contains(shell(RUN " --slurm --dry-run").out, "sbatch --parsable");
}

static void a_requeued_job_keeps_its_progress(void **state) {
    prepare("variants = cpu-seq");
    scratch_write("bin/sbatch", "#!/bin/sh\nfor word; do case $word in --wrap=*shard*) "
                                "echo \"${word#--wrap=}\" >job; esac; done; echo 7\n");
    const char *submit = "chmod +x bin/sbatch; PATH=bin $HB run c.ini --slurm --fresh --out out\n",
               *start = "PATH=/nonexistent SLURM_ARRAY_TASK_ID=1 /bin/sh job";
    assert_contains(shell(text_format("%s%s", submit, start)).out, "reused 0, measured 2");
    assert_contains(shell(start).out, "reused 2, measured 0");
    assert_contains(shell(text_format("%s%s", submit, start)).out, "reused 0, measured 2");

    assert_contains(shell("SLURM_JOB_ID=5 " RUN " --fresh").out, "reused 0");
    assert_contains(shell("SLURM_JOB_ID=5 SLURM_RESTART_COUNT=1 " RUN " --fresh").out, "reused 2");
    assert_contains(shell("SLURM_JOB_ID=5 " RUN " --fresh").out, "reused 0");
}

static void rows_in_other_shards_files_are_superseded_too(void **state) {
    prepare("variants = cpu-seq");
    const char *shards = "for i in $(seq $n); do " RUN " --shard $i/$n; done; " REPORT;
    shell(text_format("for n in 1 2; do $HB gen gnp-3$n-0.5 >g/a$n.clq; done; n=3; %s", shards));
    shell(text_format("rm g/a1.clq; $HB gen complete-9 >g/a2.clq; n=2; %s", shards));
    assert_string_equal(scratch_cells("out/report/summary.csv", "instance,runs"), "a2|2 b|2");
    assert_contains(scratch_cells("out/report/summary.csv", "instance,value"), "a2|9");
}

int shard_tests(void) {
    GROUP(TEST(shards_share_the_runs_and_merge), TEST(the_parts_of_a_search_are_combined),
          TEST(slurm_is_asked_for_what_the_config_says), TEST(a_requeued_job_keeps_its_progress),
          TEST(rows_in_other_shards_files_are_superseded_too));
}
