/* Which placements may stand together. Two that may not are a mutex.
 *
 * The table errs on one side only: it holds every pair of every state that is connected to the
 * start, and never a pair that overlaps. */
#pragma once

#include "puzzles/lot/cubes/cube.h"
#include "search/arena.h"
#include "search/effort.h"

typedef struct {
    const Placements *placements;
    size_t words, vectors; /* of a row */
    Vector *rows;
    Cube start;
    Cube tops, lowers; /* each car's highest bit, and its others */
    Effort *effort;
    Arena arena;
} Pairs;

/* Starts with all the pairs that do not overlap. Close it whether or not this succeeds. */
bool pairs_open(Pairs *pairs, const Placements *placements, Effort *effort);
void pairs_close(Pairs *pairs);

/* The same table for another start that is connected to its own. Closing it frees nothing. */
Pairs pairs_borrow(const Pairs *pairs, const Placements *placements);

/* Another table for the same lot, with no pairs. The arena owns it. False if memory ran out. */
bool pairs_take_blank(const Pairs *like, Pairs *blank, Arena *arena);
void pairs_copy(Pairs *to, const Pairs *from);

static inline size_t pairs_bytes(const Pairs *pairs)
{
    return pairs->words * WORD_BITS * pairs->vectors * sizeof(Vector);
}

static inline uint64_t *pairs_row(const Pairs *pairs, size_t placement)
{
    return (uint64_t *)&pairs->rows[placement * pairs->vectors];
}

/* The placement itself, and those of other cars that may stand with it. None if out of reach. */
static inline const uint64_t *pairs_with(const Pairs *pairs, size_t placement)
{
    return pairs_row(pairs, placement);
}

static inline bool pairs_has(const Pairs *pairs, size_t placement)
{
    return bits_has(pairs_with(pairs, placement), placement);
}

/* The top bit of each car that has a bit in a word or vector of placements. Adding ones to a car's
 * lower bits carries into its top bit unless they were all zero. */
#define CARS_IN(set, lowers, tops) (((((set) & (lowers)) + (lowers)) | (set)) & (tops))

/* The top bit of each car that has nowhere to stand in `word`, which is word `w` of a set. */
static inline uint64_t pairs_cars_missing(const Pairs *pairs, size_t w, uint64_t word)
{
    return CARS_IN(word, pairs->lowers.words[w], pairs->tops.words[w]) ^ pairs->tops.words[w];
}

/* All the bits of the car whose top bit is given. */
static inline uint64_t pairs_car_mask(const Pairs *pairs, size_t w, size_t top)
{
    const uint64_t below = low_bits((int)top);
    return (below << 1 | 1) & UINT64_MAX << highest_bit((pairs->tops.words[w] & below) << 1 | 1);
}
