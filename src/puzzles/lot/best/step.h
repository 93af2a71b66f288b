/* One step of one car, taken from all the states of a cube at once. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"
#include "search/compiler.h"

/* Finds the cube that the step between two neighbouring placements lands in: the other cars keep
 * what can stand with both. False if that leaves one of them nothing, so the step is blocked. */
SPECIALISED bool step_lands(const Pairs *pairs, const Cube *cube, size_t from, size_t to,
                            Cube *landing, size_t vectors)
{
    const Vector *before = &pairs->rows[from * vectors], *after = &pairs->rows[to * vectors];
    Vector missing = {0};
    for (size_t v = 0; v < vectors; v++) {
        const Vector word_numbers = (Vector){0, 1, 2, 3} + v * VECTOR_WORDS;
        const Vector mover = (Vector)(word_numbers == to / WORD_BITS) & UINT64_C(1)
                                                                            << to % WORD_BITS;
        const Vector tops = pairs->tops.vectors[v];
        landing->vectors[v] = (cube->vectors[v] & before[v] & after[v]) | mover;
        missing |= CARS_IN(landing->vectors[v], pairs->lowers.vectors[v], tops) ^ tops;
    }
    return !vector_has_any(&missing);
}
