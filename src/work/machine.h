/* What the process may use (the machine, or less where a container sets limits) and has used. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int cpus;            /* that the process may run on */
    double cpu_quota;    /* in CPUs; 0 for none */
    size_t memory;       /* of the machine, in bytes */
    size_t memory_limit; /* 0 for none */
} Machine;

/* Reads /proc and /sys below `root`, which is "" except in tests. */
Machine machine_inspect(const char *root);

/* What to use of it by default: the limit, or else half the machine. */
size_t machine_usable_memory(const Machine *machine);
/* One for each CPU of the quota or the machine, if there is memory enough. */
int machine_usable_workers(const Machine *machine, size_t memory_bytes);

int64_t process_cpu_ns(void);
int64_t thread_cpu_ns(void);
size_t process_resident_bytes(void);
