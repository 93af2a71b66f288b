/* Finds solutions of deep, crowded lots with the SAT solver, without counting their moves.
 *
 * In each round any cars may slide whose paths share no cell. Whether so many rounds are enough is
 * a far easier question than whether so many moves are. The solutions have many needless slides,
 * but each is a fresh start for the shortener. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

typedef struct Rounds Rounds;

/* The start is not solved. NULL if memory ran out. */
Rounds *rounds_open(const Pairs *pairs);
/* Takes NULL too. */
void rounds_close(Rounds *rounds);

/* Searches a little further. Returns a solution, which lasts until the next call, or else an empty
 * plan. Each solution is unlike the last. */
Plan rounds_advance(Rounds *rounds);

/* Whether it has proven that a solution would take more rounds than it has room for. */
bool rounds_are_exhausted(const Rounds *rounds);
