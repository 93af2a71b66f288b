/* The exact method for a garage without lanes, in time linear in the spots. */
#pragma once

#include "puzzles/garage/garage.h"

/* The garage has an empty spot. Leaves the answer alone if memory runs out. */
void solve_by_circuits(const Garage *garage, Arena *scratch, Arena *arena, GarageAnswer *answer);
