/* Looks for a few members that hit every landmark, by swapping one at a time. It is quick when
 * there is such a set, and proves nothing when there is not. */
#pragma once

#include "puzzles/lot/landmarks/pool.h"
#include "search/random.h"

/* Start with a zeroed one. Each search goes on from the set that the last one left. */
typedef struct {
    Random random;
    Set chosen;
    uint32_t neglect[MAX_LANDMARKS]; /* for how many swaps each has gone unhit */
    uint32_t dropped_at[MAX_MEMBERS], swaps;
} Swapper;

/* True if `chosen` then hits them all with at most `size`. No landmark is empty. */
bool swap_until_all_hit(Swapper *swapper, const Pool *pool, int size, int most_swaps,
                        Effort *effort);

/* The members that could each take the place of a chosen one, which together hit every landmark. */
Set swap_stand_ins(const Swapper *swapper, const Pool *pool);
