#include "work/memory.h"

#include "work/machine.h"

#include <malloc.h>

enum {
    PROGRAM_BYTES = 6 * MIB,
    HEAPS_PER_WORKER = 2, /* one for each lane */
    KEPT_BYTES = 4 * MIB, /* by each of malloc's heaps, for the next task */
    LEAST_BUDGET = 4 * MIB,
};

void memory_tune_malloc(void)
{
    /* Every block that an arena takes from malloc is then reused without a system call. */
    mallopt(M_MMAP_THRESHOLD, 2 * MIB);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MXFAST, 0); /* aligned blocks leave scraps there, which are slow to merge again */
}

bool memory_init(Memory *memory, size_t process_bytes, size_t set_aside, int workers)
{
    memory_tune_malloc();
    mallopt(M_ARENA_MAX, 1 + HEAPS_PER_WORKER * workers);
    const int64_t spare = (int64_t)process_bytes - (int64_t)set_aside - PROGRAM_BYTES -
                          (int64_t)workers * HEAPS_PER_WORKER * KEPT_BYTES;
    /* A quarter is left for stacks, the gaps in malloc's heaps and the kernel's socket buffers. */
    if (spare / 4 * 3 < LEAST_BUDGET)
        return false;
    const size_t budget = (size_t)spare / 4 * 3;
    *memory = (Memory){
        .all = {.limit = budget},
        .transfers = {.limit = budget / 2, .parent = &memory->all, .reserve = budget / 8},
        .search_reserve = budget / 4,
        .fair_share = budget / 4,
        .most_unbudgeted = process_bytes - budget - (size_t)spare / 6,
    };
    return true;
}

bool memory_needs_trim(const Memory *memory)
{
    return process_resident_bytes() > atomic_load(&memory->all.used) + memory->most_unbudgeted;
}

void memory_trim(void)
{
    malloc_trim(0);
}
