/* Lots for tests and benchmarks of the solvers, made without the request readers. */
#pragma once

#include "puzzles/lot/lot.h"
#include "search/random.h"

/* Rows between '/', or one word of square length. '.' and 'o' are empty, 'x' is a wall, and the
 * target 'A' leaves on the right. Cars are in the order of their letters. */
Lot lot_from_text(const char *text);

/* Any goal, either metric, a few walls, and cars from 1 to 4 long on about `percent_full` of the
 * cells. Both sides are at least 3. */
Lot random_lot(Random *random, int rows, int cols, int percent_full);

/* A random lot that is not yet solved and has few states, with its optimum or NAIVE_UNSOLVABLE. */
Lot known_lot(Random *random, int *optimum);
