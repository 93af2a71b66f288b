/* Proves a lot unsolvable, by learning regions of states that cannot be reached from the start.
 *
 * A region keeps a few cars within bounds, and leaves the others free. A lemma says that a region
 * is not reached in so many laps, a lap being one round for each kind of car. The search rules out
 * the goal for one lap after another, and learns a lemma for whatever state might lead to it. Once
 * the lemmas of some lap all hold for the next too, they hold for ever. The method is known as IC3,
 * or property-directed reachability. */
#pragma once

#include "puzzles/lot/cubes/pairs.h"

typedef struct Jam Jam;

typedef enum { JAM_UNDECIDED, JAM_PROVEN, JAM_GIVEN_UP } JamResult;

/* The start is not solved. NULL if memory ran out. */
Jam *jam_open(const Pairs *pairs);
/* Takes NULL too. */
void jam_close(Jam *jam);

/* Searches a little further, while it is undecided. It gives up on finding the goal in reach. */
JamResult jam_advance(Jam *jam);
