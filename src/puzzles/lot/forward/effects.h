/* For each placement, what a car that stands there does to the other placements.
 *
 * A cell holds one car, so the effects of a state's cars never share a bit in the first two sets.
 * A move therefore updates them with two exclusive-ors, whatever the number of cars. */
#pragma once

#include "puzzles/lot/placements.h"
#include "search/arena.h"

/* An effect is these sets of placements, one after another. */
enum {
    HIGH_END_TAKEN, /* cannot be entered from below, as the car is on their last cell */
    LOW_END_TAKEN,  /* cannot be entered from above, as it is on their first */
    CROSSING_AHEAD, /* lie across the car's line, at its position or past it */
    OTHER_CARS,     /* are not this car's */
    EFFECT_SETS,
};

/* One effect for each bit of a state. NULL if memory ran out. */
uint64_t *effects_tabulate(const Placements *placements, Arena *arena);
