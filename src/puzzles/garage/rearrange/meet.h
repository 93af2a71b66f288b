/* Searches a garage from both ends until they meet, under a bound that grows until they do. */
#pragma once

#include "puzzles/garage/answer.h"

/* The two arrangements differ. `roads` is NULL if there are no lanes. */
void solve_by_meeting(const Garage *garage, const Roads *roads, Effort *effort, Arena *scratch,
                      Arena *arena, GarageAnswer *answer);
