/* The cores engine: raises the lower bound by one for each core that a SAT solver finds.
 *
 * It keeps a list of limits, at first "car c makes no move" for every car, such that a solution
 * costs the bound plus the amounts by which it breaks the limits. If the solver finds a solution
 * within all the limits, that is shortest. If not, it names a core: some limits of which every
 * solution breaks one. The bound goes up, and those limits give way to looser ones and to a new
 * limit, "at most one of them is broken". The method is known as OLL, or core-guided MaxSAT.
 * docs/clause-learning.md has the details. */
#pragma once

#include "puzzles/lot/problem.h"

extern const Engine cores_engine;
