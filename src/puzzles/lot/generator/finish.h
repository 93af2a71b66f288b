/* Turns a lot of the right difficulty into the puzzle that was asked for. */
#pragma once

#include "puzzles/lot/generator/sketch.h"

typedef struct {
    Lot lot;   /* car 0 is the target, and the others follow in reading order */
    Plan plan; /* a shortest solution */
    uint64_t fingerprint;
} Puzzle;

/* Proves that the upright lot's optimum is `moves`, gives it the recipe's number of cars, and turns
 * it towards the recipe's exit. False if any of that cannot be done, or is slow to prove. The plan
 * is taken from `arena`. */
bool puzzle_finish(Puzzle *puzzle, const Lot *upright, int moves, const Recipe *recipe,
                   Random *random, Effort *effort, Arena *arena);
