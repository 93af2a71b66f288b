/* One search for a lot's optimum, which can be left and taken up again.
 *
 * It tries what is cheap first: a look along the target's line, a short search forward, and a short
 * search backward. Only then does it work out the reachable pairs, and let the engines take turns.
 */
#pragma once

#include "puzzles/lot/problem.h"

/* It points into itself, so it stays where it was opened. */
typedef struct {
    Placements placements;
    Pairs pairs;
    LandmarkList landmarks;
    LotProblem problem;
    Portfolio portfolio;
} Solver;

/* The answer may hold a plan and a bound already. Close it whatever happens. */
void solver_open(Solver *solver, const Lot *lot, const Strategy *strategy, LotAnswer *answer);
/* The same for a lot whose start is a few moves from that of a solver that has its pairs,
 * which then serve for both. */
void solver_open_beside(Solver *solver, const Lot *lot, const Solver *other,
                        const Strategy *strategy, LotAnswer *answer);
/* A lot that was settled at once has no pairs yet. False at a limit. */
bool solver_ensure_pairs(Solver *solver);
void solver_close(Solver *solver);

/* Searches for about `work` more units. False once there is nothing more to do. */
bool solver_run(Solver *solver, uint64_t work);
