/* Makes a lot harder, a random edit at a time. An edit that loses a few moves is kept now and then,
 * as in simulated annealing, so that the climb does not stay on the first hill. */
#pragma once

#include "puzzles/lot/generator/sketch.h"

enum { CLIMB_STARTS = 16 };

typedef struct {
    Lot lot;    /* `moves` from solved; no cars before the first edit is kept */
    int moves;  /* never more than was wanted */
    int height; /* what the next edit has to match */

    Positions starts[CLIMB_STARTS]; /* by census: states in which to make the next edit */
    Cells in_the_way;               /* by obstruction: the cells that the solution drives into */
} Standpoint;

/* Start with a recipe, which is upright, and a seed. */
typedef struct {
    Recipe recipe;
    Random random;
    Standpoint now;

    /* By census: the point to return to, the greatest height so far, and the work since each rose.
     */
    Standpoint best;
    int record;
    uint64_t since_best, since_record;
} Climb;

/* Each of these tries one edit on the way to `wanted` moves, and says whether it was kept. */
typedef bool ClimbMethod(Climb *climb, int wanted, Effort *effort);

/* For small grids: judges a set of cars by the hardest of all the states that they can reach. */
ClimbMethod climb_by_census;
/* For large ones, where there are too many states: puts a car in the way of the solution. */
ClimbMethod climb_by_obstruction;
