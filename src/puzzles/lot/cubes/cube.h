/* A cube is a set of placements, read as every state that takes one of them for each car.
 *
 *     car        C C C C   B B B B B   A A A A A
 *     cube       1 1 1 1   1 1 0 0 1   0 0 0 1 0     C anywhere, B clear of A, A at 1
 *
 * A car that does not matter keeps all its bits, so it never multiplies the work. */
#pragma once

#include "puzzles/lot/placements.h"

typedef uint64_t Vector __attribute__((vector_size(32), aligned(8), may_alias));

enum {
    VECTOR_WORDS = sizeof(Vector) / sizeof(uint64_t),
    MAX_VECTORS = MAX_PLACEMENT_WORDS / VECTOR_WORDS,
};

/* Room for any lot's cube. A 9x9 lot uses one vector of it, and a 12x12 lot two or three. */
typedef union {
    uint64_t words[MAX_PLACEMENT_WORDS];
    Vector vectors[MAX_VECTORS];
} Cube;

static inline bool vector_has_any(const Vector *vector)
{
    typedef uint64_t Half __attribute__((vector_size(16)));
    const Half either = (Half){(*vector)[0], (*vector)[1]} | (Half){(*vector)[2], (*vector)[3]};
    return (either[0] | either[1]) != 0;
}

static inline void cube_clear(Vector *cube, size_t vectors)
{
    for (size_t v = 0; v < vectors; v++)
        cube[v] = (Vector){0};
}

static inline void cube_copy(Vector *to, const Vector *from, size_t vectors)
{
    for (size_t v = 0; v < vectors; v++)
        to[v] = from[v];
}

/* A bit for each word that is not zero. */
static inline uint64_t cube_busy_words(const Cube *cube, size_t vectors)
{
    uint64_t busy = 0;
    for (size_t w = 0; w < vectors * VECTOR_WORDS; w++)
        busy |= (uint64_t)(cube->words[w] != 0) << w;
    return busy;
}

/* By whole vectors, as a store to one word would stall the next load of its vector. */
static inline void cube_flip(Cube *cube, size_t bit, size_t vectors)
{
    const Vector lanes = {0, 1, 2, 3};
    for (size_t v = 0; v < vectors; v++)
        cube->vectors[v] ^=
            (Vector)(lanes + v * VECTOR_WORDS == bit / WORD_BITS) & UINT64_C(1) << bit % WORD_BITS;
}

static inline bool cube_is_within(const Vector *inner, const Vector *outer, size_t vectors)
{
    Vector outside = {0};
    for (size_t v = 0; v < vectors; v++)
        outside |= inner[v] & ~outer[v];
    return !vector_has_any(&outside);
}
