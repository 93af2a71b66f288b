/* Finds a shortest solution to a lot, by whichever engine suits it. */
#pragma once

#include "puzzles/lot/answer.h"
#include "puzzles/lot/strategy.h"

extern const Strategy lot_strategy;

/* The plan is taken from `arena`; all other memory is given back before this returns. */
LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena);

/* The same for a caller who has a legal solution. That is the answer if nothing is cheaper, so the
 * search need only prove a bound. */
LotAnswer lot_solve_from(const Lot *lot, Plan known, Effort *effort, Arena *arena);

/* For tests and benchmarks: uses only the engines whose bits, `1 << engine`, are set. The forward
 * and backward engines can each settle any lot alone. The others may never do so. */
LotAnswer lot_solve_with(const Lot *lot, unsigned engines, Effort *effort, Arena *arena);
/* The same with any settings too. */
LotAnswer lot_solve_by(const Lot *lot, const Strategy *strategy, Effort *effort, Arena *arena);
