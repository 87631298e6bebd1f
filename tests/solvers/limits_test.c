/* Limits of time, of size, and of the machine. */
#include "core/cgroup.h"
#include "harness.h"

#include <math.h>

static void nested_control_groups_are_followed_upward(void **state) {
    const char *self = scratch_path("self");
    scratch_write("self/mountinfo", text_format("1 0 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                                "2 1 0:2 / %s rw shared:4 - cgroup2 cgroup2 rw\n"
                                                "3 1 0:3 / %s rw - cgroup cgroup rw,cpuset\n"
                                                "4 1 0:4 / %s rw - cgroup cgroup rw,cpu,cpuacct\n"
                                                "5 1 0:5 /box %s rw - cgroup cgroup rw,memory\n",
                                                scratch_path("v2"), scratch_path("cpuset"),
                                                scratch_path("cpu"), scratch_path("memory")));
    scratch_write("self/cgroup", "0::/\n");
    assert_true(isinf(hb_cgroup_cores(self)) && isinf(hb_cgroup_memory(self)));

    scratch_write("self/cgroup", "0::/slurm/job/step\n");
    scratch_write("v2/slurm/job/step/cpu.max", "max 100000\n");
    scratch_write("v2/slurm/job/step/memory.max", "9000\n");
    scratch_write("v2/slurm/job/memory.max", "5000\n");
    scratch_write("v2/slurm/cpu.max", "250000 100000\n");
    assert_near(hb_cgroup_cores(self), 3);
    assert_near(hb_cgroup_memory(self), 5000);

    scratch_write("self/cgroup", "3:cpuset:/x\n2:cpu,cpuacct:/job/step\n1:memory:/box/job/step\n");
    scratch_write("cpu/job/step/cpu.cfs_quota_us", "-1\n");
    scratch_write("cpu/job/cpu.cfs_quota_us", "100000\n");
    scratch_write("cpu/job/cpu.cfs_period_us", "50000\n");
    scratch_write("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n");
    scratch_write("memory/job/memory.limit_in_bytes", "7000\n");
    assert_near(hb_cgroup_cores(self), 2);
    assert_near(hb_cgroup_memory(self), 7000);
}

/* The files are sparse, and reading either would take gigabytes. */
static void a_float32_matrix_is_refused_by_its_size(void **state) {
    assert_int_equal(
        shell("truncate -s $((32769 * 32769 * 4)) a.dat; truncate -s 4000000001 b.dat").code, 0);
    assert_contains(refusal_of("tsp", scratch_path("a.dat")), "a matrix's limit of 32768");
    assert_contains(refusal_of("tsp", scratch_path("b.dat")), "4000000001 bytes are not n x n");
}

int limits_tests(void) {
    GROUP(TEST(nested_control_groups_are_followed_upward),
          TEST(a_float32_matrix_is_refused_by_its_size));
}
