/* Finds the optimum after each legal move of a lot that has too many states for a census. */
#pragma once

#include "puzzles/lot/hint.h"

/* The optimum of the start is proven. At a limit some stay unproven. */
void rank_by_searches(const Lot *lot, Hints *hints, Effort *effort);
