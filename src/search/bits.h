/* Sets of small numbers, as arrays of 64-bit words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

/* Runs the statement with `bit` set to each one of the word's bits, lowest first. */
#define FOR_EACH_BIT(bit, word)                                                                    \
    for (uint64_t bit##_left = (word), (bit) = 0;                                                  \
         bit##_left && ((bit) = __builtin_ctzll(bit##_left), true); bit##_left &= bit##_left - 1)

/* The lowest `count` bits, up to 63 of them. */
static inline uint64_t low_bits(int count)
{
    return (UINT64_C(1) << count) - 1;
}

/* The word is not zero. */
static inline int highest_bit(uint64_t word)
{
    return WORD_BITS - 1 - __builtin_clzll(word);
}

static inline bool bits_has(const uint64_t *set, size_t bit)
{
    return set[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static inline void bits_add(uint64_t *set, size_t bit)
{
    set[bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
}

static inline void bits_remove(uint64_t *set, size_t bit)
{
    set[bit / WORD_BITS] &= ~(UINT64_C(1) << bit % WORD_BITS);
}

static inline bool bits_intersect(const uint64_t *left, const uint64_t *right, size_t words)
{
    uint64_t shared = 0;
    for (size_t w = 0; w < words; w++)
        shared |= left[w] & right[w];
    return shared != 0;
}
