/* Finds landmarks: sets of departures of which every solution makes at least one.
 *
 * It starts from some departures that do not reach the goal, even pair by pair, and allows every
 * other one that still leaves the goal out of reach. Those left over are a landmark, and a minimal
 * one: allow any of them, and the pairs would reach the goal. */
#pragma once

#include "puzzles/lot/cubes/reach.h"
#include "search/random.h"

/* A landmark of the whole lot, with the pairs that can be reached without it. It is a landmark of
 * every state outside that table, so the backward search can hand it down from its root. */
typedef struct {
    Departures departures;
    Pairs without;
} RootLandmark;

typedef struct {
    const Pairs *pairs;
    Cube goal;
    Random random;
    Departures given, avoided;
    Pairs by_given; /* what the given departures reach */

    Departures allowed, landmark;
    Pairs by_allowed, trial;
    Departure untried[WAYS * MAX_PLACEMENTS];
    size_t next, count; /* of the untried */
    size_t batch;       /* how many to try at once */
    size_t suspects;    /* this many of the next are known to reach the goal together; or 0 */
} Finder;

/* The arena owns its memory. Each of these returns false at a limit. */
bool finder_open(Finder *finder, const Pairs *pairs, Arena *arena);

/* Begins on a landmark with none of the given departures, and with few of the avoided. */
bool finder_begin(Finder *finder, const Departures *given, const Departures *avoided);

/* Tries one batch. Only if `by_given` lacks the goal: else there is no such landmark. */
bool finder_advance(Finder *finder);

/* Then `by_allowed` is what can be reached without the landmark. */
static inline bool finder_is_done(const Finder *finder)
{
    return finder->next == finder->count;
}

/* Keeps the finished landmark, whose table the arena owns. Then begins on a landmark
 * that has nothing in common with it, nor with those before it since `finder_begin`. */
bool finder_keep(Finder *finder, RootLandmark *root, Arena *arena);
