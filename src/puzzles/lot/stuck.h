/* Quick proofs that a lot is unsolvable, each with a reason that a person can check. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/cubes/pairs.h"

/* Each settles the answer and returns true if it finds a proof. */

/* By a wall or cars in the target's own line. */
bool stuck_in_line(const Placements *placements, LotAnswer *answer);

/* By cars that cross it, given the reachable pairs. */
bool stuck_in_jam(const Pairs *reachable, LotAnswer *answer);
