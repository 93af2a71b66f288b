/* The solutions of a lot as a formula of move lists, with no clock in it.
 *
 * Each car has a list of moves, of which it makes the first so many. Variables say where each move
 * ends, and which of two moves comes first if their cars can meet. So the many ways to interleave
 * moves that have nothing to do with each other are all one assignment.
 *
 * The last move in each list is a wildcard, after which the car is off the lot. It stands for any
 * further moves, so every solution satisfies the formula however short the lists are. An assignment
 * that makes no wildcard is a solution. Lists start with the wildcard alone, and grow on demand. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/departures.h"
#include "puzzles/lot/sat/cdcl.h"

typedef struct MoveLists MoveLists;

/* The pairs are the reachable ones. The arena owns the result, which is NULL if memory ran out. */
MoveLists *moves_open(const Pairs *pairs, Cdcl *cdcl, Arena *arena);

/* True if the car makes its wildcard: more moves than are spelled out. */
Literal moves_wildcard(const MoveLists *lists, int car);

/* Spells out the car's wildcard as a real move, and adds a new one after it. The old literal now
 * says that the car makes that move. False if the formula can take no more moves. */
bool moves_extend(MoveLists *lists, int car);

/* Requires one of the departures, which changes nothing but the speed if they are a landmark. */
void moves_add_landmark(MoveLists *lists, const Departures *landmark);

/* The departures that the solver's assignment so far has not ruled out. */
Departures moves_possible_departures(const MoveLists *lists);

/* The solution in a satisfying assignment, until the next call. Empty if it makes a wildcard. */
Plan moves_read_plan(MoveLists *lists);
