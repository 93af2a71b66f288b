/* The landmarks that are known, as plain sets of small numbers. */
#pragma once

#include "puzzles/lot/cubes/departures.h"

enum { MAX_LANDMARKS = 1024, MAX_MEMBERS = 1024 };

/* Of landmarks or of members. */
typedef struct {
    uint64_t words[MAX_LANDMARKS / WORD_BITS];
} Set;

/* A member stands for all the departures that are in just the same landmarks, and hits those.
 * Member 0 hits none. */
typedef struct {
    size_t landmark_count, member_count;
    uint16_t member_of[WAYS][MAX_PLACEMENTS];
    uint16_t departure_counts[MAX_MEMBERS];
    Set hit_by[MAX_MEMBERS];
    Set members_of[MAX_LANDMARKS];
} Pool;

void pool_init(Pool *pool);

/* False if the pool is full; it is then of no more use. */
bool pool_add(Pool *pool, const Departures *landmark, size_t words);

/* All that the members stand for. */
Departures pool_departures(const Pool *pool, const Set *members, size_t words);

/* One departure for each of the members: the likeliest, which is the nearest to its car's start. */
Departures pool_likeliest(const Pool *pool, const Set *members, const Pairs *pairs);

static inline size_t words_for(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

/* The numbers below `count`. */
static inline Set set_of_first(size_t count)
{
    Set set = {0};
    for (size_t w = 0; w < words_for(count); w++)
        set.words[w] = count >= (w + 1) * WORD_BITS ? UINT64_MAX : low_bits(count % WORD_BITS);
    return set;
}

/* Runs the statement for each number in a set of numbers below `count`. `break` does not end it. */
#define FOR_EACH_IN(number, set, count)                                                            \
    for (size_t number##_word = 0; number##_word < words_for(count); number##_word++)              \
        for (uint64_t number##_left = (set)->words[number##_word], (number) = 0;                   \
             number##_left &&                                                                      \
             ((number) = number##_word * WORD_BITS + __builtin_ctzll(number##_left), true);        \
             number##_left &= number##_left - 1)

static inline int count_shared(const Set *one, const Set *other, size_t count)
{
    int shared = 0;
    for (size_t w = 0; w < words_for(count); w++)
        shared += __builtin_popcountll(one->words[w] & other->words[w]);
    return shared;
}
