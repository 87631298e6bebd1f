#include "harness.h"

static void write_config(const char *keys) {
    scratch_write("c.ini", text_format("[experiment e]\nproblem = clique\n%s\n", keys));
}

static void rows_are_interleaved_and_carry_provenance(void **state) {
    scratch_generate("hamming6-4", 1);
    write_config("instances = hamming6-4\nvariants = cpu-seq, cpu-bnb\nseed = 7");
    outcome result = shell(RUN);
    assert_int_equal(result.code, 0);
    assert_string_equal(result.errors, "");
    assert_contains(result.out, "speed-up over cpu-seq");
    rows stored = scratch_rows("out/m.csv");
    assert_int_equal(stored.count, 10);
    for (size_t i = 0; i < stored.count; i++) {
        const row *run = &stored.items[i];
        assert_string_equal(text_format("%s %s %s %s %s %s", run->variant, run->repetition,
                                        run->seed, run->status, run->value, run->known),
                            text_format("%s %zu %zu optimal 4 4", i % 2 ? "cpu-bnb" : "cpu-seq",
                                        1 + i / 2, 7 + i / 2));
        const char *const facts[] = {
            run->format,        run->cpu,          run->threads,        run->c_compiler,
            run->cuda_compiler, run->build,        run->checksum,       run->options,
            run->date,          run->read_seconds, run->verify_seconds, run->solution};
        for (size_t f = 0; f < COUNT(facts); f++)
            assert_string_not_equal(facts[f], "");
    }
}

static void cuda_rows_name_their_gpu(void **state) {
    require_gpu();
    scratch_generate("hamming6-4", 1);
    write_config("instances = hamming6-4\nvariants = cuda-ops, cpu-seq\nrepetitions = 1");
    assert_int_equal(shell(RUN).code, 0);
    rows stored = scratch_rows("out/m.csv");
    assert_string_equal(outline_of(stored), "cuda-ops:optimal cpu-seq:optimal");
    assert_string_not_equal(stored.items[1].gpu, "");
    assert_contains(stored.items[0].driver, "CUDA");
    assert_true(text_to_number(stored.items[0].peak_device_mib) > 0);
    assert_true(text_to_number(stored.items[1].peak_host_mib) <
                text_to_number(stored.items[0].peak_host_mib));
    assert_true(text_to_number(stored.items[0].kernel_seconds) > 0);
    assert_true(text_to_number(stored.items[0].kernel_seconds) <
                text_to_number(stored.items[0].solve_seconds));
}

static void a_shared_cuda_device_is_warned_of(void **state) {
    hb_monitor *monitor = hb_device_start(0, NULL) ? hb_monitor_open(0, NULL) : NULL;
    if (!monitor)
        skip();
    hb_monitor_close(monitor);
    scratch_generate("hamming6-4", 1);
    write_config("instances = hamming6-4\nvariants = cuda-ops\nrepetitions = 1");
    assert_contains(shell(RUN).out, "another process was using the GPU");
}

static void timeouts_and_skips_are_not_repeated(void **state) {
    scratch_generate("complete-60", 1);
    write_config("instances = complete-60\nvariants = cpu-seq, cuda-bnb, cpu-bnb\ntime_limit = "
                 "0.2\nrepetitions = 2");
    assert_int_equal(shell("CUDA_VISIBLE_DEVICES= " RUN).code, 0);
    rows stored = scratch_rows("out/m.csv");
    assert_string_equal(outline_of(stored),
                        "cpu-seq:timeout cuda-bnb:skipped cpu-bnb:optimal cpu-bnb:optimal");
    assert_string_equal(stored.items[0].value, "60");
    assert_contains(stored.items[1].reason, "no GPU");
}

/* Signals the worker once it has used CPU time, which only a search of this graph makes it do. */
static void assert_signal_costs_one_row(const char *signal_name, const char *reason) {
    scratch_generate("complete-60", 1);
    write_config(
        "instances = complete-60\nvariants = cpu-seq, cpu-bnb\ntime_limit = 1\nrepetitions = 2");
    outcome result = shell(text_format(
        "CUDA_VISIBLE_DEVICES= " RUN " & driver=$!\n"
        "busy() { awk \"\\$4 == $driver && \\$14 >= 20 { print \\$1 }\" /proc/[0-9]*/stat; }\n"
        "until worker=$(busy 2>/dev/null); [ -n \"$worker\" ]; do sleep 0.01; done\n"
        "kill -%s $worker; wait $driver",
        signal_name));
    assert_int_equal(result.code, 1);
    assert_contains(result.errors, reason);
    assert_string_equal(outline_of(scratch_rows("out/m.csv")),
                        "cpu-seq:error cpu-bnb:optimal cpu-seq:timeout cpu-bnb:optimal");
}

static void a_crash_costs_one_row(void **state) {
    assert_signal_costs_one_row("KILL", "the worker died: Killed");
}

static void a_hang_costs_one_row(void **state) {
    assert_signal_costs_one_row("STOP", "the worker hung");
}

static void a_bad_file_costs_its_own_rows(void **state) {
    scratch_write("g/a.clq", "p edge 2 1\ne 1 3\n");
    scratch_write("g/b.clq", "p edge 2 1\ne 1 2\n");
    write_config("instances = g\nvariants = cpu-seq\nrepetitions = 2");
    outcome result = shell(RUN);
    assert_int_equal(result.code, 1);
    assert_contains(result.errors, "g/a.clq:2: vertex 3");
    assert_string_equal(outline_of(scratch_rows("out/m.csv")),
                        "cpu-seq:error cpu-seq:optimal cpu-seq:optimal");
}

static void contradicting_the_catalogue_fails_the_run(void **state) {
    const hb_instance *graph =
        instance_from(scratch_generate("complete-5", 1), options_for("clique", "auto", ""));
    scratch_write("instances/catalog.csv",
                  text_format("problem,name,value,proven,checksum\nclique,other,6,yes,%s\n",
                              graph->checksum));
    write_config("instances = complete-5\nrepetitions = 1");
    outcome result = shell("HARDBENCH_HOME=. " RUN);
    assert_int_equal(result.code, 1);
    assert_contains(result.errors, "wrong: claims that nothing beats 5, but the catalogue has 6");
    assert_string_equal(outline_of(scratch_rows("out/m.csv")), "auto:wrong");
    assert_int_equal(shell("HARDBENCH_HOME=. $HB solve clique complete-5").code, 1);
}

static void memory_is_measured_and_limited(void **state) {
    scratch_generate("uniform-21", 1);
    scratch_generate("uniform-8", 1);
    const char *config =
        "[experiment e]\nproblem = tsp\ninstances = uniform-21, uniform-8\nvariants = held-karp\n"
        "repetitions = 2\nwarmups = 0\n";
    scratch_write("c.ini", config);
    /* The sanitiser would otherwise hold on to what is freed. */
    assert_int_equal(shell("ASAN_OPTIONS=quarantine_size_mb=0 " RUN).code, 0);
    rows stored = scratch_rows("out/m.csv");
    double large = text_to_number(stored.items[0].peak_host_mib),
           small = text_to_number(stored.items[3].peak_host_mib);
    assert_true(small > 0 && large > small + 30);
    assert_true(text_to_number(stored.items[0].peak_device_mib) == 0);

    scratch_write("c.ini", text_format("%smemory_limit = %.0fM\n", config, small + 20));
    outcome result = shell(RUN " --fresh");
    assert_int_equal(result.code, 0);
    assert_contains(result.out, "needs more than the memory limit");
    assert_string_equal(outline_of(scratch_rows("out/m.csv")),
                        "held-karp:skipped held-karp:optimal held-karp:optimal");
}

static void a_busy_machine_is_warned_of(void **state) {
    scratch_generate("complete-5", 1);
    write_config("instances = complete-5\nrepetitions = 1");
    outcome result = shell(
        "core=$(sed -n 's/^Cpus_allowed_list:[^0-9]*\\([0-9]*\\).*/\\1/p' /proc/self/status)\n"
        "taskset -c $core sh -c 'while :; do :; done' & hog=$!\n"
        "taskset -c $core env " RUN "; kill $hog");
    /* Some sandboxes show no CPU time at all. */
    if (shell("grep -q '^cpu0 0 0 0 0' /proc/stat").code == 0)
        skip();
    assert_contains(result.out, "Warning: the machine was busy");
    assert_contains(scratch_rows("out/m.csv").items[0].warnings, "busy");
    assert_contains(scratch_read("out/report/summary.md"),
                    "warning for 1 run on m: the machine was busy");
}

int experiment_tests(void) {
    GROUP(TEST(rows_are_interleaved_and_carry_provenance), TEST(cuda_rows_name_their_gpu),
          TEST(a_shared_cuda_device_is_warned_of), TEST(timeouts_and_skips_are_not_repeated),
          TEST(a_crash_costs_one_row), TEST(a_hang_costs_one_row),
          TEST(a_bad_file_costs_its_own_rows), TEST(contradicting_the_catalogue_fails_the_run),
          TEST(memory_is_measured_and_limited), TEST(a_busy_machine_is_warned_of));
}
