#include "http/startup/settings.h"
#include "support/suite.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#define TOP "/sys/fs/cgroup"

static const struct {
    const char *groups;
    const char *files[4][2];
    double cpu_quota;
    int memory_mib;
} systems[] = {
    /* Version 2, as a container sees it. */
    {"0::/\n", {{TOP "/cpu.max", "50000 100000\n"}, {TOP "/memory.max", "268435456\n"}}, 0.5, 256},
    {"0::/\n", {{TOP "/cpu.max", "max 100000\n"}, {TOP "/memory.max", "max\n"}}, 0, 0},
    {"0::/\n", {{TOP "/memory.high", "67108864\n"}, {TOP "/memory.max", "268435456\n"}}, 0, 64},
    /* A systemd unit, in a slice that is tighter for memory. */
    {"0::/a.slice/b.service\n",
     {{TOP "/a.slice/memory.max", "134217728\n"},
      {TOP "/a.slice/b.service/memory.max", "268435456\n"},
      {TOP "/a.slice/b.service/cpu.max", "2500 10000\n"},
      {TOP "/a.slice/other.service/cpu.max", "1000 10000\n"}},
     0.25,
     128},
    /* Version 1 in a container, where the groups that are named do not show. */
    {"5:cpuset:/docker/1\n4:cpu,cpuacct:/docker/1\n3:memory:/docker/1\n",
     {{TOP "/cpu/cpu.cfs_quota_us", "75000\n"},
      {TOP "/cpu/cpu.cfs_period_us", "100000\n"},
      {TOP "/memory/memory.limit_in_bytes", "134217728\n"}},
     0.75,
     128},
    {"4:cpuacct,cpu:/a\n5:cpuset:/b\n0::/\n",
     {{TOP "/cpu/a/cpu.cfs_quota_us", "50000\n"}, {TOP "/cpu/a/cpu.cfs_period_us", "100000\n"}},
     0.5,
     0},
    {"4:cpu:/\n3:memory:/\n",
     {{TOP "/cpu/cpu.cfs_quota_us", "-1\n"},
      {TOP "/cpu/cpu.cfs_period_us", "100000\n"},
      {TOP "/memory/memory.limit_in_bytes", "9223372036854771712\n"}},
     0,
     0},
    {"", {{0}}, 0, 0},
};

static void write_file(const char *root, const char *name, const char *content)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs(content, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

START_TEST(the_tightest_limits_of_the_control_groups_are_found)
{
    char root[] = "/tmp/unpark-machine-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    write_file(root, "/proc/self/cgroup", systems[_i].groups);
    for (int i = 0; i < 4 && systems[_i].files[i][0]; i++)
        write_file(root, systems[_i].files[i][0], systems[_i].files[i][1]);
    const Machine machine = machine_inspect(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    ck_assert_double_eq(machine.cpu_quota, systems[_i].cpu_quota);
    ck_assert_uint_eq(machine.memory_limit, (size_t)systems[_i].memory_mib * MIB);
    ck_assert_int_ge(machine.cpus, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_tightest_limits_of_the_control_groups_are_found, 0,
                        COUNT_OF(systems));
}
