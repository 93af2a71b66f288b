/* Makes a minimal puzzle with a given optimum. */
#pragma once

#include "puzzles/lot/answer.h"

/* The least side on which a target can be blocked, and the most cars that a puzzle is given. */
enum { GENERATE_MIN_SIDE = 3, GENERATE_MAX_CARS = 50 };

typedef struct {
    int moves; /* at least 1 */
    int rows, cols;
    int walls; /* at most a quarter of the cells */
    uint64_t seed;
} Recipe;

typedef struct {
    Outcome outcome;  /* solved, or limit reached with the nearest puzzle, if any, in `lot` */
    Lot lot;          /* car 0 is the target, and leaves on the right */
    LotAnswer answer; /* solved if there is a puzzle in `lot` */
} Generated;

Generated lot_generate(const Recipe *recipe, Effort *effort, Arena *arena);
