/* A lower bound on the cost from the start to a cube, by counting cuts.
 *
 * A cut is a set of departures of which every plan to the cube must make one. No two cuts share a
 * departure, so each costs the plan a move of its own. */
#pragma once

#include "puzzles/lot/departures.h"

enum { CUTS_UNREACHABLE = -1 };

/* Finds cuts among the allowed departures that are not yet counted, adds them to `counted`, and
 * returns how many they are. */
int cuts_count(const Pairs *pairs, const Departures *allowed, const Cube *cube,
               Departures *counted);

/* Finds one cut that has none of the given departures. It is left empty if there is none, and
 * is found to be empty if the cube is out of reach. */
bool cuts_find(const Pairs *pairs, const Cube *cube, const Departures *given, Departures *cut);
