/* Makes puzzles with a given optimum. docs/generating.md explains the method. */
#pragma once

#include "puzzles/lot/generator/climb.h"
#include "puzzles/lot/generator/finish.h"

typedef struct {
    Outcome outcome; /* solved, or limit reached */
    bool has_puzzle; /* at a limit, it is the nearest that was found */
    Puzzle puzzle;
} Generated;

typedef struct {
    Climb climb;
    ClimbMethod *method; /* NULL if it does not suit the grid */
    bool is_fenced;      /* it climbs on a part of the grid */
    uint64_t work;
} Climber;

enum { GENERATOR_MEMORY = 512 };

/* It holds no memory, and may be copied. */
typedef struct {
    Recipe recipe;
    Random random;
    Climber by_census, by_obstruction;
    uint64_t recent[GENERATOR_MEMORY]; /* fingerprints of lots that it has finished, by hash */
} Generator;

void generator_start(Generator *generator, const Recipe *recipe, uint64_t seed);

/* Another puzzle, of exactly so many moves. It goes on from the last one, which is far quicker than
 * a fresh start, and seldom repeats itself. The plan is taken from `arena`. */
Generated generator_next(Generator *generator, int moves, Effort *effort, Arena *arena);

/* One puzzle, with any optimum in the recipe's range. */
Generated lot_generate(const Recipe *recipe, uint64_t seed, Effort *effort, Arena *arena);
