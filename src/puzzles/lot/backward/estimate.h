/* A lower bound on the cost from the start to a cube, by counting cuts.
 *
 * A cut is a set of departures of which every plan to the cube must make one. No two cuts share a
 * departure, so each costs the plan a move of its own. */
#pragma once

#include "puzzles/lot/departures.h"

enum { ESTIMATE_UNREACHABLE = -1 };

/* Finds cuts among the allowed departures that are not yet counted, adds them to `counted`, and
 * returns how many they are. */
int estimate_cuts(const Pairs *pairs, const Departures *allowed, const Cube *cube,
                  Departures *counted);
