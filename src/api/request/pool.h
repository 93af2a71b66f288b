/* Many small pieces of an arena's memory, for the price of moving a pointer. */
#pragma once

#include "search/arena.h"

typedef struct {
    Arena arena;
    char *next;
    size_t left;
    size_t taken; /* in all, which sets the size of the next block */
} Pool;

/* NULL if memory runs out, and ever after. */
void *pool_take(Pool *pool, size_t size);
