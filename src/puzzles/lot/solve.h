/* Finds a shortest solution to a lot, by whichever engine suits it. */
#pragma once

#include "puzzles/lot/answer.h"

/* The plan is taken from `arena`; all other memory is given back before this returns. */
LotAnswer lot_solve(const Lot *lot, Effort *effort, Arena *arena);
