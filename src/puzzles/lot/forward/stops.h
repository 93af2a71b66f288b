/* The placements at which a car ever needs to stop.
 *
 * A cell of a car's line is contested if some other car can cover it. There is no point in stopping
 * where the car could slide on, giving up a contested cell and taking none. With the contested
 * cells marked *, a car of length 2 needs only three of its five positions:
 *
 *     line     . * . * * .
 *     stops    B B               covers only the first
 *                  B B           covers only the second
 *                      B B       covers only the third
 *
 * docs/search.md has the proof. */
#pragma once

#include "puzzles/lot/placements.h"

/* Writes a set that holds the goal. From the start, or from any state within the set, some shortest
 * solution ends every move within it. */
void stops_find(const Placements *placements, uint64_t *stops);
