/* The exact method for a garage without lanes, in time linear in the spots. */
#pragma once

#include "puzzles/garage/answer.h"

/* Leaves the answer alone if memory runs out. */
void solve_by_circuits(const GarageProblem *problem, Arena *scratch);
