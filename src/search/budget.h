/* A count of bytes that many threads draw on, so that the process stays under a memory limit. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Budget {
    size_t limit;
    atomic_size_t used;
    struct Budget *parent; /* if set, this budget is a share of that one and charges both */
} Budget;

/* Takes all of the bytes or none. */
bool budget_take(Budget *budget, size_t bytes);
void budget_give(Budget *budget, size_t bytes);
