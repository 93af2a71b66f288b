/* An arrangement as a state of the breadth-first core: the kind in each spot, in a power of two of
 * bits, so that none straddles two words. */
#pragma once

#include "puzzles/garage/garage.h"
#include "search/bfs.h"
#include "search/bits.h"

#include <sys/param.h>

typedef struct {
    uint32_t spot_count;
    int bits;
    size_t words;
} Packing;

static inline Packing packing_for(uint32_t spot_count, uint32_t kind_count)
{
    int bits = 1;
    while (low_bits(bits) < kind_count - 1)
        bits *= 2;
    return (Packing){spot_count, bits, (size_t)spot_count * bits / WORD_BITS + 1};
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

static inline void pack_spots(Packing packing, const uint32_t *spots, uint64_t *state)
{
    const uint32_t per_word = WORD_BITS / packing.bits;
    for (uint32_t word = 0, first = 0; word < packing.words; word++, first += per_word) {
        uint64_t bits = 0;
        for (uint32_t spot = MIN(first + per_word, packing.spot_count); spot-- > first;)
            bits = bits << packing.bits | spots[spot];
        state[word] = bits;
    }
}

static inline void unpack_spots(Packing packing, const uint64_t *state, uint32_t *spots)
{
    for (uint32_t spot = 0; spot < packing.spot_count; spot++)
        spots[spot] = packed_kind(packing, state, spot);
}

/* Moves a car of this kind, which does not leave. */
static inline void play_packed(Packing packing, uint64_t *state, GarageMove move, uint32_t kind)
{
    toggle_kind(packing, state, move.from, kind);
    toggle_kind(packing, state, move.to, kind);
}

/* The one move that leads from one state to the other. */
static inline GarageMove move_between(Packing packing, const uint64_t *before,
                                      const uint64_t *after)
{
    GarageMove move = {.to = GARAGE_OUT};
    for (size_t word = 0; word < packing.words; word++) {
        const uint64_t emptied = before[word] & ~after[word], filled = after[word] & ~before[word];
        if (emptied)
            move.from = (word * WORD_BITS + __builtin_ctzll(emptied)) / packing.bits;
        if (filled)
            move.to = (word * WORD_BITS + __builtin_ctzll(filled)) / packing.bits;
    }
    return move;
}

/* Writes the `count` moves that lead from the root to a state at that depth. */
static inline void trace_moves(Packing packing, const Bfs *bfs, size_t index, GarageMove *moves,
                               size_t count)
{
    for (; count-- > 0; index = bfs->parents[index])
        moves[count] =
            move_between(packing, bfs_state(bfs, bfs->parents[index]), bfs_state(bfs, index));
}
