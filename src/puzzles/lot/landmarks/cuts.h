/* A lower bound on the cost from the start to a cube, by counting cuts.
 *
 * A cut is a set of departures of which every plan to the cube must make one. No two cuts share a
 * departure, so each costs the plan a move of its own. */
#pragma once

#include "puzzles/lot/cubes/departures.h"

enum { CUTS_UNREACHABLE = -1 };

/* Finds cuts among the allowed departures that are not yet counted, adds them to `counted`, and
 * returns how many they are. */
int cuts_count(const Pairs *pairs, const Departures *allowed, const Cube *cube,
               Departures *counted);

/* Finds one cut that has none of the given departures; an empty one if no plan reaches the cube.
 * False, with `cut` empty too, if it sees none. */
bool cuts_find(const Pairs *pairs, const Cube *cube, const Departures *given, Departures *cut);
