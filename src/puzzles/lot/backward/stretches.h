/* An easier puzzle, in which a car is at once everywhere that it has been: on a stretch of its line
 * around its start. A stretch grows by a placement once two things hold. The departures that it
 * takes to go there are among the counted ones, and every other car has a place out of the way.
 *
 * Each estimate plays this puzzle, so it is inlined there. */
#pragma once

#include "puzzles/lot/cubes/departures.h"
#include "search/compiler.h"

typedef struct {
    const Pairs *pairs;
    const Cube *cube; /* where the cars must end */
    Departures *counted;
    Cube reached;
    Cube paid; /* the placements that the counted departures pay for */
} Stretches;

/* One end of a car's stretch. */
typedef struct {
    int car;
    Way way;
    size_t word;
    uint64_t own, beyond, next; /* the car's bits, those past the end, and the nearest of them */
} End;

/* Some departures of one car, as bits of its word. */
typedef struct {
    int car;
    Way way;
    uint64_t bits;
} Toll;

SPECIALISED End end_of(const Stretches *stretches, int car, Way way)
{
    const Range range = stretches->pairs->placements->ranges[car];
    End end = {car, way, range_word(range), .own = range_mask(range)};
    const uint64_t stretch = stretches->reached.words[end.word] & end.own;
    end.beyond = end.own & ~stretch & (way == WAY_UP ? -stretch : stretch - 1);
    end.next = end.beyond & (stretch << 1 | stretch >> 1);
    return end;
}

SPECIALISED bool is_by_steps(const Stretches *stretches)
{
    return stretches->pairs->placements->lot->metric == METRIC_STEPS;
}

/* The bits from the word's lowest one up, and from its highest one down. */
SPECIALISED uint64_t from_lowest(uint64_t word)
{
    return word | -word;
}

SPECIALISED uint64_t to_highest(uint64_t word)
{
    return word ? UINT64_MAX >> __builtin_clzll(word) : 0;
}

/* To reach a placement, a car must depart towards it from short of it. If the cube has no place
 * for the car that far out, it must also depart back. The placement is paid for if both count. */
SPECIALISED void update_paid(Stretches *stretches, Range range)
{
    const size_t w = range_word(range);
    const uint64_t own = range_mask(range), ends = stretches->cube->words[w] & own;
    const uint64_t down = stretches->counted->by_way[WAY_DOWN].words[w] & own;
    const uint64_t up = stretches->counted->by_way[WAY_UP].words[w] & own;
    const uint64_t above = from_lowest(stretches->pairs->start.words[w] & own);
    const uint64_t paid_above = is_by_steps(stretches)
                                    ? up << 1 & (to_highest(ends) | down)
                                    : from_lowest(up) << 1 & to_highest(ends | down);
    const uint64_t paid_below = is_by_steps(stretches)
                                    ? down >> 1 & (from_lowest(ends) | up)
                                    : to_highest(down) >> 1 & from_lowest(ends | up);
    stretches->paid.words[w] |= ((paid_above & above) | (paid_below & ~above)) & own;
}

/* The departures, out or else back, for want of which the next placement is not paid for. */
SPECIALISED Toll unpaid_toll(const Stretches *stretches, End end)
{
    const uint64_t last = end.way == WAY_UP ? end.next >> 1 : end.next << 1;
    const uint64_t out = is_by_steps(stretches) ? last : end.own & ~end.beyond;
    if (stretches->counted->by_way[end.way].words[end.word] & out)
        return (Toll){end.car, !end.way, is_by_steps(stretches) ? end.next : end.beyond};
    return (Toll){end.car, end.way, out};
}

SPECIALISED bool is_paid(const Stretches *stretches, End end)
{
    return stretches->paid.words[end.word] & end.next;
}

/* Whether every other car's stretch has a place that can stand with a bit of word `at`. */
SPECIALISED bool lets_pass(const Stretches *stretches, size_t at, size_t low, size_t words)
{
    const Pairs *pairs = stretches->pairs;
    const uint64_t *clear = pairs_with(pairs, at * WORD_BITS + low);
    uint64_t missing = 0;
    for (size_t w = 0; w < words; w++) {
        const uint64_t reached = stretches->reached.words[w] | (uint64_t)(w == at) << low;
        missing |= pairs_cars_missing(pairs, w, clear[w] & reached);
    }
    return !missing;
}

/* Grows the stretches until none can. */
SPECIALISED void stretches_spread(Stretches *stretches, size_t words)
{
    const Pairs *pairs = stretches->pairs;
    uint64_t *reached = stretches->reached.words;
    size_t tests = 0;
    for (size_t w = 0, idle = 0; idle < words; w = w + 1 < words ? w + 1 : 0) {
        const uint64_t before = reached[w], lowers = pairs->lowers.words[w];
        const uint64_t next = ((before & lowers) << 1 | (before >> 1 & lowers)) & ~before;
        FOR_EACH_BIT (low, next & stretches->paid.words[w]) {
            reached[w] |= (uint64_t)lets_pass(stretches, w, low, words) << low;
            tests++;
        }
        idle = reached[w] == before ? idle + 1 : 0;
    }
    pairs->effort->work += 2 + tests * (2 + words) / 12;
}

SPECIALISED void stretches_reset(Stretches *stretches)
{
    const Pairs *pairs = stretches->pairs;
    const Placements *placements = pairs->placements;
    for (size_t w = 0; w < pairs->words; w++) {
        stretches->reached.words[w] = pairs->start.words[w];
        stretches->paid.words[w] = 0;
        FOR_EACH_BIT (top, departing_cars(pairs, stretches->counted, w))
            update_paid(stretches, placements->ranges[placements->car_of[w * WORD_BITS + top]]);
    }
}

SPECIALISED void stretches_pay(Stretches *stretches, Toll toll)
{
    const Range range = stretches->pairs->placements->ranges[toll.car];
    stretches->counted->by_way[toll.way].words[range_word(range)] |= toll.bits;
    update_paid(stretches, range);
}
