/* A departure is a placement and a way to leave it. Each move or step of a plan makes exactly one,
 * so a plan costs at least as much as the count of departures that it makes. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

/* Towards lower or higher positions. */
typedef enum { WAY_DOWN, WAY_UP, WAYS } Way;

typedef struct {
    uint16_t placement;
    uint8_t way;
} Departure;

typedef struct {
    Cube by_way[WAYS];
} Departures;

static inline bool departures_has(const Departures *set, Departure departure)
{
    return bits_has(set->by_way[departure.way].words, departure.placement);
}

static inline void departures_add(Departures *set, Departure departure)
{
    bits_add(set->by_way[departure.way].words, departure.placement);
}

static inline void departures_add_all(Departures *set, const Departures *more, size_t vectors)
{
    for (Way way = 0; way < WAYS; way++)
        for (size_t v = 0; v < vectors; v++)
            set->by_way[way].vectors[v] |= more->by_way[way].vectors[v];
}

static inline void departures_remove_all(Departures *set, const Departures *fewer, size_t vectors)
{
    for (Way way = 0; way < WAYS; way++)
        for (size_t v = 0; v < vectors; v++)
            set->by_way[way].vectors[v] &= ~fewer->by_way[way].vectors[v];
}

/* How many of the departures that a slide makes are in the set: it makes one move, or a step from
 * each placement on its way. */
static inline int departures_count_in(const Departures *set, const Placements *placements,
                                      Slide slide)
{
    const Way way = slide.to > slide.from ? WAY_UP : WAY_DOWN;
    const int from = placement_of(placements, slide.car, slide.from);
    int count = 0;
    for (int i = 0; i < slide_cost(slide, placements->lot->metric); i++)
        count += departures_has(set, (Departure){way == WAY_UP ? from + i : from - i, way});
    return count;
}

static inline bool departures_are_none(const Departures *set, size_t words)
{
    uint64_t any = 0;
    for (size_t w = 0; w < words; w++)
        any |= set->by_way[WAY_DOWN].words[w] | set->by_way[WAY_UP].words[w];
    return !any;
}

/* The top bit of each car of word `w` that has a departure in the set. */
static inline uint64_t departing_cars(const Pairs *pairs, const Departures *set, size_t w)
{
    const uint64_t either = set->by_way[WAY_DOWN].words[w] | set->by_way[WAY_UP].words[w];
    return CARS_IN(either, pairs->lowers.words[w], pairs->tops.words[w]);
}

static inline void departures_add_car(Departures *set, const Pairs *pairs, int car)
{
    const Range range = pairs->placements->ranges[car];
    const uint64_t lowers = pairs->lowers.words[range_word(range)] & range_mask(range);
    set->by_way[WAY_UP].words[range_word(range)] |= lowers;
    set->by_way[WAY_DOWN].words[range_word(range)] |= lowers << 1;
}

/* Whether the car's range goes on that way. */
static inline bool pairs_can_depart(const Pairs *pairs, Departure departure)
{
    const uint64_t lowers = pairs->lowers.words[departure.placement / WORD_BITS];
    return lowers << (departure.way == WAY_DOWN) >> departure.placement % WORD_BITS & 1;
}

/* All those that do not lead out of a car's range. */
static inline Departures every_departure(const Pairs *pairs)
{
    Departures every = {.by_way[WAY_UP] = pairs->lowers};
    for (size_t w = 0; w < pairs->words; w++)
        every.by_way[WAY_DOWN].words[w] = pairs->lowers.words[w] << 1;
    return every;
}
