#include "puzzles/lot/landmarks/finder.h"

#include "puzzles/lot/landmarks/cuts.h"

#include <assert.h>
#include <sys/param.h>

enum { FIRST_BATCH = 16 };

bool finder_open(Finder *finder, const Pairs *pairs, Arena *arena)
{
    finder->pairs = pairs;
    finder->random = (Random){0};
    pairs_goal_cube(pairs, &finder->goal);
    return pairs_take_blank(pairs, &finder->by_given, arena) &&
           pairs_take_blank(pairs, &finder->by_allowed, arena) &&
           pairs_take_blank(pairs, &finder->trial, arena);
}

/* Lists those of the set that leave some of one car's placements, if they lead anywhere. */
static void list_from(Finder *finder, const Departures *set, size_t w, uint64_t froms)
{
    FOR_EACH_BIT (low, froms)
        for (Way way = 0; way < WAYS; way++) {
            const Departure departure = {w * WORD_BITS + low, way};
            if (departures_has(set, departure) && pairs_has(finder->pairs, departure.placement) &&
                pairs_has(finder->pairs, departure.placement + (way == WAY_UP ? 1 : -1)))
                finder->untried[finder->count++] = departure;
        }
}

/* Lists the set car by car, in a new order each time, so that the landmarks differ. A car's
 * start comes last. A car that may not leave its start never gets any farther, so the landmark then
 * needs that one departure instead of many. */
static void list(Finder *finder, Departures set, const Departures *except)
{
    const Pairs *pairs = finder->pairs;
    departures_remove_all(&set, except, pairs->vectors);
    uint8_t cars[LOT_MAX_CARS] = {0};
    int count = 0;
    for (size_t w = 0; w < pairs->words; w++)
        FOR_EACH_BIT (top, departing_cars(pairs, &set, w)) {
            const int slot = random_below(&finder->random, count + 1);
            cars[count++] = cars[slot];
            cars[slot] = pairs->placements->car_of[w * WORD_BITS + top];
        }
    for (int i = 0; i < count; i++) {
        const Range range = pairs->placements->ranges[cars[i]];
        const size_t w = range_word(range);
        list_from(finder, &set, w, range_mask(range) & ~pairs->start.words[w]);
        list_from(finder, &set, w, range_mask(range) & pairs->start.words[w]);
    }
}

/* The landmark tends to come from those that are tried last, so the avoided go first. If there is
 * a cut it goes last, and all before it can be allowed in one batch. */
static void list_untried(Finder *finder)
{
    const Pairs *pairs = finder->pairs;
    Departures aside = finder->given, cut;
    const bool has_cut = cuts_find(pairs, &finder->goal, &finder->given, &cut);
    departures_add_all(&aside, &cut, pairs->vectors);
    finder->next = finder->count = finder->suspects = 0;
    list(finder, finder->avoided, &aside);
    departures_add_all(&aside, &finder->avoided, pairs->vectors);
    list(finder, every_departure(pairs), &aside);
    finder->batch = has_cut ? MAX(1, finder->count) : FIRST_BATCH;
    list(finder, cut, &finder->given);
    pairs->effort->work += finder->count;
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

bool finder_begin(Finder *finder, const Departures *given, const Departures *avoided)
{
    finder->avoided = *avoided;
    finder->given = (Departures){0};
    reach_reset(&finder->by_given);
    return give(finder, given);
}

bool finder_keep(Finder *finder, RootLandmark *root, Arena *arena)
{
    if (!pairs_take_blank(finder->pairs, &root->without, arena))
        return false;
    pairs_copy(&root->without, &finder->by_allowed);
    root->departures = finder->landmark;
    return give(finder, &root->departures);
}

/* Allows the next few departures, unless that brings the goal within reach. */
static bool try_next(Finder *finder, size_t size)
{
    Departures fresh = {0}, allowed = finder->allowed;
    for (size_t i = 0; i < size; i++)
        departures_add(&fresh, finder->untried[finder->next + i]);
    departures_add_all(&allowed, &fresh, finder->pairs->vectors);
    pairs_copy(&finder->trial, &finder->by_allowed);
    if (!reach_grow(&finder->trial, finder->pairs, &allowed, &fresh, REACH_UNTIL_GOAL) ||
        reach_has_goal(&finder->trial))
        return false;
    Vector *spare = finder->by_allowed.rows;
    finder->by_allowed.rows = finder->trial.rows;
    finder->trial.rows = spare;
    finder->allowed = allowed;
    finder->next += size;
    return true;
}

/* Batches double while they pass, and one that fails is split down to the departure at fault. */
bool finder_advance(Finder *finder)
{
    assert(!reach_has_goal(&finder->by_allowed));
    const size_t left = finder->count - finder->next;
    const size_t size =
        finder->suspects > 0 ? (finder->suspects + 1) / 3 : MIN(finder->batch, left);
    if (!try_next(finder, size))
        finder->suspects = size;
    else if (finder->suspects > 0)
        finder->suspects -= size;
    else
        finder->batch *= 2;
    if (finder->suspects == 1) {
        departures_add(&finder->landmark, finder->untried[finder->next++]);
        finder->suspects = 0;
        finder->batch = 1;
    }
    return finder->pairs->effort->halt == HALT_NONE;
}
