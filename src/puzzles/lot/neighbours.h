/* Finds the optimum after each legal move of a lot that has too many states for a quick census.
 *
 * The states one move from the start are its neighbours. They are so alike that nearly all that is
 * learnt about one holds for the rest: a plan for one is tried on all, and a landmark of one is a
 * landmark of each that it can reach without the landmark's departures. What that leaves open,
 * three engines take turns on: a search from one neighbour at a time, one backward search that
 * meets them all, and the census. */
#pragma once

#include "puzzles/lot/forward/census.h"
#include "puzzles/lot/strategy.h"

typedef enum { BY_ONE_AT_A_TIME, BY_BACKWARD_SEARCH, BY_CENSUS, NEIGHBOUR_ENGINES } NeighbourEngine;

/* Solves the census's lot into `hints->start` by the strategy, and ranks the hints with the engines
 * whose bits are set. At a limit some stay unproven. */
void rank_by_searches(Census *census, const Strategy *strategy, unsigned engines, Hints *hints,
                      Arena *arena);
