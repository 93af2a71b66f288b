/* Narrows a cube to the placements that can stand with some placement of every other car. This is
 * arc consistency, with the cars as variables and the table of pairs as constraints.
 *
 * No state whose pairs are all in the table is lost. This is the innermost loop of the engines for
 * large lots, so it is inlined where the count of vectors is a constant. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"
#include "search/compiler.h"

/* Cuts the cube down to the limit, and sets `shrunk` to the top bits of the cars that lose by it.
 * False if one loses all. */
SPECIALISED bool narrow_once(const Pairs *pairs, Cube *cube, const Cube *limit, Cube *shrunk,
                             size_t vectors)
{
    Vector missing = {0};
    for (size_t v = 0; v < vectors; v++) {
        const Vector lowers = pairs->lowers.vectors[v], tops = pairs->tops.vectors[v];
        const Vector kept = cube->vectors[v] & limit->vectors[v], lost = cube->vectors[v] ^ kept;
        shrunk->vectors[v] = CARS_IN(lost, lowers, tops);
        missing |= CARS_IN(kept, lowers, tops) ^ tops;
        cube->vectors[v] = kept;
    }
    return !vector_has_any(&missing);
}

/* Keeps what can stand with one of a car's `places`, which are bits of word `w`. Reading four rows
 * even where some are the same costs less than mispredicting the end of a short loop. */
SPECIALISED void keep_supported(const Pairs *pairs, Cube *cube, size_t w, uint64_t places,
                                size_t vectors)
{
    enum { ROWS_AT_ONCE = 4 };
    const Vector *rows = &pairs->rows[w * WORD_BITS * vectors];
    const uint64_t last = UINT64_C(1) << highest_bit(places);
    Cube support;
    cube_clear(support.vectors, vectors);
    do {
        for (int i = 0; i < ROWS_AT_ONCE; i++, places &= places - 1)
            for (size_t v = 0; v < vectors; v++)
                support.vectors[v] |= rows[__builtin_ctzll(places | last) * vectors + v];
        pairs->effort->work += (vectors + 1) / 2;
    } while (places);
    for (size_t v = 0; v < vectors; v++)
        cube->vectors[v] &= support.vectors[v];
}

/* Follows up on the cars whose top bits are in `shrunk`, and on those that they shrink in turn. */
SPECIALISED bool narrow_from(const Pairs *pairs, Cube *cube, Cube *shrunk, const Cube *known,
                             size_t vectors)
{
    for (uint64_t busy_words; (busy_words = cube_busy_words(shrunk, vectors));) {
        Cube limit;
        cube_copy(limit.vectors, cube->vectors, vectors);
        FOR_EACH_BIT (w, busy_words)
            FOR_EACH_BIT (top, shrunk->words[w]) {
                const uint64_t places = cube->words[w] & pairs_car_mask(pairs, w, top);
                keep_supported(pairs, &limit, w, places, vectors);
                if (known && cube_is_within(limit.vectors, known->vectors, vectors))
                    return false;
            }
        if (!narrow_once(pairs, cube, &limit, shrunk, vectors))
            return false;
    }
    return true;
}

/* Cuts the cube down to the limit, and follows that up. False if it is left with no state, or
 * as soon as it has none outside the `known` cube, if there is one. */
SPECIALISED bool narrow_to(const Pairs *pairs, Cube *cube, const Cube *limit, const Cube *known,
                           size_t vectors)
{
    Cube shrunk;
    return narrow_once(pairs, cube, limit, &shrunk, vectors) &&
           narrow_from(pairs, cube, &shrunk, known, vectors);
}

/* Checks every car, for a cube that has not been narrowed by this table before. */
SPECIALISED bool narrow_all(const Pairs *pairs, Cube *cube, size_t vectors)
{
    Cube shrunk;
    const bool has_all_cars = narrow_once(pairs, cube, cube, &shrunk, vectors);
    cube_copy(shrunk.vectors, pairs->tops.vectors, vectors);
    return has_all_cars && narrow_from(pairs, cube, &shrunk, NULL, vectors);
}
