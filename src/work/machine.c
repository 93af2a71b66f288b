#include "work/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

/* Reads one limit from a control group's folder: INFINITY if it sets none. */
typedef double LimitReader(const char *folder);

/* A missing file, "max" and -1 all mean that there is no limit. */
static double read_number(const char *folder, const char *name, int field)
{
    char path[2 * PATH_MAX];
    char words[2][32] = {"", ""};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    const int count = fscanf(file, "%31s %31s", words[0], words[1]);
    fclose(file);
    const double number = field < count ? strtod(words[field], NULL) : 0;
    return number > 0 ? number : INFINITY;
}

static double cpus_of(double quota, double period)
{
    return isinf(period) ? INFINITY : quota / period;
}

static double read_cpu_v1(const char *folder)
{
    return cpus_of(read_number(folder, "cpu.cfs_quota_us", 0),
                   read_number(folder, "cpu.cfs_period_us", 0));
}

static double read_cpu_v2(const char *folder)
{
    return cpus_of(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
}

static double read_memory_v1(const char *folder)
{
    return read_number(folder, "memory.limit_in_bytes", 0);
}

static double read_memory_v2(const char *folder)
{
    return fmin(read_number(folder, "memory.max", 0), read_number(folder, "memory.high", 0));
}

static bool lists(char *controllers, const char *controller)
{
    while (controllers)
        if (!strcmp(strsep(&controllers, ","), controller))
            return true;
    return false;
}

/* Each line is "ID:CONTROLLERS:GROUP". Version 2 has one, with "" for its controllers. */
static void find_group(const char *root, const char *controller, char group[PATH_MAX])
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file)
        return;
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (rest && lists(controllers, controller))
            snprintf(group, PATH_MAX, "%s", strsep(&rest, "\n"));
    }
    fclose(file);
}

/* Every group up to the top binds the process. A container may see only the top one. */
static double tightest_limit(const char *root, const char *controller, LimitReader *read_limit)
{
    char group[PATH_MAX] = "";
    find_group(root, controller, group);
    double limit = INFINITY;
    for (;;) {
        char folder[PATH_MAX + 256];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controller, group);
        limit = fmin(limit, read_limit(folder));
        char *last_slash = strrchr(group, '/');
        if (!last_slash)
            return limit;
        *last_slash = '\0';
    }
}

static int count_cpus(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return (int)sysconf(_SC_NPROCESSORS_ONLN);
    return CPU_COUNT(&allowed);
}

Machine machine_inspect(const char *root)
{
    Machine machine = {
        .cpus = count_cpus(),
        .memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
    };
    const double cpus =
        fmin(tightest_limit(root, "", read_cpu_v2), tightest_limit(root, "cpu", read_cpu_v1));
    const double bytes = fmin(tightest_limit(root, "", read_memory_v2),
                              tightest_limit(root, "memory", read_memory_v1));
    if (cpus < machine.cpus)
        machine.cpu_quota = cpus;
    if (bytes < (double)machine.memory)
        machine.memory_limit = (size_t)bytes;
    return machine;
}

size_t machine_usable_memory(const Machine *machine)
{
    return machine->memory_limit ? machine->memory_limit : machine->memory / 2;
}

int machine_usable_workers(const Machine *machine, size_t memory_bytes)
{
    enum { BYTES_PER_WORKER = 64 << 20 };
    const int cpus = machine->cpu_quota > 0 ? (int)ceil(machine->cpu_quota) : machine->cpus;
    return MAX(1, MIN(cpus, (int)(memory_bytes / BYTES_PER_WORKER)));
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec used;
    clock_gettime(clock, &used);
    return used.tv_sec * INT64_C(1000000000) + used.tv_nsec;
}

int64_t process_cpu_ns(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t thread_cpu_ns(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

size_t process_resident_bytes(void)
{
    const double pages = read_number("/proc/self", "statm", 1);
    return isinf(pages) ? 0 : (size_t)pages * (size_t)sysconf(_SC_PAGESIZE);
}
