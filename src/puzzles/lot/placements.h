/* Numbers each place that each car might ever stand in, so that states are sets of bits.
 *
 * A car's placements are consecutive bits, lowest position first, and never straddle a word.
 * A state has exactly one bit for each car; a 6x6 lot takes one word.
 *
 *     car        C C C C   B B B B B   A A A A A
 *     position   3 2 1 0   4 3 2 1 0   4 3 2 1 0
 *     state      0 0 0 1   0 1 0 0 0   0 0 0 1 0
 */
#pragma once

#include "puzzles/lot/lot.h"
#include "search/bits.h"

enum {
    MAX_PLACEMENTS = LOT_MAX_CARS * LOT_MAX_SIDE,
    MAX_PLACEMENT_WORDS = MAX_PLACEMENTS / WORD_BITS,
};

/* The positions that walls and the other cars of its line leave to a car. */
typedef struct {
    uint16_t first_bit;
    uint8_t lowest, count;
} Range;

typedef struct {
    const Lot *lot;
    size_t words;
    Range ranges[LOT_MAX_CARS];
    uint8_t car_of[MAX_PLACEMENTS]; /* only for bits in `all` */
    uint64_t all[MAX_PLACEMENT_WORDS];
    uint64_t goal[MAX_PLACEMENT_WORDS]; /* the target's placements that solve the lot */
} Placements;

void placements_init(Placements *placements, const Lot *lot);

void placements_encode(const Placements *placements, const Positions *positions, uint64_t *state);
void placements_decode(const Placements *placements, const uint64_t *state, Positions *positions);

/* The slide between two states that differ in one car. */
Slide placements_slide(const Placements *placements, const uint64_t *from, const uint64_t *to);

static inline int placement_of(const Placements *placements, int car, int position)
{
    return placements->ranges[car].first_bit + position - placements->ranges[car].lowest;
}

static inline int placement_position(const Placements *placements, size_t bit)
{
    const Range range = placements->ranges[placements->car_of[bit]];
    return (int)bit - range.first_bit + range.lowest;
}

static inline size_t range_word(Range range)
{
    return range.first_bit / WORD_BITS;
}

/* The car's bits within its word. */
static inline uint64_t range_mask(Range range)
{
    return low_bits(range.count) << range.first_bit % WORD_BITS;
}
