/* A count of bytes that many threads draw on, so that the process stays under a memory limit. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Budget {
    size_t limit;
    atomic_size_t used;
    struct Budget *parent; /* if set, this budget is a share of that one and charges both */
    size_t reserve;        /* of the parent, which this budget leaves free for others */
    /* If set, it has the last word on bytes that do not fit: it may wait, and take them itself. */
    bool (*appeal)(struct Budget *budget, size_t bytes);
} Budget;

/* Takes all of the bytes or none. */
bool budget_take(Budget *budget, size_t bytes);
void budget_give(Budget *budget, size_t bytes);

/* The same with another reserve, and with no appeal. */
bool budget_take_leaving(Budget *budget, size_t bytes, size_t reserve);

/* Makes a budget, with what it holds, a part of another share of its parent. False if that share
 * has no room. */
bool budget_move_under(Budget *budget, Budget *share);
