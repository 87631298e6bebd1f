#include "harness.h"
#include "support/index.h"

static void prepare(const char *keys) {
    scratch_write("c.ini",
                  text_format("[experiment e]\nproblem = clique\ninstances = g\n%s\n", keys));
    assert_int_equal(shell("[ -d g ] || { mkdir g; $HB gen gnp-40-0.5 >g/a.clq; }").code, 0);
}

static void assert_resumes(const char *before, size_t reused, size_t measured, size_t rows_held) {
    outcome result = shell(text_format("%s\nCUDA_VISIBLE_DEVICES= " RUN, before));
    assert_int_equal(result.code, 0);
    assert_contains(result.out, text_format("reused %zu, measured %zu.", reused, measured));
    assert_int_equal(scratch_rows("out/m.csv").count, rows_held);
}

static const char *everything_reported(void) {
    assert_int_equal(shell("PATH=/nonexistent $HB report out --all").code, 0);
    return scratch_read("out/report/summary.csv");
}

static void assert_each_run_once(size_t count) {
    rows stored = scratch_rows("out/m.csv");
    text_index runs = {0};
    EACH (run, stored)
        index_add(&runs, row_identity(run));
    assert_int_equal(stored.count, count);
    assert_int_equal(runs.keys.count, count);
}

static void only_what_is_missing_is_measured(void **state) {
    prepare("variants = cpu-seq, cpu-bnb, cuda-bnb\nrepetitions = 2");
    assert_resumes("", 0, 5, 5);
    const char *first = scratch_read("out/m.csv");
    assert_resumes("touch g/a.clq", 5, 0, 5);
    assert_string_equal(scratch_read("out/m.csv"), first);
    assert_resumes("$HB gen gnp-41-0.5 >g/b.clq", 5, 5, 10);
    prepare("variants = cpu-seq, cpu-bnb\nrepetitions = 3\ntime_limit = 60");
    assert_contains(shell("CUDA_VISIBLE_DEVICES= " RUN " --dry-run").out,
                    "4 timed runs to make, and 8 to reuse. In the worst case every run and warm-up "
                    "reaches its time limit, which takes 480 s");
    const char *times = scratch_cells("out/m.csv", "solve_seconds");
    assert_resumes("", 8, 4, 14);
    assert_true(text_starts(scratch_cells("out/m.csv", "solve_seconds"), times));
}

static void an_instance_is_known_by_its_content(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 2");
    assert_resumes("", 0, 2, 2);
    assert_resumes("gzip <g/a.clq >'g/=new name.clq.gz'; rm g/a.clq", 2, 0, 2);
    assert_string_equal(scratch_rows("out/m.csv").items[1].instance, "=new name");
    assert_resumes("", 2, 0, 2);
    assert_resumes("$HB gen gnp-40-0.6 >'g/=new name.clq.gz'", 0, 2, 4);
    assert_contains(everything_reported(),
                    text_format("=new name (%.6s)", scratch_rows("out/m.csv").items[3].checksum));
}

static void other_settings_and_builds_are_kept_apart(void **state) {
    prepare("variants = cpu-bnb\nrepetitions = 2\nthreads = 1");
    assert_resumes("", 0, 2, 2);
    prepare("variants = cpu-bnb\nrepetitions = 2\nthreads = 1, 2");
    assert_resumes("", 2, 2, 4);
    prepare("variants = cpu-bnb\nrepetitions = 2\nthreads = 1, 2\ntime_limit = 5");
    assert_resumes("", 0, 4, 8);
    assert_string_equal(scratch_cells("out/report/summary.csv", "sweep,runs"),
                        "threads=1|2 threads=2|2");
    assert_contains(everything_reported(), "threads=1 time_limit=60 superseded=yes\",\"m\",");
    assert_contains(everything_reported(), "\"threads=1 time_limit=5\",\"m\",\"optimal\",7,2,");
    assert_resumes("sed -i 's/\"" HB_VERSION "+[0-9a-f]*\"/\"old\"/' out/m.csv", 0, 4, 12);
    assert_lacks(scratch_read("out/report/summary.csv"), "(old)");
    assert_contains(everything_reported(),
                    "\"threads=1 time_limit=5\",\"m (old)\",\"optimal\",7,2,");
    assert_contains(shell("CUDA_VISIBLE_DEVICES= " RUN).out, "also keeps 8 rows of earlier");
}

static void earlier_results_are_never_lost(void **state) {
    prepare("repetitions = 1");
    assert_resumes("", 0, 1, 1);
    const char *first = scratch_read("out/m.csv");
    assert_contains(shell("CUDA_VISIBLE_DEVICES= " RUN " --fresh").out, "reused 0, measured 1");
    assert_string_equal(scratch_read("out/previous/m-1.csv"), first);

    assert_resumes("sed -i '1s/^/mine,/; 2s/^/precious,/; s/$/\\r/' out/m.csv", 1, 0, 1);
    assert_contains(scratch_read("out/previous/m-2.csv"), "precious");

    outcome result =
        shell("echo 1,2 >>out/m.csv; cp out/m.csv was; " RUN "; echo $?; cmp out/m.csv was");
    assert_string_equal(result.out, "2");
    assert_contains(result.errors, "m.csv:3: this row has 2 fields");

    scratch_write("out/reference-x.csv", "kept");
    assert_int_equal(shell(RUN " --fresh --machine reference-x").code, 2);
    assert_string_equal(scratch_read("out/reference-x.csv"), "kept");
}

static void a_row_cut_short_is_measured_again(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 3");
    assert_resumes("", 0, 3, 3);
    assert_resumes("truncate -s -1 out/m.csv", 3, 0, 3);
    for (int cut = 2; cut < 400; cut *= 3) {
        assert_int_equal(
            shell(text_format("truncate -s -%d out/m.csv; PATH=/nonexistent $HB report out", cut))
                .code,
            0);
        assert_resumes("", 2, 1, 3);
    }
    assert_each_run_once(3);
}

static void killing_the_driver_loses_and_doubles_nothing(void **state) {
    prepare("variants = cpu-seq, cpu-bnb\nrepetitions = 150");
    outcome result = shell(
        "for lines in 0 2 40 90 170; do " RUN " >/dev/null & driver=$!\n"
        "  until [ $(cat out/m.csv 2>/dev/null | wc -l) -ge $lines ]; do :; done\n"
        "  workers=\"$workers $(cat /proc/$driver/task/*/children)\"; kill -9 $driver; wait\n"
        "done; head -n 160 out/m.csv >early\n" RUN "\nhead -n 160 out/m.csv | cmp - early || exit\n"
        "for pid in $workers; do grep -s 'State:.[^Z]' /proc/$pid/status && exit 1; done; true");
    assert_int_equal(result.code, 0);
    assert_each_run_once(300);
}

static void a_full_disk_loses_nothing(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 30");
    outcome result = shell("(ulimit -f 12; " RUN ")");
    assert_int_equal(result.code, 1);
    size_t kept = scratch_rows("out/m.csv").count;
    assert_in_range(kept, 2, 29);
    assert_contains(
        result.errors,
        text_format("m.csv: cannot write: File too large. Its %zu rows are safe;", kept));
    assert_contains(shell(RUN).out, text_format("reused %zu,", kept));
    assert_each_run_once(30);
}

static void a_second_run_on_the_file_is_refused(void **state) {
    prepare("variants = cpu-seq\nrepetitions = 500");
    outcome result = shell(
        RUN " >/dev/null & first=$!\nuntil [ -s out/m.csv ]; do :; done; kill -STOP $first\n" RUN
            " --fresh; echo $?; kill -CONT $first; wait $first");
    assert_int_equal(result.code, 0);
    assert_string_equal(result.out, "1");
    assert_contains(result.errors, "another run is writing this file");
    assert_each_run_once(500);
}

int resume_tests(void) {
    GROUP(TEST(only_what_is_missing_is_measured), TEST(an_instance_is_known_by_its_content),
          TEST(other_settings_and_builds_are_kept_apart), TEST(earlier_results_are_never_lost),
          TEST(a_row_cut_short_is_measured_again),
          TEST(killing_the_driver_loses_and_doubles_nothing), TEST(a_full_disk_loses_nothing),
          TEST(a_second_run_on_the_file_is_refused));
}
