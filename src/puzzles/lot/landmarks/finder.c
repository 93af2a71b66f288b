#include "puzzles/lot/landmarks/finder.h"

bool finder_open(Finder *finder, const Pairs *pairs, Arena *arena)
{
    finder->pairs = pairs;
    finder->random = (Random){0};
    return pairs_take_blank(pairs, &finder->by_given, arena) &&
           pairs_take_blank(pairs, &finder->by_allowed, arena) &&
           pairs_take_blank(pairs, &finder->trial, arena);
}

/* Lists the departures from some of the car's placements that lead anywhere and are not given. */
static void list_departures(Finder *finder, Range range, uint64_t froms)
{
    const size_t first = range_word(range) * WORD_BITS;
    FOR_EACH_BIT (low, froms & range_mask(range))
        for (Way way = 0; way < WAYS; way++) {
            const Departure departure = {first + low, way};
            const int to = departure.placement + (way == WAY_UP ? 1 : -1);
            if (to >= range.first_bit && to < range.first_bit + range.count &&
                pairs_has(finder->pairs, departure.placement) && pairs_has(finder->pairs, to) &&
                !departures_has(&finder->given, departure))
                finder->untried[finder->count++] = departure;
        }
}

/* The order decides which landmark comes out, so each search shuffles the cars. */
static void list_untried(Finder *finder)
{
    const Placements *placements = finder->pairs->placements;
    const int cars = placements->lot->car_count;
    Range ranges[LOT_MAX_CARS];
    for (int car = 0; car < cars; car++) {
        const int slot = random_below(&finder->random, car + 1);
        ranges[car] = placements->ranges[car];
        ranges[car] = ranges[slot];
        ranges[slot] = placements->ranges[car];
    }
    const uint64_t *start = finder->pairs->start.words;
    finder->next = finder->count = finder->suspects = 0;
    finder->batch = 16;
    for (int i = 0; i < cars; i++)
        list_departures(finder, ranges[i], start[range_word(ranges[i])]);
    for (int i = 0; i < cars; i++) {
        list_departures(finder, ranges[i], ~start[range_word(ranges[i])]);
    }
    finder->pairs->effort->work += finder->count;
}

static bool give(Finder *finder, const Departures *more)
{
    departures_add_all(&finder->given, more, finder->pairs->vectors);
    if (!reach_grow(&finder->by_given, finder->pairs, &finder->given, more, REACH_ALL))
        return false;
    finder->allowed = finder->given;
    finder->landmark = (Departures){0};
    pairs_copy(&finder->by_allowed, &finder->by_given);
    list_untried(finder);
    return true;
}

bool finder_begin(Finder *finder, const Departures *given)
{
    finder->given = (Departures){0};
    reach_reset(&finder->by_given);
    return give(finder, given);
}

bool finder_begin_next(Finder *finder)
{
    return give(finder, &finder->landmark);
}

bool finder_advance(Finder *finder)
{
    const size_t left = finder->count - finder->next;
    size_t size = finder->batch < left ? finder->batch : left;
    if (finder->suspects > 0)
        size = finder->suspects / 2;
    Departures fresh = {0}, allowed = finder->allowed;
    for (size_t i = 0; i < size; i++)
        departures_add(&fresh, finder->untried[finder->next + i]);
    departures_add_all(&allowed, &fresh, finder->pairs->vectors);
    pairs_copy(&finder->trial, &finder->by_allowed);
    if (!reach_grow(&finder->trial, finder->pairs, &allowed, &fresh, REACH_UNTIL_GOAL))
        return false;
    if (reach_has_goal(&finder->trial)) {
        finder->suspects = size;
    } else {
        Vector *spare = finder->by_allowed.rows;
        finder->by_allowed.rows = finder->trial.rows;
        finder->trial.rows = spare;
        finder->allowed = allowed;
        finder->next += size;
        finder->batch *= finder->suspects ? 1 : 2;
        finder->suspects -= finder->suspects ? size : 0;
    }
    if (finder->suspects == 1) {
        departures_add(&finder->landmark, finder->untried[finder->next++]);
        finder->suspects = 0;
        finder->batch = 2;
    }
    return true;
}
