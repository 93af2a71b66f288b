/* Finds the optimum after each legal move of a lot.
 *
 * The states one move from the start are its neighbours. They are so alike that nearly all that is
 * learnt about one holds for the rest: a plan for one is tried on all, and a landmark of one is a
 * landmark of each that it can reach without the landmark's departures. What that leaves open,
 * three engines take turns on: a search from one neighbour at a time, and a backward and a forward
 * search that each meet them all. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/strategy.h"

typedef enum {
    BY_ONE_AT_A_TIME,
    BY_BACKWARD_SEARCH,
    BY_FORWARD_SEARCH,
    NEIGHBOUR_ENGINES
} NeighbourEngine;

/* Solves the lot into `hints->start`, whose arena and effort are set, and finds the moves left
 * after each hint's slide with the engines whose bits are set. At a limit some stay unproven. */
void neighbours_solve(const Lot *lot, const Strategy *strategy, unsigned engines, Hints *hints);
