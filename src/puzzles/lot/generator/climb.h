/* Two ways to make a lot harder, an edit at a time. Both keep an edit that loses a few moves now
 * and then, as simulated annealing does, so that they do not stay on the first hill. */
#pragma once

#include "puzzles/lot/generator/sketch.h"

enum { CLIMB_STARTS = 16, CLIMB_OBSTRUCTABLE = 256 };

typedef struct {
    const Recipe *recipe;
    Random random;
    Effort *effort;
    uint64_t work; /* spent on this climb */
    Lot lot;       /* `moves` from solved; no cars before the first edit is kept */
    int moves;     /* never more than the recipe asks */

    Positions starts[CLIMB_STARTS];      /* by census: states in which to make the next edit */
    Cell in_the_way[CLIMB_OBSTRUCTABLE]; /* by obstruction: cells that the solution passes over */
    int in_the_way_count;
} Climb;

/* Each of these tries one edit. */

/* For small grids: judges a set of cars by the hardest of all the states that they can reach. */
void climb_by_census(Climb *climb);
/* For large ones, where there are too many states: puts a car in the way of the solution. */
void climb_by_obstruction(Climb *climb);

/* The fewest moves that an edit must keep. Each further move is spared with the given chance. */
static inline int climb_threshold(Climb *climb, int percent)
{
    int moves = climb->moves;
    while (moves > 0 && random_below(&climb->random, 100) < percent)
        moves--;
    return moves;
}
