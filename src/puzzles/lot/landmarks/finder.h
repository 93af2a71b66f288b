/* Finds landmarks: sets of departures of which every solution makes at least one.
 *
 * It starts from some departures that do not reach the goal, even pair by pair, and allows every
 * other one that still leaves the goal out of reach. Those left over are a landmark, and a small
 * one: allow any car's share of it, and the pairs would reach the goal. */
#pragma once

#include "puzzles/lot/cubes/reach.h"
#include "search/random.h"

/* A landmark of the whole lot, with the pairs that can be reached without it. It is a landmark of
 * every state outside that table, so the backward search can hand it down from its root. */
typedef struct {
    Departures departures;
    Pairs without;
} RootLandmark;

/* Departures of one car that are tried together, as bits of its word. */
typedef struct {
    int car;
    size_t word;
    uint64_t by_way[WAYS];
} DepartureGroup;

/* For each car: from its start or not; and avoided, in a cut, or neither. */
enum { MAX_GROUPS = LOT_MAX_CARS * 2 * 3 };

typedef struct {
    const Pairs *pairs;
    Cube goal;
    Random random;
    Departures of_culprits; /* all those of the cars that have had a share in a landmark */
    Departures given, avoided;
    Pairs by_given; /* what the given departures reach */

    Departures allowed, landmark;
    Pairs by_allowed, trial;
    DepartureGroup untried[MAX_GROUPS];
    size_t next, count;     /* of the untried */
    size_t first_batch;     /* how many of them are likely to be harmless together */
    size_t end_of_suspects; /* those before it have reached the goal together, so go one by one */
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
