/* An arrangement as a state of the breadth-first core: the kind in each spot, in a power of two of
 * bits, so that none straddles two words. */
#pragma once

#include "search/bits.h"

typedef struct {
    int bits;
    size_t words;
} Packing;

static inline Packing packing_for(uint32_t spot_count, uint32_t kind_count)
{
    int bits = 1;
    while (low_bits(bits) < kind_count - 1)
        bits *= 2;
    return (Packing){bits, (size_t)spot_count * bits / WORD_BITS + 1};
}

static inline uint32_t packed_kind(Packing packing, const uint64_t *state, uint32_t spot)
{
    const size_t bit = (size_t)spot * packing.bits;
    return state[bit / WORD_BITS] >> bit % WORD_BITS & low_bits(packing.bits);
}

/* Puts a car in an empty spot, or takes it out again. */
static inline void toggle_kind(Packing packing, uint64_t *state, uint32_t spot, uint32_t kind)
{
    const size_t bit = (size_t)spot * packing.bits;
    state[bit / WORD_BITS] ^= (uint64_t)kind << bit % WORD_BITS;
}
