/* Proves a garage with lanes unsolvable from what no move can change. */
#pragma once

#include "puzzles/garage/answer.h"

/* Sets the answer if it finds a proof. Gives up if `scratch` fails. */
void check_invariants(const Garage *garage, const Roads *roads, Arena *scratch,
                      GarageAnswer *answer);
