#include "http/work/memory.h"

#include <malloc.h>
#include <stdint.h>

enum {
    PROGRAM_BYTES = 6 * MIB + LOG_BUFFER_BYTES,
    WORKER_BYTES = 8 * MIB, /* stacks, and what malloc keeps for the next task, in every lane */
    CONNECTION_BYTES = CONNECTION_BUFFER_BYTES + (4 << 10),
    LEAST_BUDGET = 4 * MIB,
};

void memory_tune_malloc(void)
{
#ifdef __GLIBC__
    /* Every block that an arena takes from malloc is then reused without a system call. */
    mallopt(M_MMAP_THRESHOLD, 2 * MIB);
    mallopt(M_TRIM_THRESHOLD, 4 * MIB);
    mallopt(M_MXFAST, 0); /* aligned blocks leave scraps there, which are slow to merge again */
#endif
}

bool memory_init(Memory *memory, const Settings *settings)
{
    memory_tune_malloc();
    const int64_t spare = (int64_t)settings->memory_mib * MIB - PROGRAM_BYTES -
                          (int64_t)settings->workers * WORKER_BYTES -
                          (int64_t)settings->max_connections * CONNECTION_BYTES;
    /* A quarter is left for the gaps in malloc's heaps and for the kernel's socket buffers. */
    const int64_t budget = spare / 4 * 3;
    if (budget < LEAST_BUDGET)
        return false;
    *memory = (Memory){
        .all = {.limit = (size_t)budget},
        .bulk = {.limit = (size_t)budget / 8 * 7, .parent = &memory->all},
        .searches = {.limit = (size_t)budget / 8 * 6, .parent = &memory->bulk},
        .most_unbudgeted = (size_t)settings->memory_mib * MIB - (size_t)(budget + spare / 6),
    };
    return true;
}

bool memory_needs_trim(const Memory *memory)
{
    return process_resident_bytes() > atomic_load(&memory->all.used) + memory->most_unbudgeted;
}

void memory_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
