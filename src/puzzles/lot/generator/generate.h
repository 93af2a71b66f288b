/* Makes puzzles with a given optimum. docs/generating.md explains the method. */
#pragma once

#include "puzzles/lot/generator/climb.h"
#include "puzzles/lot/generator/finish.h"

typedef struct {
    Outcome outcome; /* solved, or limit reached */
    bool has_puzzle; /* at a limit, it is the nearest that was found */
    Puzzle puzzle;
} Generated;

/* It holds no memory. */
typedef struct {
    Recipe recipe;
    Random random;
    CensusClimb by_census; /* on a large grid, it climbs on the part inside a fence */
    ObstructionClimb by_obstruction;
    /* The climb that has had less work for its share goes next. UINT64_MAX if it never does. */
    uint64_t census_work, obstruction_work;
} Generator;

void generator_start(Generator *generator, const Recipe *recipe, uint64_t seed);

/* Another puzzle, of exactly so many moves. It goes on from the last one, which is far quicker than
 * a fresh start, but may find the same puzzle again. The plan is taken from `arena`. */
Generated generator_next(Generator *generator, int moves, Effort *effort, Arena *arena);

/* One puzzle, with any optimum in the recipe's range. */
Generated lot_generate(const Recipe *recipe, uint64_t seed, Effort *effort, Arena *arena);
