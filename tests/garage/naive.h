/* A second opinion on garages, which shares no code with the solvers or their rules. */
#pragma once

#include "puzzles/garage/solve.h"

enum { NAIVE_SPOTS = 31, NAIVE_UNSOLVABLE = -1, NAIVE_GAVE_UP = -2 };

/* By breadth-first search, which gives up after half a million states. */
int naive_garage_optimum(const Garage *garage);

/* For garages of any size. */
bool naive_garage_replays(const Garage *garage, GaragePlan plan);

/* For a row of `GarageOptions.engines`. */
int any_share(const void *problem);

/* Solves within an allowance of work (0 for any), and fails the test on a fault, a leak, an illegal
 * plan or any claim that contradicts `optimum`. That may be NAIVE_GAVE_UP. */
Bounds expect_true_answer(const Garage *garage, GarageOptions options, uint64_t allowance,
                          int optimum);

/* Runs an engine that can settle the garage with ever more memory. Wherever that runs out, it must
 * say so, stay true and give all of it back. */
void expect_clean_refusals(const Garage *garage, EngineRow row, int optimum);
