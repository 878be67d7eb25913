/* Runs the CPU-count fragment on made-up machines: a fixture tree stands in for the root folder,
 * and a variable for the affinity mask. */
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cmocka.h>

enum { ALLOWED_CPUS = 16, WATCHDOG_SECONDS = 60 };

static size_t allowed_cpus; /* 0: the kernel refuses to tell */

/* Each test runs inside its own fixture tree. */
static FILE *fixture_fopen(const char *path, const char *mode) {
    return fopen(path + 1, mode);
}

static long fixture_syscall(long number, pid_t thread, size_t size, void *mask) {
    assert_int_equal(number, SYS_sched_getaffinity);
    assert_int_equal(thread, 0);
    if (allowed_cpus == 0 || allowed_cpus > size * CHAR_BIT) {
        errno = EINVAL;
        return -1;
    }
    for (size_t cpu = 0; cpu < allowed_cpus; cpu++)
        CPU_SET_S(cpu, size, (cpu_set_t *)mask);
    return (long)size;
}

#define fopen fixture_fopen
#define syscall fixture_syscall
#define POOL__LINUX
#include "platform/linux_cpus.c" // NOLINT(bugprone-suspicious-include)
#undef fopen

static int enter_tree(void **state) {
    char tree[] = "tree-XXXXXX";
    allowed_cpus = ALLOWED_CPUS;
    if (!mkdtemp(tree))
        return -1;
    *state = strdup(tree);
    return chdir(tree);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int remove_tree(void **state) {
    int failed = chdir("..") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return -failed;
}

static void put(const char *path, const char *text) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = strndup(path + 1, (size_t)(slash - path - 1));
        assert_true(mkdir(folder, 0700) == 0 || errno == EEXIST);
        free(folder);
    }
    FILE *file = fixture_fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static unsigned cpus_under_v2(const char *limit) {
    put("/proc/self/cgroup", "0::/app\n");
    put("/sys/fs/cgroup/app/cpu.max", limit);
    return pool__cpus();
}

static unsigned cpus_under_v1(const char *groups, const char *quota, const char *period) {
    put("/proc/self/cgroup", groups);
    put("/sys/fs/cgroup/cpu/app/cpu.cfs_quota_us", quota);
    put("/sys/fs/cgroup/cpu/app/cpu.cfs_period_us", period);
    return pool__cpus();
}

static void without_cgroups_the_mask_counts(void **state) {
    (void)state;
    assert_int_equal(pool__cpus(), ALLOWED_CPUS);
    allowed_cpus = 4096;
    assert_int_equal(pool__cpus(), 4096);
}

static void without_a_mask_the_online_cpus_count(void **state) {
    (void)state;
    allowed_cpus = 0;
    assert_int_equal(pool__cpus(), sysconf(_SC_NPROCESSORS_ONLN));
}

static void the_smaller_of_mask_and_quota_counts(void **state) {
    (void)state;
    assert_int_equal(cpus_under_v2("400000 100000\n"), 4);
    assert_int_equal(cpus_under_v2("1700000 100000\n"), ALLOWED_CPUS);
    assert_int_equal(cpus_under_v2("4294967297000 1000\n"), ALLOWED_CPUS);
    assert_int_equal(cpus_under_v1("3:cpu:/app\n", "150000\n", "50000\n"), 3);
}

static void a_fraction_rounds_up(void **state) {
    (void)state;
    assert_int_equal(cpus_under_v2("1000 1000000\n"), 1);
    assert_int_equal(cpus_under_v2("200001 100000\n"), 3);
    assert_int_equal(cpus_under_v1("3:cpu:/app\n", "150000\n", "100000\n"), 2);
}

static void an_unlimited_group_leaves_the_mask(void **state) {
    (void)state;
    assert_int_equal(cpus_under_v2("max 100000\n"), ALLOWED_CPUS);
    assert_int_equal(cpus_under_v1("3:cpu:/app\n", "-1\n", "100000\n"), ALLOWED_CPUS);
}

static void an_unreadable_quota_leaves_the_mask(void **state) {
    (void)state;
    const char *limits[] = {"", "words\n", "100000\n", "100000 0\n", "0 100000\n"};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        assert_int_equal(cpus_under_v2(limits[i]), ALLOWED_CPUS);
    put("/proc/self/cgroup", "\nwords\n1:cpu\n0::/folder\n");
    put("/sys/fs/cgroup/folder/cpu.max/file", "100000 100000\n");
    assert_int_equal(pool__cpus(), ALLOWED_CPUS);
}

static void the_tightest_ancestor_counts(void **state) {
    (void)state;
    put("/proc/self/cgroup", "0::/pods/a pod/app:1\n");
    put("/sys/fs/cgroup/other/cpu.max", "100000 100000\n");
    put("/sys/fs/cgroup/pods/cpu.max", "500000 100000\n");
    put("/sys/fs/cgroup/pods/a pod/cpu.max", "max 100000\n");
    put("/sys/fs/cgroup/pods/a pod/app:1/cpu.max", "800000 100000\n");
    assert_int_equal(pool__cpus(), 5);
    put("/sys/fs/cgroup/pods/a pod/app:1/cpu.max", "200000 100000\n");
    assert_int_equal(pool__cpus(), 2);
    assert_int_equal(cpus_under_v1("3:cpu:/app/inner\n", "300000\n", "100000\n"), 3);
}

static void a_container_finds_its_quota_at_the_root(void **state) {
    (void)state;
    put("/proc/self/cgroup", "0::/\n");
    put("/sys/fs/cgroup/cpu.max", "200000 100000\n");
    assert_int_equal(pool__cpus(), 2);
    put("/proc/self/cgroup", "4:cpu,cpuacct:/docker/0123abcd\n");
    put("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
    put("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(pool__cpus(), 3);
}

static void a_group_outside_the_namespace_ignores_its_root(void **state) {
    (void)state;
    put("/proc/self/cgroup", "0::/../elsewhere\n");
    put("/sys/fs/cgroup/cpu.max", "200000 100000\n");
    assert_int_equal(pool__cpus(), ALLOWED_CPUS);
    put("/proc/self/cgroup", "0::/..\n");
    assert_int_equal(pool__cpus(), ALLOWED_CPUS);
    put("/proc/self/cgroup", "0::/..inside\n");
    assert_int_equal(pool__cpus(), 2);
}

static void a_container_finds_its_sub_group_by_the_hosts_path(void **state) {
    (void)state;
    put("/proc/self/cgroup", "0::/docker/0123abcd/services/app\n");
    put("/sys/fs/cgroup/cpu.max", "800000 100000\n");
    put("/sys/fs/cgroup/app/cpu.max", "100000 100000\n");
    put("/sys/fs/cgroup/services/cpu.max", "400000 100000\n");
    put("/sys/fs/cgroup/services/app/cpu.max", "max 100000\n");
    assert_int_equal(pool__cpus(), 4);
    assert_int_equal(cpus_under_v1("3:cpu:/docker/0123abcd/app\n", "300000\n", "100000\n"), 3);
}

static void a_group_of_the_same_name_elsewhere_does_not_count(void **state) {
    (void)state;
    put("/proc/self/cgroup", "0::/services/app\n");
    put("/sys/fs/cgroup/app/cpu.max", "100000 100000\n");
    put("/sys/fs/cgroup/services/app/cpu.max", "300000 100000\n");
    assert_int_equal(pool__cpus(), 3);
}

static void the_controller_may_be_mounted_only_with_cpuacct(void **state) {
    (void)state;
    put("/sys/fs/cgroup/cpu,cpuacct/app/cpu.cfs_quota_us", "300000\n");
    put("/sys/fs/cgroup/cpu,cpuacct/app/cpu.cfs_period_us", "100000\n");
    put("/proc/self/cgroup", "4:cpu,cpuacct:/app\n");
    assert_int_equal(pool__cpus(), 3);
    put("/proc/self/cgroup", "4:cpuacct,cpu:/app\n");
    assert_int_equal(pool__cpus(), 3);
}

static void only_the_cpu_controller_counts(void **state) {
    (void)state;
    const char *others = "5:cpuset:/app\n4:cpuacct:/app\n1:name=systemd:/app/x,cpu,y\n0::/app\n";
    assert_int_equal(cpus_under_v1(others, "200000\n", "100000\n"), ALLOWED_CPUS);
    const char *hybrid = "5:cpuset:/\n4:cpuacct,cpu:/app\n0::/app\n";
    assert_int_equal(cpus_under_v1(hybrid, "200000\n", "100000\n"), 2);
}

static void an_overlong_group_still_finds_its_ancestors(void **state) {
    (void)state;
    char groups[3 * PATH_MAX];
    assert_true(snprintf(groups, sizeof groups, "0::/app/%0*d\n", 2 * PATH_MAX, 0) > 0);
    put("/proc/self/cgroup", groups);
    put("/sys/fs/cgroup/app/cpu.max", "200000 100000\n");
    assert_int_equal(pool__cpus(), 2);
}

#define IN_TREE(test) cmocka_unit_test_setup_teardown(test, enter_tree, remove_tree)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TREE(without_cgroups_the_mask_counts),
        IN_TREE(without_a_mask_the_online_cpus_count),
        IN_TREE(the_smaller_of_mask_and_quota_counts),
        IN_TREE(a_fraction_rounds_up),
        IN_TREE(an_unlimited_group_leaves_the_mask),
        IN_TREE(an_unreadable_quota_leaves_the_mask),
        IN_TREE(the_tightest_ancestor_counts),
        IN_TREE(a_container_finds_its_quota_at_the_root),
        IN_TREE(a_group_outside_the_namespace_ignores_its_root),
        IN_TREE(a_container_finds_its_sub_group_by_the_hosts_path),
        IN_TREE(a_group_of_the_same_name_elsewhere_does_not_count),
        IN_TREE(the_controller_may_be_mounted_only_with_cpuacct),
        IN_TREE(only_the_cpu_controller_counts),
        IN_TREE(an_overlong_group_still_finds_its_ancestors),
    };
    alarm(WATCHDOG_SECONDS);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
