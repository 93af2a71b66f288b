/* Narrows a cube to the placements that can stand with some placement of every other car. This is
 * arc consistency, with the cars as variables and the table of pairs as constraints.
 *
 * No state whose pairs are all in the table is lost. This is the innermost loop of the engines for
 * large lots, so it is inlined where the count of vectors is a constant. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"
#include "search/compiler.h"

/* Cuts the cube down to the limit, and notes the cars that lose by it. False if one loses all. */
SPECIALISED bool narrow_once(const Pairs *pairs, Cube *cube, const Cube *limit, Cube *shrunk,
                             size_t vectors)
{
    Vector missing = {0};
    for (size_t v = 0; v < vectors; v++) {
        const Vector lowers = pairs->lowers.vectors[v], tops = pairs->tops.vectors[v];
        const Vector kept = cube->vectors[v] & limit->vectors[v], lost = cube->vectors[v] ^ kept;
        shrunk->vectors[v] |= CARS_IN(lost, lowers, tops);
        missing |= CARS_IN(kept, lowers, tops) ^ tops;
        cube->vectors[v] = kept;
    }
    return !vector_has_any(&missing);
}

/* Cuts the cube down to what can stand with some placement that it leaves to one car. */
SPECIALISED bool narrow_by_car(const Pairs *pairs, Cube *cube, int car, Cube *shrunk,
                               size_t vectors)
{
    const Range range = pairs->placements->ranges[car];
    const size_t w = range_word(range);
    Cube support;
    cube_clear(support.vectors, vectors);
    FOR_EACH_BIT (low, cube->words[w] & range_mask(range))
        for (size_t v = 0; v < vectors; v++)
            support.vectors[v] |= pairs->rows[(w * WORD_BITS + low) * vectors + v];
    pairs->effort->work += 1 + vectors / 2 + (vectors > 3 ? range.count * vectors / 16 : 0);
    return narrow_once(pairs, cube, &support, shrunk, vectors);
}

/* Follows up on the cars whose top bits are in `shrunk`, and on those that they shrink in turn. */
SPECIALISED bool narrow_from(const Pairs *pairs, Cube *cube, Cube *shrunk, const Cube *known,
                             size_t vectors)
{
    for (;;) {
        Cube round;
        cube_copy(round.vectors, shrunk->vectors, vectors);
        cube_clear(shrunk->vectors, vectors);
        const uint64_t busy_words = cube_busy_words(&round, vectors);
        if (!busy_words)
            return true;
        FOR_EACH_BIT (w, busy_words)
            FOR_EACH_BIT (top, round.words[w]) {
                const int car = pairs->placements->car_of[w * WORD_BITS + top];
                if (!narrow_by_car(pairs, cube, car, shrunk, vectors) ||
                    (known && cube_is_within(cube->vectors, known->vectors, vectors)))
                    return false;
            }
    }
}

/* Cuts the cube down to the limit, and follows that up. False if it is left with no state, or
 * as soon as it has none outside the `known` cube, if there is one. */
SPECIALISED bool narrow_to(const Pairs *pairs, Cube *cube, const Cube *limit, const Cube *known,
                           size_t vectors)
{
    Cube shrunk;
    cube_clear(shrunk.vectors, vectors);
    return narrow_once(pairs, cube, limit, &shrunk, vectors) &&
           narrow_from(pairs, cube, &shrunk, known, vectors);
}

/* Checks every car, for a cube that has not been narrowed by this table before. */
SPECIALISED bool narrow_all(const Pairs *pairs, Cube *cube, size_t vectors)
{
    Cube shrunk;
    cube_copy(shrunk.vectors, pairs->tops.vectors, vectors);
    return narrow_from(pairs, cube, &shrunk, NULL, vectors);
}
