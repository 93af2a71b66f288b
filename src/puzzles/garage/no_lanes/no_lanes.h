/* Garages without lanes, where a car goes straight to any empty spot.
 *
 * Each function leaves the answer alone if memory runs out. docs/garage-without-lanes.md has the
 * proofs. */
#pragma once

#include "puzzles/garage/answer.h"

/* A `final` without GARAGE_ANY that takes as few moves as the garage's own. In linear time. */
const uint32_t *settle_any_spots(const Garage *garage, Arena *arena);

/* Rearranges in linear time. `final` holds no GARAGE_ANY. */
void solve_by_circuits(const GarageProblem *problem, Arena *scratch);

/* The same by breadth-first search, for callers who ask for that. */
void solve_by_breadth(const GarageProblem *problem, Arena *scratch);

/* Retrieves in linear time. The first wanted car is at an exit, or some spot is empty. */
void retrieve_without_lanes(const GarageProblem *problem, Arena *scratch);
