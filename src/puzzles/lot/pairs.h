/* Which placements may stand together.
 *
 * The table errs on one side only: it holds every pair of every state that is connected to the
 * start, and never a pair that overlaps. */
#pragma once

#include "puzzles/lot/placements.h"
#include "search/arena.h"
#include "search/effort.h"

typedef struct {
    const Placements *placements;
    size_t words;
    uint64_t *rows;
    uint64_t tops[MAX_PLACEMENT_WORDS]; /* each car's highest bit */
    Effort *effort;
    Arena arena;
} Pairs;

/* Starts with all the pairs that do not overlap. Close it whether or not this succeeds. */
bool pairs_open(Pairs *pairs, const Placements *placements, Effort *effort);
void pairs_close(Pairs *pairs);

/* Drops pairs that no steps from the start can make. At a limit the table stays as it was. */
bool pairs_keep_reachable(Pairs *pairs);

/* The placement itself, and those of other cars that may stand with it. None if out of reach. */
static inline const uint64_t *pairs_with(const Pairs *pairs, size_t placement)
{
    return &pairs->rows[placement * pairs->words];
}

/* The top bit of each car that has a bit in `word`, which is word `w` of a set of placements.
 * Adding ones to a car's lower bits carries into its top bit unless they were all zero. */
static inline uint64_t pairs_cars_in(const Pairs *pairs, size_t w, uint64_t word)
{
    const uint64_t lower = pairs->placements->all[w] ^ pairs->tops[w];
    return (((word & lower) + lower) | word) & pairs->tops[w];
}

/* The top bit of each car that `word` leaves with nowhere to stand. */
static inline uint64_t pairs_cars_missing(const Pairs *pairs, size_t w, uint64_t word)
{
    return pairs_cars_in(pairs, w, word) ^ pairs->tops[w];
}
