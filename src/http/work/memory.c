#include "http/work/memory.h"

#include <malloc.h>
#include <stdint.h>

enum {
    PROGRAM_BYTES = 6 * MIB + LOG_BUFFER_BYTES,
    WORKER_BYTES = MIB, /* stacks, in every lane */
    CONNECTION_BYTES = CONNECTION_BUFFER_BYTES + (4 << 10),
    LEAST_BUDGET = 4 * MIB,
};

bool memory_init(Memory *memory, const Settings *settings)
{
#ifdef __GLIBC__
    /* Every block that an arena takes from malloc is then reused without a system call. */
    mallopt(M_MMAP_THRESHOLD, 2 * MIB);
    mallopt(M_TRIM_THRESHOLD, 4 * MIB);
#endif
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
    };
    return true;
}

void memory_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
