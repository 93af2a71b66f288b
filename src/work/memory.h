/* How the process's memory is shared out, so that no kind of request can crowd out another.
 *
 * Everything is charged to one budget. Heavy searches stop growing when it is three quarters full,
 * and large bodies and replies at seven eighths, so light requests always find room. */
#pragma once

#include "search/budget.h"

enum { MIB = 1 << 20 };

typedef struct {
    Budget all;
    Budget transfers;      /* large bodies and replies: half of all at most */
    size_t search_reserve; /* of all, which heavy searches leave free */
    size_t fair_share;     /* a search that holds no more never has to give way to another */
    size_t most_unbudgeted;
} Memory;

/* `set_aside` is what the caller spends outside the budget. False if too little is left.
 * Call it before any thread starts. */
bool memory_init(Memory *memory, size_t process_bytes, size_t set_aside, int workers);

static inline bool memory_is_short_for_transfers(const Memory *memory)
{
    return memory->transfers.used > memory->transfers.limit / 4 * 3;
}

/* Whether so much that was freed is still resident that a full budget could pass the limit. */
bool memory_needs_trim(const Memory *memory);

/* Hands memory that malloc has kept for reuse back to the system. */
void memory_trim(void);

/* Part of `memory_init`. The benchmark calls it too, to search as a worker does. */
void memory_tune_malloc(void);
