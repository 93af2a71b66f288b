#include "puzzles/lot/landmarks/finder.h"

#include "puzzles/lot/landmarks/cuts.h"

#include <assert.h>
#include <sys/param.h>

bool finder_open(Finder *finder, const Pairs *pairs, Arena *arena)
{
    finder->pairs = pairs;
    finder->random = (Random){0};
    finder->of_culprits = (Departures){0};
    pairs_goal_cube(pairs, &finder->goal);
    return pairs_take_blank(pairs, &finder->by_given, arena) &&
           pairs_take_blank(pairs, &finder->by_allowed, arena) &&
           pairs_take_blank(pairs, &finder->trial, arena);
}

/* Lists those of the set that leave some of one car's placements, if there are any. */
static void list_group(Finder *finder, const Departures *set, int car, size_t w, uint64_t froms)
{
    const uint64_t down = set->by_way[WAY_DOWN].words[w] & froms;
    const uint64_t up = set->by_way[WAY_UP].words[w] & froms;
    if (down | up)
        finder->untried[finder->count++] = (DepartureGroup){car, w, {down, up}};
}

/* Lists what is new in the set car by car, in a new order each time, so that the landmarks differ.
 * A car's start comes last. A car that may not leave its start never gets any farther, so the
 * landmark then needs the departures from there alone. */
static void list(Finder *finder, Departures set, Departures *listed)
{
    const Pairs *pairs = finder->pairs;
    departures_remove_all(&set, listed, pairs->vectors);
    departures_add_all(listed, &set, pairs->vectors);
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
        list_group(finder, &set, cars[i], w, range_mask(range) & ~pairs->start.words[w]);
        list_group(finder, &set, cars[i], w, range_mask(range) & pairs->start.words[w]);
    }
}

/* The landmark tends to come from those that are tried last, so the avoided go first. Next come the
 * cars of earlier landmarks: a trial fails sooner while the table is small. If there is a cut it
 * goes last, and all before it can be allowed in one batch. */
static void list_untried(Finder *finder)
{
    const Pairs *pairs = finder->pairs;
    Departures aside = finder->given, cut;
    const bool has_cut = cuts_find(pairs, &finder->goal, &finder->given, &cut);
    departures_add_all(&aside, &cut, pairs->vectors);
    finder->next = finder->count = finder->end_of_suspects = 0;
    list(finder, finder->avoided, &aside);
    finder->first_batch = finder->count;
    list(finder, finder->of_culprits, &aside);
    list(finder, every_departure(pairs), &aside);
    if (has_cut)
        finder->first_batch = finder->count;
    aside = finder->given;
    list(finder, cut, &aside);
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

/* Allows the next few groups, unless that brings the goal within reach. Allowing every departure
 * always does. */
static bool try_next(Finder *finder, size_t size)
{
    const Pairs *pairs = finder->pairs;
    const size_t end = finder->next + size;
    if (end == finder->count && departures_are_none(&finder->landmark, pairs->words))
        return false;
    Departures fresh = {0}, allowed = finder->allowed;
    for (size_t i = finder->next; i < end; i++)
        for (Way way = 0; way < WAYS; way++)
            fresh.by_way[way].words[finder->untried[i].word] |= finder->untried[i].by_way[way];
    departures_add_all(&allowed, &fresh, pairs->vectors);
    pairs_copy(&finder->trial, &finder->by_allowed);
    if (!reach_grow(&finder->trial, pairs, &allowed, &fresh, REACH_UNTIL_GOAL) ||
        reach_has_goal(&finder->trial))
        return false;
    Vector *spare = finder->by_allowed.rows;
    finder->by_allowed.rows = finder->trial.rows;
    finder->trial.rows = spare;
    finder->allowed = allowed;
    finder->next = end;
    return true;
}

/* Puts the next car's departures in the landmark, but for those that would add no pair. Nearly all
 * the others would reach the goal one by one too, and showing that costs a trial for each. */
static void refuse_next_car(Finder *finder)
{
    const int car = finder->untried[finder->next].car;
    departures_add_car(&finder->of_culprits, finder->pairs, car);
    while (!finder_is_done(finder) && finder->untried[finder->next].car == car) {
        const DepartureGroup *group = &finder->untried[finder->next++];
        for (Way way = 0; way < WAYS; way++)
            FOR_EACH_BIT (low, group->by_way[way]) {
                const Departure departure = {group->word * WORD_BITS + low, way};
                const bool matters = reach_would_grow(&finder->by_allowed, finder->pairs,
                                                      &finder->allowed, departure);
                departures_add(matters ? &finder->landmark : &finder->allowed, departure);
            }
    }
}

/* A batch that fails wastes its work, so only large lots, whose trials are dear, take several
 * groups at once. */
bool finder_advance(Finder *finder)
{
    assert(!reach_has_goal(&finder->by_allowed));
    const size_t batch = MAX(finder->pairs->vectors, finder->next == 0 ? finder->first_batch : 0);
    const size_t size =
        finder->next < finder->end_of_suspects ? 1 : MIN(batch, finder->count - finder->next);
    if (!try_next(finder, size)) {
        finder->end_of_suspects = finder->next + size;
        if (size == 1)
            refuse_next_car(finder);
    }
    return finder->pairs->effort->halt == HALT_NONE;
}
